// Loading a graph goes depth first, one module at a time. Where background work is allowed, all that a module
// imports is read before the first of it is loaded, so that the large ones can be parsed on the other thread
// meanwhile. What fails here is tried again in its turn, so the errors and their order stay the same.
#pragma once

#include <memory>
#include <unordered_map>

#include "runtime/code_cache/code_cache.h"
#include "runtime/modules/record.h"
#include "runtime/scripts/background_parse.h"

namespace i6::internal {

// It lasts for the loading of one graph.
class ReadAhead {
 public:
  explicit ReadAhead(Isolate& isolate) : isolate_(isolate), contents_(isolate) {}

  // Gives some of the module's requests their `resolved_name`. It fails only if the script is to end.
  Completion<void> read_dependencies(ModuleLoader& loader, const Module* module);
  // The module of this interned name, from what has been read or else from the loader.
  Completion<Module*> create_module(ModuleLoader& loader, String* name);

 private:
  struct Item {
    size_t index = 0;  // In `contents_`.
    std::optional<CacheKey> key;
    std::unique_ptr<BackgroundParse> parse;
  };

  // Returns null if there was nothing new to read.
  Completion<Item*> read_requested(ModuleLoader& loader, ModuleRequest* request, Value referrer);
  Completion<void> prepare_parse(Item& item);

  Isolate& isolate_;
  // For each item, what `fetch_module` has given, and the name.
  ValueList contents_;
  std::unordered_map<uint32_t, Item> items_;  // By the offset of the name, which is old and does not move.
  size_t parser_bytes_ = 0;                   // The sum of the memory limits of all parses.
};

}  // namespace i6::internal

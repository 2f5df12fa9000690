// The code cache: what compiling a source has produced, kept by the host for later processes.
//
// A source is compiled in many steps: its top level first, and then each function at its first call. The
// cache writes down the outcome of each step as a *compilation* (compilations.h), right after it and before
// anything has run. An *entry* (entry.h) holds those of one source, by the position of the function. A later
// process reads the top level at once. It copies the rest into the heap as plain words, and a function's
// first call looks there before it asks the parser. So a function that is never called costs only that copy,
// and a snapshot needs nothing from the host.
//
// The rejected alternative is to walk the functions when the entry is saved. By then their bytecode has
// feedback in it, or has been flushed, and what an older entry held would have to be read to be kept.
//
// An entry also has *hints*: what the tiers have learnt about its functions. One may be wrong without harm.
//
// An entry's key is a cryptographic hash of the source, the goal, the build and the flags that affect
// bytecode, so no entry is ever out of date. Like a snapshot, it is checked for damage and then trusted.
#pragma once

#include <string>
#include <string_view>

#include "runtime/code_cache/entry.h"
#include "runtime/scripts/parsed_source.h"

namespace i6::internal {

// Where the host keeps entries. include/i6/code_cache.h describes the functions.
class CodeStore {
 public:
  CodeStore() = default;
  CodeStore(const CodeStore&) = delete;
  CodeStore& operator=(const CodeStore&) = delete;
  virtual ~CodeStore() = default;

  virtual Completion<std::string_view> find(const std::string& key) = 0;
  virtual Completion<void> store(const std::string& key, std::string_view entry) = 0;
};

// The tiers' part in hints, which are only words here.
struct HintHooks {
  // Empty if there is nothing to say. It must not allocate in the heap.
  std::vector<uint32_t> (*collect)(const SharedFunction* function) = nullptr;
  void (*apply)(SharedFunction* function, Words hints) = nullptr;
};

// The store must outlive its use, and may be null. Sources are passed over until their lengths add up to
// `threshold`.
void set_code_store(Isolate& isolate, CodeStore* store, size_t threshold, const HintHooks& hint_hooks);
// Gives the store the entries that are new, or that have grown enough to be worth writing again.
Completion<void> save_code_cache(Isolate& isolate);

// What may have been done for a source ahead of compiling it.
struct HeadStart {
  std::optional<CacheKey> key;
  const SyntaxTree* tree = nullptr;
};

// For a flat source. If the cache applies to it, this sets `key`.
Completion<bool> has_cache_entry(Isolate& isolate, String* source, ParseGoal goal,
                                 std::optional<CacheKey>& key);

struct SourceRequest {
  ParseGoal goal;
  uint32_t extra_flags = 0;  // Of SharedFunction. Inner functions inherit IsHiddenFromTraces.
  HeadStart head_start = {};
};

struct CompiledSource {
  SharedFunction* code = nullptr;
  std::vector<uint32_t> module_description;  // See modules/description.h. Empty for any other goal.
};

// The top level of a script, a module or a CommonJS file, from the cache or else from the parser.
Completion<void> compile_source(Isolate& isolate, Script* script, const SourceRequest& request,
                                CompiledSource& result);

// Gives a function its bytecode from the cache. Returns false if that does not have it.
Completion<bool> load_cached_function(Isolate& isolate, SharedFunction* function);
// For a function that has just been compiled from its source.
void record_function(Isolate& isolate, const SharedFunction* function);
// For a function's first call, once it has its budget.
void apply_cached_hints(Isolate& isolate, SharedFunction* function);

}  // namespace i6::internal

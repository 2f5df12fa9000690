#include "runtime/modules/read_ahead.h"

#include "base/system/system_memory.h"
#include "runtime/calls/calls.h"

namespace i6::internal {
namespace {

// A shorter source is parsed sooner than a thread wakes up. The wait for a longer one would not be over in a
// moment, and it cannot be interrupted.
constexpr uint32_t min_background_length = 16 << 10;
constexpr uint32_t max_background_length = 1 << 20;
// Together the parses may use this part of the free heap.
constexpr size_t room_divisor = 8;

// The source, or the function that produces a foreign module.
Completion<Value> fetch_module(Isolate& isolate, ModuleLoader& loader, String* name) {
  if (const JSFunction* adapter = module_registry(isolate)->adapter) {
    const Value adapted = TRY(call(isolate, adapter, Value::undefined(), name));
    if (adapted.is<JSFunction>(isolate) || adapted.is<String>(isolate)) return adapted;
  }
  return loader.read_source(isolate, name);
}

bool is_plain(const ModuleRequest* request) {
  return request->type->is_undefined() && request->unknown->is_zero();
}

}  // namespace

Completion<void> ReadAhead::read_dependencies(ModuleLoader& loader, const Module* module) {
  if (isolate_.flags.single_threaded || module->request_count() < 2) return {};
  std::vector<Item*> new_items;
  for (uint32_t index = 0; index < module->request_count(); ++index) {
    ModuleRequest* request = module->request(index);
    if (request->module != nullptr || !is_plain(request)) continue;
    const Completion<Item*> item = read_requested(loader, request, module->name.value());
    if (item.threw()) {
      TRY(isolate_.catch_exception());
      break;
    }
    if (item.value() != nullptr) new_items.push_back(item.value());
  }
  // This thread starts with the first at once, so the other starts with the last.
  for (; new_items.size() > 1; new_items.pop_back()) TRY(prepare_parse(*new_items.back()));
  return {};
}

Completion<ReadAhead::Item*> ReadAhead::read_requested(ModuleLoader& loader, ModuleRequest* request,
                                                       Value referrer) {
  TRY(isolate_.check_stack());
  String* name = TRY(intern_module_name(TRY(loader.resolve(isolate_, request->specifier, referrer))));
  request->resolved_name = name;
  if (items_.contains(name->offset()) || find_module(isolate_, name, ModuleType::JavaScript) != nullptr)
    return nullptr;
  const Value content = TRY(fetch_module(isolate_, loader, name));
  Item& item = items_[name->offset()];
  item.index = contents_.size();
  contents_.push_back(content);
  contents_.push_back(name);
  return &item;
}

Completion<void> ReadAhead::prepare_parse(Item& item) {
  auto* source = contents_[item.index].try_as<String>(isolate_);
  if (source == nullptr || source->length() < min_background_length ||
      source->length() > max_background_length)
    return {};
  const size_t memory_limit = source->length() * ParsedSource::most_bytes_per_unit;
  if (parser_bytes_ + memory_limit > isolate_.room() / room_divisor) return {};
  TRY(source->flatten());
  if (TRY(has_cache_entry(isolate_, source, ParseGoal::Module, item.key)) || !system_has_room(memory_limit))
    return {};
  parser_bytes_ += memory_limit;
  item.parse = std::make_unique<BackgroundParse>(isolate_, source->text(), memory_limit);
  item.parse->start();
  return {};
}

Completion<Module*> ReadAhead::create_module(ModuleLoader& loader, String* name) {
  const auto taken = items_.extract(name->offset());
  const Value content = taken ? contents_[taken.mapped().index] : TRY(fetch_module(isolate_, loader, name));
  if (auto* produce = content.try_as<JSFunction>(isolate_))
    return create_foreign_module(isolate_, name, produce);
  HeadStart head_start;
  if (taken) {
    const Item& item = taken.mapped();
    head_start = {.key = item.key, .tree = item.parse != nullptr ? item.parse->finish() : nullptr};
  }
  return create_source_module(isolate_, name, content.as<String>(isolate_), head_start);
}

}  // namespace i6::internal

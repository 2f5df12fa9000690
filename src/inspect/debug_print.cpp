#include "inspect/debug_print.h"

#include <fmt/core.h>

#include <algorithm>

#include "builtins/date/date.h"
#include "builtins/regexp/regexp_object.h"
#include "builtins/temporal/text.h"
#include "heap/forbidding_scopes.h"
#include "ic/cache_log.h"
#include "inspect/cache_list.h"
#include "objects/collections.h"
#include "objects/map_log.h"
#include "runtime/async/promise.h"
#include "runtime/buffers/buffers.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/places.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_listed = 100;

// What an operator has seen, as in "smi, double".
std::string describe_hints(uint32_t hints) {
  constexpr std::pair<Hint, const char*> meanings[] = {
      {SawInt32, "int32"},     {SawDouble, "double"},
      {SawOddball, "oddball"}, {SawInternedString, "interned string"},
      {SawString, "string"},   {SawObject, "object"},
      {SawOther, "other"},     {GaveDouble, "double result"},
  };
  std::string text;
  for (const auto& [hint, meaning] : meanings) {
    if ((hints & hint) != 0) text.append(text.empty() ? "" : ", ").append(meaning);
  }
  return text.empty() ? "nothing but Smis" : text;
}

const char* tier_of(const SharedFunction* function) {
  if (function->is(SharedFunction::IsNative)) return "native";
  if (function->optimized_code != nullptr) return "optimized";
  if (function->baseline_code != nullptr) return "baseline";
  return function->bytecode != nullptr ? "interpreted" : "not compiled yet";
}

// "[WEC]", with an underscore for each that is missing, as V8 has it.
std::string describe_attributes(Attributes attributes) {
  return fmt::format("[{}{}{}]", has(attributes, Attributes::Writable) ? 'W' : '_',
                     has(attributes, Attributes::Enumerable) ? 'E' : '_',
                     has(attributes, Attributes::Configurable) ? 'C' : '_');
}

template <typename Table>
void print_table_use(const char* role, const Table* table) {
  fmt::print(" - {}: {} entries, {} deleted, capacity {}\n", role, table->size(),
             table->used() - table->size(), table->capacity());
}

class Printer {
 public:
  explicit Printer(Isolate& isolate) : isolate_(isolate) {}

  void print(Value value) {
    if (value.is_smi()) {
      fmt::print("DebugPrint: Smi: {:#x} ({})\n - word: {:#010x}\n", static_cast<uint32_t>(value.to_smi()),
                 value.to_smi(), value.bits());
      return;
    }
    auto* cell = value.as<HeapObject>(isolate_);
    if (auto* object = value.try_as<JSObject>(isolate_)) {
      print_object(object);
    } else {
      fmt::print("DebugPrint: {}: [{}_TYPE]\n - map: {}\n - value: {}\n", address(value),
                 name_of(cell->map()->type), brief(cell->map_word), describe(isolate_, value));
      print_primitive_parts(value);
    }
    fmt::print(" - generation: {}\n", isolate_.is_young(value) ? "young" : "old");
    print_words(cell);
    print_map(cell->map());
  }

 private:
  static const char* storage_of(const String* string) {
    if (string->is_interned()) return "interned";
    if (string->is_flat()) return "flat";
    return string->is_rope() ? "rope" : "slice";
  }

  void print_primitive_parts(Value value) const {
    if (const auto* string = value.try_as<String>(isolate_)) {
      fmt::print(" - length: {}\n - storage: {}, {}\n", string->length(),
                 string->is_latin1() ? "Latin-1" : "UTF-16", storage_of(string));
      if (string->is_rope()) {
        print_part("left", static_cast<const Rope*>(string)->left.value());
        print_part("right", static_cast<const Rope*>(string)->right.value());
      } else if (!string->is_flat()) {
        print_part("parent", static_cast<const Slice*>(string)->parent.value());
        print_part("start", static_cast<const Slice*>(string)->start);
      }
    } else if (const auto* bigint = value.try_as<BigInt>(isolate_)) {
      fmt::print(" - limbs: {}\n", bigint->length());
    } else if (value.is<HeapNumber>(isolate_)) {
      fmt::print(" - bits: {:#018x}\n", std::bit_cast<uint64_t>(number_value(isolate_, value)));
    }
  }

  void print_part(const char* role, Value value) const { fmt::print(" - {}: {}\n", role, brief(value)); }

  // With its tag, as V8 shows it.
  std::string address(Value value) const {
    return fmt::format("{:#014x}", reinterpret_cast<uintptr_t>(&isolate_) + value.bits());
  }

  std::string summary(Value value) const {
    const auto* cell = value.as<HeapObject>(isolate_);
    if (const auto* map = value.try_as<Map>(isolate_)) {
      return map->is_object() ? fmt::format("Map[{}]({})", map->instance_size(), name_of(map->elements_kind))
                              : fmt::format("Map({}_TYPE)", name_of(map->type));
    }
    if (const auto* function = value.try_as<JSFunction>(isolate_))
      return "JSFunction " + display_name(function->shared);
    if (const auto* array = value.try_as<JSArray>(isolate_))
      return fmt::format("JSArray[{}]", array->length());
    if (value.is<JSObject>(isolate_)) return "Object map = " + address(cell->map_word);
    if (const auto* string = value.try_as<String>(isolate_)) {
      return fmt::format("String[{}]: {}", string->length(),
                         string->length() > max_listed ? "..." : "#" + string->to_utf8());
    }
    if (const auto* context = value.try_as<Context>(isolate_))
      return fmt::format("Context[{}]", context->length());
    if (value.is<FixedArray>(isolate_)) return fmt::format("FixedArray[{}]", cell->item_count());
    if (value.is<DoubleArray>(isolate_)) return fmt::format("FixedDoubleArray[{}]", cell->item_count());
    if (value.is<HeapNumber>(isolate_)) return "HeapNumber " + describe(isolate_, value);
    if (value.is<AccessorPair>(isolate_)) return "AccessorPair";
    return value.is_hole() ? "the_hole" : describe(isolate_, value);
  }

  std::string brief(Value value) const {
    return value.is_smi() ? std::to_string(value.to_smi())
                          : fmt::format("{} <{}>", address(value), summary(value));
  }

  std::string key_text(Value name) const {
    return (name.is<String>(isolate_) ? "#" : "") + name_to_utf8(isolate_, name);
  }

  void print_object(JSObject* object) {
    const Map* map = object->map();
    create_lazy_properties(object);
    fmt::print("DebugPrint: {}: [{}_TYPE]\n", address(object), name_of(map->type));
    fmt::print(" - map: {} [{}]\n", brief(object->map_word),
               object->has_fast_properties() ? "FastProperties" : "DictionaryProperties");
    fmt::print(" - prototype: {}\n",
               brief(object->prototype() == nullptr ? Value::null() : Value(object->prototype())));
    fmt::print(" - elements: {} [{}]\n", brief(object->elements.value()), name_of(map->elements_kind));
    if (map->elements_kind == ElementsKind::Dictionary && object->has_any_element())
      print_table_use("elements dictionary", reinterpret_cast<const Dictionary*>(object->elements.get()));
    print_internal_slots(object);
    if (!object->has_fast_properties()) print_table_use("dictionary", object->dictionary());
    fmt::print(" - properties: {}\n - All own properties (excluding elements): {{\n",
               brief(object->properties.value()));
    ValueList names(isolate_);
    object->for_each_named([&](Value name, Details) { names.push_back(name); });
    for (const Value& name : names) print_property(object, name);
    fmt::print(" }}\n");
    if (object->type() == Type::TypedArray) return print_typed_elements(static_cast<JSTypedArray*>(object));
    if (!object->has_any_element()) return;
    ValueList indexes(isolate_);
    if (object->collect_indexes(indexes).threw()) root(object->heap(), Root::Exception) = Value::hole();
    fmt::print(" - elements: {{\n");
    for (size_t at = 0; at < std::min<size_t>(indexes.size(), max_listed); ++at) {
      const auto index = static_cast<uint32_t>(number_value(isolate_, indexes[at]));
      const Value element = object->find_element(index).value;
      fmt::print("    {}: {}\n", index,
                 holds_doubles(map->elements_kind) ? describe(isolate_, element) : brief(element));
    }
    if (indexes.size() > max_listed) fmt::print("    ... and {} more\n", indexes.size() - max_listed);
    fmt::print(" }}\n");
  }

  void print_typed_elements(const JSTypedArray* array) const {
    fmt::print(" - elements: {{\n");
    for (uint64_t index = 0; index < std::min<uint64_t>(view_length(array), max_listed); ++index)
      fmt::print("    {}: {}\n", index, describe(isolate_, get_typed_element(array, index)));
    fmt::print(" }}\n");
  }

  void print_internal_slots(JSObject* object) const {
    if (temporal::is_temporal(object->type()))
      return fmt::print(" - value: {}\n", temporal::text_of(object).text());
    switch (object->type()) {
      case Type::Array: return print_part("length", static_cast<JSArray*>(object)->length_value);
      case Type::Function: return print_function(static_cast<JSFunction*>(object));
      case Type::PrimitiveWrapper:
        return print_part("value", static_cast<JSPrimitiveWrapper*>(object)->value);
      case Type::StringWrapper:
        return print_part("value", static_cast<JSStringWrapper*>(object)->value.value());
      case Type::Date: return fmt::print(" - value: {}\n", static_cast<JSDate*>(object)->time.get());
      case Type::RegExp: return print_part("source", static_cast<JSRegExp*>(object)->pattern->source.value());
      case Type::Map: return print_table_use("table", static_cast<JSMap*>(object)->table.get());
      case Type::Set: return print_table_use("table", static_cast<JSSet*>(object)->table.get());
      case Type::Promise: {
        const auto* promise = static_cast<JSPromise*>(object);
        if (promise->is_pending()) return fmt::print(" - status: pending\n");
        fmt::print(" - status: {}\n",
                   promise->state() == JSPromise::State::Rejected ? "rejected" : "fulfilled");
        return print_part("result", promise->result());
      }
      case Type::Proxy: {
        const auto* proxy = static_cast<JSProxy*>(object);
        if (proxy->target == nullptr) return fmt::print(" - revoked\n");
        print_part("target", proxy->target.value());
        return print_part("handler", proxy->handler.value());
      }
      case Type::ArrayBuffer: {
        const auto* buffer = static_cast<JSArrayBuffer*>(object);
        return fmt::print(
            " - byte length: {}\n{}{}{}", byte_length_of(buffer), buffer->is_shared ? " - shared\n" : "",
            buffer->is_resizable ? " - resizable\n" : "", buffer->is_detached ? " - detached\n" : "");
      }
      case Type::TypedArray:
      case Type::DataView: {
        const auto* view = static_cast<JSArrayBufferView*>(object);
        print_part("buffer", view->buffer.value());
        return fmt::print(" - byte offset: {}\n - length: {}\n", view->byte_offset.get(), view_length(view));
      }
      default: return;
    }
  }

  void print_function(const JSFunction* function) const {
    const SharedFunction* shared = function->shared;
    fmt::print(" - name: {}\n - tier: {}\n", display_name(shared), tier_of(shared));
    if (function->initial_map != nullptr) print_part("initial map", function->initial_map.value());
    if (function->context->is<Context>(isolate_)) print_part("context", function->context);
    const Bytecode* bytecode = shared->bytecode;
    if (bytecode == nullptr || shared->is(SharedFunction::IsNative)) return;
    fmt::print(" - bytecode: {} bytes, {} registers\n", bytecode->length(), bytecode->register_count);
    fmt::print(" - deoptimizations: {}\n - feedback: {{\n", shared->deoptimization_count);
    for (Decoder at(bytecode); !at.done(); at.advance()) print_feedback(shared, at);
    fmt::print(" }}\n");
  }

  void print_feedback(const SharedFunction* function, const Decoder& at) const {
    const Bytecode* bytecode = function->bytecode;
    const auto heading = [&] {
      return fmt::format("    {}: {}", locate_place(function, at.offset()), info_of(at.opcode()).name);
    };
    at.for_each_operand([&](OperandKind kind, int32_t hints) {
      if (kind == OperandKind::Hints && at.opcode() != Opcode::OpenIterator)
        fmt::print("{}: {}\n", heading(), describe_hints(hints));
    });
    const std::optional<CacheSummary> cache = summarize_cache(isolate_, bytecode, at);
    if (!cache) return;
    fmt::print("{} {}: {}\n", heading(), describe(isolate_, cache->name), name_of(cache->state));
    if (cache->state == CacheState::Uninitialized || cache->state == CacheState::Megamorphic) return;
    if (at.opcode() == Opcode::Call || at.opcode() == Opcode::Construct) {
      const Value target = site_at<CalleeSite>(bytecode->feedback, cache->site).target;
      if (target.is_live_weak() && cache->state == CacheState::Monomorphic)
        fmt::print("      {}\n", brief(target.strong()));
    } else if (at.opcode() != Opcode::LoadGlobal && at.opcode() != Opcode::StoreGlobal) {
      const Value first = site_at<PropertySite>(bytecode->feedback, cache->site).cases;
      for (const auto* access = first.as<AccessCase>(isolate_); access != nullptr; access = access->next) {
        if (!access->is_obsolete())
          fmt::print("      {}: {}\n", brief(access->guarded_map()), describe(access->shape()));
      }
    }
  }

  void print_property(JSObject* object, Value name) const {
    const Slot slot = find_own_slot(object, name);
    const std::string start = fmt::format("    {}: [String] in OldSpace: {}: {}", address(name),
                                          key_text(name), brief(object->read(slot)));
    const char* kind = slot.details.is_accessor() ? "accessor" : "data";
    if (!slot.is_field()) {
      fmt::print("{} ({}, in the dictionary), attributes: {}\n", start, kind,
                 describe_attributes(slot.details.attributes));
      return;
    }
    const Map* map = object->map();
    const std::string location =
        map->is_in_object(slot.field_index)
            ? "in-object"
            : fmt::format("properties[{}]", slot.field_index - map->in_object_capacity + 1);
    fmt::print("{} ({}{} field {}), location: {}\n", start, slot.details.is_mutable ? "" : "const ", kind,
               slot.field_index, location);
  }

  static void print_words(const HeapObject* cell) {
    fmt::print(" - raw words:");
    for (uint32_t at = 0; at < std::min(cell->size(), max_listed * word_size); at += word_size)
      fmt::print(" {:#010x}", cell->at_byte<uint32_t>(at));
    fmt::print("\n");
  }

  void print_map(Map* map) const {
    fmt::print("{}: [Map]\n - type: {}_TYPE\n", address(map), name_of(map->type));
    if (!map->is_object()) return;
    fmt::print(" - instance size: {}\n - inobject properties: {}\n", map->instance_size(),
               map->in_object_capacity);
    fmt::print(" - elements kind: {}\n", name_of(map->elements_kind));
    if (!map->is(Map::IsUnstable)) fmt::print(" - stable_map\n");
    if (map->is(Map::IsDeprecated)) fmt::print(" - deprecated_map\n");
    if (map->is(Map::IsWatched)) fmt::print(" - prototype_map\n");
    fmt::print(" - back pointer: {}\n",
               brief(map->parent == nullptr ? Value::undefined() : map->parent.value()));
    for (uint32_t index = 0; index < map->field_count; ++index) {
      fmt::print(" - field {}: {} ({})\n", index, key_text(map->key_at(index)),
                 name_of(map->details_at(index).representation));
    }
    if (map->parent != nullptr)
      fmt::print(" - reached by the weak word {:#010x}\n", Value(map).weak().bits());
    uint32_t count = 0;
    map->for_each_transition([&](const Map*) { ++count; });
    fmt::print(" - transitions #{}:\n", count);
    map->for_each_transition([&](const Map* child) {
      const std::string label =
          child->transition == Transition::Property ? key_text(child->transition_key) : "(no property)";
      fmt::print("    {}: weak word {:#010x} -> {}\n", label, Value(child).weak().bits(), brief(child));
    });
  }

  Isolate& isolate_;
};

}  // namespace

void debug_print(Isolate& isolate, Value value) {
  const NoScriptScope no_script(isolate);
  Printer(isolate).print(value);
}

}  // namespace i6::internal

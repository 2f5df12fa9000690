#include "inspect/debug_print.h"

#include <fmt/core.h>

#include <algorithm>

#include "objects/map_log.h"
#include "runtime/errors.h"
#include "runtime/object_operations.h"
#include "runtime/places.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_listed = 100;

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
      if (const auto* string = value.try_as<String>(isolate_))
        fmt::print(" - storage: {}, {}\n", string->is_latin1() ? "Latin-1" : "UTF-16", storage_of(string));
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
    if (const auto* array = Value(object).try_as<JSArray>(isolate_))
      fmt::print(" - length: {}\n", array->length());
    fmt::print(" - properties: {}\n - All own properties (excluding elements): {{\n",
               brief(object->properties.value()));
    ValueList names(isolate_);
    object->for_each_named([&](Value name, Details) { names.push_back(name); });
    for (const Value& name : names) print_property(object, name);
    fmt::print(" }}\n");
    if (!object->has_any_element()) return;
    ValueList indexes(isolate_);
    object->collect_indexes(indexes);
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

  void print_property(JSObject* object, Value name) const {
    const Slot slot = find_own_slot(object, name);
    const std::string start = fmt::format("    {}: [String] in OldSpace: {}: {}", address(name),
                                          key_text(name), brief(object->read(slot)));
    const char* kind = slot.details.is_accessor() ? "accessor" : "data";
    if (!slot.is_field()) {
      fmt::print("{} ({}, in the dictionary)\n", start, kind);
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
      const std::string label = child->edge == Edge::Property ? key_text(child->edge_key) : "(no property)";
      fmt::print("    {}: weak word {:#010x} -> {}\n", label, Value(child).weak().bits(), brief(child));
    });
  }

  Isolate& isolate_;
};

}  // namespace

void debug_print(Isolate& isolate, Value value) { Printer(isolate).print(value); }

}  // namespace i6::internal

// Each cell is a node, and each reference an edge. Edges get names where a script would know one: a property,
// an index, a captured variable. The rest come from the cell's layout, so no kind of cell can be missed.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "builtins/regexp/regexp_object.h"
#include "heap/forbidding_scopes.h"
#include "inspect/json_writer.h"
#include "inspect/profile/formats.h"
#include "inspect/profile/names.h"
#include "objects/map_log.h"
#include "runtime/buffers/buffers.h"
#include "runtime/errors/places.h"
#include "runtime/scripts/parsed_source.h"
#include "syntax/scope_description.h"

namespace i6::internal::profile {
namespace {

// The enums follow the order in `meta`.
enum class NodeType : uint8_t {
  Hidden,
  Array,
  String,
  Object,
  Code,
  Closure,
  RegExp,
  Number,
  Native,
  Synthetic,
  Rope,
  Slice,
  Symbol,
  BigInt,
  Shape
};
enum class EdgeType : uint8_t { Context, Element, Property, Internal, Hidden, Shortcut, Weak };
constexpr uint32_t node_field_count = 6;
constexpr std::string_view meta =
    R"({"node_fields":["type","name","id","self_size","edge_count","detachedness"],)"
    R"("node_types":[["hidden","array","string","object","code","closure","regexp","number","native","synthetic",)"
    R"("concatenated string","sliced string","symbol","bigint","object shape"],)"
    R"("string","number","number","number","number"],)"
    R"("edge_fields":["type","name_or_index","to_node"],)"
    R"("edge_types":[["context","element","property","internal","hidden","shortcut","weak"],)"
    R"("string_or_number","node"],"location_fields":["object_index","script_id","line","column"]})";

constexpr uint32_t max_name_length = 1000;

std::string clipped(const String* string) {
  if (string->is_rope()) return "(concatenated string)";
  return string->text().slice(0, std::min(string->length(), max_name_length)).to_utf8();
}

class HeapSnapshot {
 public:
  explicit HeapSnapshot(Isolate& isolate) : isolate_(isolate) {}

  std::string write() {
    name_context_slots();
    add_roots();
    // Visiting a node appends those that it is the first to reach.
    for (size_t index = first_cell_node; index < nodes_.size(); ++index) {
      const size_t first_edge = edges_.size();
      if (nodes_[index].cell != nullptr) add_edges(nodes_[index].cell);
      nodes_[index].edge_count = static_cast<uint32_t>(edges_.size() - first_edge);
    }
    JsonWriter json;
    json.object([&] { write_members(json); });
    return json.finish();
  }

 private:
  struct Node {
    HeapObject* cell;  // Null for the roots, and for memory outside the cage.
    NodeType type;
    uint32_t name;
    uint64_t size;
    uint32_t edge_count = 0;
  };
  struct Edge {
    EdgeType type;
    uint32_t name_or_index;
    uint32_t target;
  };
  static constexpr uint32_t first_cell_node = 2;

  uint32_t intern(const std::string& text) {
    const auto [entry, is_new] = string_numbers_.try_emplace(text, strings_.size());
    if (is_new) strings_.push_back(entry->first);
    return entry->second;
  }

  // A context does not know its scope, but each closure has a description for each context around it.
  void name_context_slots() {
    isolate_.for_each_cell([&](Cell* cell) {
      const auto* function = Value(cell).try_as<JSFunction>(isolate_);
      if (function == nullptr || function->shared->script == nullptr) return;
      const auto* context = function->context->try_as<Context>(isolate_);
      for (const ScopeChain* scope = outer_scopes_of(function->shared);
           scope != nullptr && context != nullptr && scopes_.emplace(context, scope).second;
           scope = scope->parent)
        context = context->parent->try_as<Context>(isolate_);
    });
  }

  // DevTools measures distances from the global object, and shows the rest as the system's.
  void add_roots() {
    nodes_.push_back({nullptr, NodeType::Synthetic, intern(""), 0, 2});
    nodes_.push_back({nullptr, NodeType::Synthetic, intern("(GC roots)"), 0});
    edges_.push_back({EdgeType::Element, 1, 1});
    link(EdgeType::Shortcut, intern("global"), isolate_.realm()->global_object.value());
    uint32_t index = 0;
    const auto add_root = [&](Value value) { link(EdgeType::Element, ++index, value); };
    isolate_.for_each_root(add_root);
    for (auto* frame = static_cast<Frame*>(isolate_.top_frame); frame != nullptr; frame = frame->previous())
      add_root(frame->function);
    nodes_[1].edge_count = static_cast<uint32_t>(edges_.size()) - nodes_[0].edge_count;
  }

  std::pair<NodeType, std::string> describe_object(const JSObject* object) const {
    if (const auto* function = Value(object).try_as<JSFunction>(isolate_))
      return {NodeType::Closure, display_name(function->shared)};
    if (const auto* regexp = Value(object).try_as<JSRegExp>(isolate_);
        regexp != nullptr && regexp->pattern != nullptr)
      return {NodeType::RegExp, '/' + clipped(regexp->pattern->source) + '/'};
    if (object->type() == Type::Global) return {NodeType::Object, "global"};
    return {NodeType::Object, object->type() == Type::Proxy ? "Proxy" : class_name(object->map())};
  }

  std::pair<NodeType, std::string> describe(Value value) const {
    if (const auto* object = value.try_as<JSObject>(isolate_)) return describe_object(object);
    if (const auto* string = value.try_as<String>(isolate_)) {
      if (string->is_rope()) return {NodeType::Rope, clipped(string)};
      return {string->is_flat() ? NodeType::String : NodeType::Slice, clipped(string)};
    }
    if (const auto* function = value.try_as<SharedFunction>(isolate_))
      return {NodeType::Code, display_name(function)};
    if (value.is<Symbol>(isolate_)) return {NodeType::Symbol, "symbol"};
    if (value.is<HeapNumber>(isolate_) || value.is<MutableBox>(isolate_))
      return {NodeType::Number, "heap number"};
    if (value.is<BigInt>(isolate_)) return {NodeType::BigInt, "bigint"};
    if (value.is<Map>(isolate_)) return {NodeType::Shape, "system / Map"};
    if (value.is<Context>(isolate_)) return {NodeType::Object, "system / Context"};
    if (value.is<Bytecode>(isolate_)) return {NodeType::Code, "system / Bytecode"};
    if (value.is<Code>(isolate_)) return {NodeType::Code, "system / Code"};
    if (value.is<AccessCase>(isolate_)) return {NodeType::Code, "system / AccessCase"};
    if (value.is<PropertyCell>(isolate_)) return {NodeType::Hidden, "system / PropertyCell"};
    if (value.is<AccessorPair>(isolate_)) return {NodeType::Hidden, "system / AccessorPair"};
    return {NodeType::Array, ""};
  }

  void link(EdgeType type, uint32_t name_or_index, Value value) {
    if (value.is_smi() || value.is_cleared()) return;
    if (value.is_weak()) {
      if (value.bits() < cage::block_size) return;  // A static cell, which lives without being held.
      if (type == EdgeType::Element || type == EdgeType::Hidden) name_or_index = intern("weak");
      type = EdgeType::Weak;
    }
    value = value.strong();
    auto* cell = value.as<HeapObject>(isolate_);
    if (cell->offset() < statics::maps) return;  // An oddball.
    const auto [entry, is_new] = node_numbers_.try_emplace(value.bits(), nodes_.size());
    if (is_new) {
      const auto [node_type, name] = describe(value);
      nodes_.push_back({cell, node_type, intern(name), cell->size()});
    }
    edges_.push_back({type, name_or_index, entry->second});
  }

  // The field then gets no edge of the general kind.
  template <typename T>
  void link_field(EdgeType type, const std::string& name, const Field<T>& field) {
    named_fields_.insert(&field);
    link(type, intern(name), reinterpret_cast<const Field<Value>&>(field));
  }

  void link_external(const char* name, uint64_t size) {
    edges_.push_back({EdgeType::Internal, intern("backing_store"), static_cast<uint32_t>(nodes_.size())});
    nodes_.push_back({nullptr, NodeType::Native, intern(name), size});
  }

  void add_properties(const JSObject* object) {
    object->for_each_named([&](Value name, Details details) {
      if (details.is_lazy) return;
      const Field<Value>* field = object->find_named(name).location;
      if (object->is_watched()) field = &field->get().as<PropertyCell>(isolate_)->value;
      link_field(EdgeType::Property, name_to_utf8(isolate_, name), *field);
    });
  }

  void add_elements(const JSObject* object) {
    if (const Dictionary* table = object->element_dictionary()) {
      table->for_each([&](Dictionary::Entry entry) {
        link(EdgeType::Element, static_cast<uint32_t>(number_value(isolate_, entry[0])),
             entry[Dictionary::value_word]);
      });
    } else if (is_fast_or_frozen(object->elements_kind()) && !holds_doubles(object->elements_kind())) {
      uint32_t index = 0;
      for (const Value element : object->tagged_elements()->values())
        link(EdgeType::Element, index++, element);
    }
  }

  void add_object_edges(const JSObject* object) {
    add_properties(object);
    add_elements(object);
    link_field(EdgeType::Internal, "properties", object->properties);
    link_field(EdgeType::Internal, "elements", object->elements);
    link(EdgeType::Property, intern("__proto__"), object->map()->prototype.value());
    if (const auto* function = Value(object).try_as<JSFunction>(isolate_)) {
      link_field(EdgeType::Internal, "shared", function->shared);
      link_field(EdgeType::Internal, "context", function->context);
    } else if (const auto* buffer = Value(object).try_as<JSArrayBuffer>(isolate_)) {
      if (buffer->store.get() != nullptr) link_external("system / JSArrayBufferData", byte_length_of(buffer));
    } else if (object->type() == Type::TypedArray || object->type() == Type::DataView) {
      link_field(EdgeType::Internal, "buffer", static_cast<const JSArrayBufferView*>(object)->buffer);
    } else if (object->type() == Type::Global) {
      // To a script, a top-level `let` is as global as a `var`.
      if (const auto* realm = object->map()->transition_key->try_as<FixedArray>(isolate_))
        add_properties(reinterpret_cast<const Realm*>(realm)->global_lexicals);
    }
  }

  void add_variables(const Context* context) {
    link_field(EdgeType::Internal, "previous", context->parent);
    const auto scope = scopes_.find(context);
    if (scope == scopes_.end()) return;
    const std::vector<Text> names = described_slot_names(scope->second->description->view<uint32_t>().data());
    for (uint32_t slot = 0; slot < std::min<size_t>(names.size(), context->length()); ++slot) {
      if (!names[slot].empty()) link_field(EdgeType::Context, names[slot].to_utf8(), context->at(slot));
    }
  }

  void add_edges(HeapObject* cell) {
    if (!named_fields_.empty()) named_fields_ = std::unordered_set<const void*>();
    const Value value = cell;
    if (const auto* object = value.try_as<JSObject>(isolate_)) add_object_edges(object);
    if (const auto* context = value.try_as<Context>(isolate_)) add_variables(context);
    if (const auto* code = value.try_as<Code>(isolate_)) link_external("system / machine code", code->size);
    if (const auto* string = value.try_as<String>(isolate_); string != nullptr && string->is_rope()) {
      link_field(EdgeType::Internal, "first", static_cast<const Rope*>(string)->left);
      link_field(EdgeType::Internal, "second", static_cast<const Rope*>(string)->right);
    }
    if (JSObject::matches(cell)) link(EdgeType::Internal, intern("map"), cell->map_word);
    const bool has_weak_keys = cell->layout().items == Items::Ephemerons;
    uint32_t index = 0;
    cell->for_each_slot([&](const Value& slot) {
      const bool is_weak_key = has_weak_keys && index % 2 == 0 && slot.is_reference();
      if (!named_fields_.contains(&slot)) link(EdgeType::Hidden, index, is_weak_key ? slot.weak() : slot);
      ++index;
    });
  }

  void write_members(JsonWriter& json) const {
    json.key("snapshot").object([&] {
      json.key("meta").literal(meta);
      json.key("node_count").value(nodes_.size());
      json.key("edge_count").value(edges_.size());
      json.key("trace_function_count").value(0);
    });
    json.key("nodes").array([&] {
      uint64_t id = 1;
      for (const Node& node : nodes_) {
        for (const uint64_t field :
             {uint64_t{static_cast<uint8_t>(node.type)}, uint64_t{node.name}, std::exchange(id, id + 2),
              node.size, uint64_t{node.edge_count}, uint64_t{0}})
          json.value(field);
      }
    });
    json.key("edges").array([&] {
      for (const Edge& edge : edges_) {
        json.value(static_cast<uint8_t>(edge.type));
        json.value(edge.name_or_index);
        json.value(uint64_t{edge.target} * node_field_count);
      }
    });
    json.key("locations").literal("[]");
    json.key("strings").values(strings_);
  }

  Isolate& isolate_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::unordered_map<uint32_t, uint32_t> node_numbers_;
  std::unordered_map<std::string, uint32_t> string_numbers_;
  std::vector<std::string_view> strings_;
  std::unordered_map<const Context*, const ScopeChain*> scopes_;
  std::unordered_set<const void*> named_fields_;
};

}  // namespace

std::string write_heap_snapshot(Isolate& isolate) {
  isolate.collect(Collection::Compacting, "a heap snapshot");
  const NoCollectionScope no_collection(isolate);  // So every cell is alive, and stays where it is.
  return HeapSnapshot(isolate).write();
}

}  // namespace i6::internal::profile

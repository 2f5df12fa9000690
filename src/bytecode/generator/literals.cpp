// Literals of arrays, objects, templates and BigInts.
#include <algorithm>

#include "bytecode/generator/function_generator.h"
#include "objects/js_object.h"

namespace i6::internal {
namespace {

// A literal is made of this many elements at a time, which bounds the registers that it takes.
constexpr size_t max_elements_at_once = 256;

// A run of at least so many constants is copied from a list. Optimized code is quicker with fewer.
constexpr size_t min_constant_run = 65;
// A longer run is split, which bounds the time between polls.
constexpr size_t max_constant_run = 1 << 16;

bool is_negative_number(const Node* node) {
  return node->is(NodeKind::Unary) && node->as<Unary>()->op == Token::Minus &&
         node->as<Unary>()->operand->is(NodeKind::Number);
}

bool is_constant(const Node* node) {
  switch (node->kind) {
    case NodeKind::Null:
    case NodeKind::True:
    case NodeKind::False:
    case NodeKind::Elision:
    case NodeKind::Number:
    case NodeKind::String: return true;
    default: return is_negative_number(node);
  }
}

bool is_constant_property(const Node* node) {
  const auto* property = node->as<Property>();
  return property->property_kind == PropertyKind::Value && is_constant(property->value) &&
         (property->name != nullptr || property->key->is(NodeKind::Number));
}

// The run of items at the start that satisfy `test`, or none if it is too short.
NodeList constant_run(NodeList items, bool (*test)(const Node*)) {
  if (items.size() < min_constant_run) return {};
  items = items.first(std::min(items.size(), max_constant_run));
  const size_t count = std::ranges::find_if_not(items, test) - items.begin();
  return items.first(count < min_constant_run ? 0 : count);
}

// The items up to the next spread or run of constants.
NodeList leading_elements(NodeList items) {
  size_t count = 0;
  while (count < std::min(items.size(), max_elements_at_once) && !items[count]->is(NodeKind::Spread) &&
         constant_run(items.subspan(count), is_constant).empty())
    ++count;
  return items.first(count);
}

// Whether the property's value can be computed before the object exists.
bool is_plain_field(const Property* property) {
  uint32_t index = 0;
  if (property->name == nullptr || parse_array_index(property->name->text, index)) return false;
  if (property->property_kind != PropertyKind::Method) return property->property_kind == PropertyKind::Value;
  const Scope* home_scope = property->value->as<FunctionLiteral>()->home_scope;
  return home_scope == nullptr || !home_scope->has_context();
}

size_t count_spare_fields(NodeList later_properties, size_t per_spread) {
  size_t count = 0;
  for (const Node* node :
       later_properties.first(std::min<size_t>(later_properties.size(), max_literal_fields))) {
    const auto* property = node->as<Property>();
    if (property->property_kind == PropertyKind::Spread) {
      count += per_spread;
    } else if (property->key == nullptr || !property->key->is(NodeKind::Number)) {
      ++count;
    }
  }
  return count;
}

NamePrefix prefix_of(PropertyKind kind) {
  if (kind == PropertyKind::Getter) return NamePrefix::Get;
  return kind == PropertyKind::Setter ? NamePrefix::Set : NamePrefix::None;
}

}  // namespace

Operand FunctionGenerator::bigint_literal(const StringLiteral* node) {
  if (has_failed_) return undefined();
  return constant(or_fail(host_.create_bigint(node->value->text)));
}

Operand FunctionGenerator::template_literal(const TemplateLiteral* node, Register result) {
  if (node->substitutions.empty()) return string(node->parts[0].cooked);
  const Register joined = scratch(result);
  std::optional<Operand> so_far;
  const auto append = [&](Operand piece) {
    if (so_far) emit(Opcode::Add, {joined, *so_far, piece});
    so_far = so_far ? joined : piece;
  };
  for (size_t index = 0; index < node->parts.size(); ++index) {
    const Name* text = node->parts[index].cooked;
    if (!text->text.empty()) append(string(text));
    if (index == node->substitutions.size()) break;
    const RegisterScope temporaries(*this);
    const Register piece = so_far ? new_register() : joined;
    const Operand source = value(node->substitutions[index], piece);
    at(node->substitutions[index]);
    emit(Opcode::ToString, {piece, source});
    append(piece);
  }
  return joined;
}

Operand FunctionGenerator::template_object(const TemplateLiteral* node, Register result) {
  ValueList description(heap_);
  description.resize(template_description_header);
  for (const TemplatePart& part : node->parts) {
    description.push_back(part.cooked == nullptr ? Value::undefined() : intern(part.cooked->text));
    description.push_back(intern(part.raw->text));
  }
  return call_runtime(result, RuntimeFunction::GetTemplateObject, {list_constant(description)});
}

Value FunctionGenerator::constant_value(const Node* node) {
  I6_ASSERT(is_constant(node));
  switch (node->kind) {
    case NodeKind::Null: return Value::null();
    case NodeKind::True: return Value::boolean(true);
    case NodeKind::False: return Value::boolean(false);
    case NodeKind::Elision: return Value::hole();
    case NodeKind::String: return intern(node->as<StringLiteral>()->value->text);
    case NodeKind::Number: return make_number(heap_, node->as<NumberLiteral>()->value, Generation::Old);
    default:
      return make_number(heap_, -node->as<Unary>()->operand->as<NumberLiteral>()->value, Generation::Old);
  }
}

void FunctionGenerator::append_constants(Register array, NodeList constants) {
  if (must_stop()) return;
  ValueList values(heap_);
  ElementsKind kind = ElementsKind::PackedSmi;
  for (const Node* node : constants) {
    values.push_back(constant_value(node));
    kind = unite(kind, elements_kind_for(heap_, values.back()));
  }
  call_runtime(RuntimeFunction::AppendConstants, {array, list_constant(values), smi(kind)});
}

void FunctionGenerator::define_constants(Register object, NodeList properties) {
  if (must_stop()) return;
  ValueList description(heap_);
  description.resize(constant_properties_header);
  for (const Node* node : properties) {
    const auto* property = node->as<Property>();
    description.push_back(property->name != nullptr ? intern(property->name->text)
                                                    : constant_value(property->key));
    description.push_back(constant_value(property->value));
  }
  call_runtime(RuntimeFunction::DefineConstants, {object, list_constant(description)});
}

Register FunctionGenerator::array_literal(NodeList items, Register result) {
  const NodeList first = leading_elements(items);
  const Register array = first.size() == items.size() ? result : scratch(result);
  {
    const RegisterScope temporaries(*this);
    Operands values;
    append_values(first, values);
    emit(Opcode::CreateArray, {array}, values);
  }
  for (items = items.subspan(first.size()); !items.empty();) {
    if (const NodeList constants = constant_run(items, is_constant); !constants.empty()) {
      append_constants(array, constants);
      items = items.subspan(constants.size());
      continue;
    }
    const RegisterScope temporaries(*this);
    const NodeList elements = leading_elements(items);
    Operands values{array};
    RuntimeFunction append = RuntimeFunction::AppendIterable;
    if (elements.empty()) {
      const Node* iterable = items[0]->as<Unary>()->operand;
      values.push_back(value(iterable));
      at(iterable);
    } else {
      append_values(elements, values);
      const bool is_single = elements.size() == 1 && !elements[0]->is(NodeKind::Elision);
      append = is_single ? RuntimeFunction::AppendElement : RuntimeFunction::AppendElements;
    }
    emit(Opcode::CallRuntime, {new_register(), append}, values);
    items = items.subspan(std::max<size_t>(elements.size(), 1));
  }
  return array;
}

Operand FunctionGenerator::object_literal(const ListNode* node, Register result) {
  // Otherwise CreateObject can take the properties that follow the constants too.
  if (const NodeList constants = constant_run(node->items, is_constant_property);
      constants.size() >= std::min<size_t>(node->items.size(), max_literal_fields) && !constants.empty()) {
    const Register object = scratch(result);
    create_object(object, {}, {}, count_spare_fields(node->items, default_spare_fields));
    define_constants(object, constants);
    for (const Node* property : node->items.subspan(constants.size()))
      define_property(property->as<Property>(), object);
    return object;
  }
  std::vector<const Name*> names;
  std::vector<Node*> field_values;
  for (const Node* item : node->items) {
    const auto* property = item->as<Property>();
    if (names.size() == max_literal_fields || !is_plain_field(property) ||
        std::ranges::find(names, property->name) != names.end())
      break;
    names.push_back(property->name);
    field_values.push_back(property->value);
  }
  const NodeList others = node->items.subspan(names.size());
  const Register object = others.empty() ? result : scratch(result);
  create_object(
      object, names, field_values,
      node->items.empty() ? default_spare_fields : count_spare_fields(others, default_spare_fields));
  for (const Node* property : others) define_property(property->as<Property>(), object);
  return object;
}

void FunctionGenerator::create_object(Register result, std::span<const Name* const> names,
                                      NodeList field_values, size_t spare) {
  const RegisterScope temporaries(*this);
  Operands values;
  values.reserve(field_values.size());
  append_values(field_values, values);
  ValueList keys(heap_);
  for (const Name* name : names) keys.push_back(intern(name->text));
  emit(Opcode::CreateObject,
       {result, list_constant(keys), std::min(spare, max_literal_fields - names.size())}, values);
}

void FunctionGenerator::define_property(const Property* property, Register object) {
  const RegisterScope temporaries(*this);
  const PropertyKind kind = property->property_kind;
  if (kind == PropertyKind::Spread || kind == PropertyKind::Prototype) {
    const Operand source = value(property->value);
    at(property);
    if (kind == PropertyKind::Spread) return emit(Opcode::CopyProperties, {object, source});
    return call_runtime(RuntimeFunction::SetLiteralPrototype, {object, source});
  }
  const Operand key = property_key(property);
  const Operand source = named_value(property, key, object);
  at(property);
  if (kind == PropertyKind::Value || kind == PropertyKind::Method)
    return emit(Opcode::DefineKeyed, {object, key, source});
  call_runtime(kind == PropertyKind::Getter ? RuntimeFunction::DefineGetter : RuntimeFunction::DefineSetter,
               {object, key, source, boolean(true)});
}

// A constant or a temporary, so nothing that is evaluated later changes it.
Operand FunctionGenerator::property_key(const Property* property) {
  if (property->name != nullptr) return key_constant(property->name);
  const Register converted = new_register();
  const Operand key = value(property->key, converted);
  if (key.is_constant()) return key;
  at(property->key);
  emit(Opcode::ToPropertyKey, {converted, key});
  return converted;
}

Operand FunctionGenerator::named_value(const Property* property, Operand key, Register home) {
  const Node* node = property->value;
  const bool needs_name = is_unnamed_definition(node);
  if (node->is(NodeKind::Class) && needs_name && !must_stop())
    return class_literal(node->as<ClassLiteral>(), new_register(), key);
  if (!node->is(NodeKind::Function)) return value(node);
  const Register function = create_closure(node->as<FunctionLiteral>(), new_register(), home);
  if (needs_name)
    call_runtime(RuntimeFunction::SetFunctionName, {function, key, smi(prefix_of(property->property_kind))});
  return function;
}

}  // namespace i6::internal

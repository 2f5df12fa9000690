// Literals of arrays, objects, templates and BigInts.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

// A literal is made of this many elements at a time, which bounds the registers that it takes.
constexpr size_t max_elements_at_once = 256;

// The items up to the next spread.
NodeList leading_elements(NodeList items) {
  size_t count = 0;
  while (count < std::min(items.size(), max_elements_at_once) && !items[count]->is(NodeKind::Spread)) ++count;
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

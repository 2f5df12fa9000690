// The elements of arrays, typed arrays and views.
#include "objects/typed_array.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

constexpr uint8_t tagged_shift = 2;
constexpr uint8_t double_shift = 3;

// Gives the new elements, or zero. The interpreter will then find out why.
Value grow_elements(Isolate& isolate, Value receiver, uint32_t index) {
  auto* object = receiver.as<JSObject>(isolate);
  if (index >= JSObject::max_fast_capacity || object->would_be_sparse(index)) return {};
  if (!object->make_room_for(index).threw()) return object->elements.value();
  root(isolate, Root::Exception) = Value::hole();
  return {};
}

Status convert_elements(Isolate& isolate, Value object, Value map) {
  const ElementsKind kind = map.as<Map>(isolate)->elements_kind;
  if (!object.as<JSObject>(isolate)->try_change_elements_kind(kind).threw()) return Status::Done;
  // There is no frame state to look for a handler with.
  if (!isolate.poll.is_stopping()) isolate.poll.request(Interrupt::HeapLimit);
  return Status::Failed;
}

Address accessed_element(Context& code, uint8_t shift) {
  const ValueId elements = code.cell_input(0);
  const ValueId index = code.input(1);
  const std::optional<int64_t> known = code.constant_in(index);
  constexpr int64_t max_known_index = 1 << 20;
  if (known && *known >= 0 && *known <= max_known_index)
    return code.field(elements, FixedArray::header_size + (*known << shift), code.region());
  return code.item(elements, index, shift, code.region());
}

// The hole is a signalling NaN, which arithmetic never makes. One may have come from a buffer.
bool may_look_like_hole(const Node* number) {
  switch (number->op) {
    case Op::FloatConstant:
    case Op::FloatAdd:
    case Op::FloatSubtract:
    case Op::FloatMultiply:
    case Op::FloatDivide:
    case Op::LoadDoubleElement: return false;
    default: return number->converted_integer() == nullptr;
  }
}

ValueId load_double(Context& code) {
  const Address place = accessed_element(code, double_shift);
  if (code.node()->data<ir::Holes>() == ir::Holes::Possible)
    code.jump_if(code.is_hole_at(place), code.deoptimize());
  return code.load(Type::F64, place);
}

void store_double(Context& code) {
  ValueId number = code.input(2);
  if (may_look_like_hole(code.node()->inputs[2])) {
    const BlockId done = code.new_block({Type::F64});
    code.branch({Condition::Unordered, number, number}, code.to(done, {code.f64(NAN)}),
                code.to(done, {number}), odds::rare);
    number = code.start_with_value(done);
  }
  code.store(accessed_element(code, double_shift), number);
}

Access access_for(ElementsKind kind) {
  switch (kind) {
    case ElementsKind::Int8: return Access::Signed8;
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return Access::Unsigned8;
    case ElementsKind::Int16: return Access::Signed16;
    case ElementsKind::Uint16: return Access::Unsigned16;
    default: return Access::Whole;
  }
}

Type type_for(ElementsKind kind) {
  if (holds_bigints(kind)) return Type::I64;
  if (kind == ElementsKind::Float32) return Type::F32;
  return kind == ElementsKind::Float64 ? Type::F64 : Type::I32;
}

Address typed_element(Context& code, ElementsKind kind) {
  const bool counts_bytes = code.node()->op == Op::LoadView || code.node()->op == Op::StoreView;
  const auto shift = static_cast<uint8_t>(counts_bytes ? 0 : std::countr_zero(element_size(kind)));
  const ValueId data = code.input(0);
  return {data, 0, code.input(1), shift, static_cast<mir::Region>(ir::Region::TypedItems)};
}

bool is_reversed(ir::TypedAccess access) {
  return access.order == ir::ByteOrder::BigEndian && element_size(access.kind) > 1;
}

Type bits_for(Type type) { return type == Type::F64 ? Type::I64 : Type::I32; }

// The upper bits of a narrow integer are left as they fall, unless it is signed.
ValueId reverse(Context& code, ValueId bits, ElementsKind kind) {
  const ValueId reversed = code.unary(Opcode::ReverseBytes, bits);
  if (element_size(kind) != 2) return reversed;
  return code.binary(kind == ElementsKind::Int16 ? Opcode::ShiftRight : Opcode::ShiftRightUnsigned, reversed,
                     16);
}

// A view that is a constant lives as long as the code.
void keep_view_alive(Context& code) {
  if (!code.node()->inputs[2]->is_constant()) code.keep_alive(code.input(2));
}

ValueId load_typed(Context& code) {
  const auto access = code.node()->data<ir::TypedAccess>();
  const Type type = type_for(access.kind);
  const Address place = typed_element(code, access.kind);
  ValueId value = code.load(is_reversed(access) ? bits_for(type) : type, place, access_for(access.kind));
  keep_view_alive(code);
  if (is_reversed(access)) {
    value = reverse(code, value, access.kind);
    if (is_float(type)) value = code.unary(Opcode::Reinterpret, value, type);
  }
  return type == Type::F32 ? code.unary(Opcode::ConvertFloat, value, Type::F64) : value;
}

void store_typed(Context& code) {
  const auto access = code.node()->data<ir::TypedAccess>();
  const Type type = type_for(access.kind);
  ValueId value = code.input(3);
  if (type == Type::F32) value = code.unary(Opcode::ConvertFloat, value, Type::F32);
  if (is_reversed(access)) {
    if (is_float(type)) value = code.unary(Opcode::Reinterpret, value, bits_for(type));
    value = reverse(code, value, access.kind);
  }
  code.store(typed_element(code, access.kind), value, access_for(access.kind));
  keep_view_alive(code);
}

ValueId reserve_element(Context& code) {
  const auto growth = code.node()->data<ir::Growth>();
  const ValueId object = code.input(0);
  const ValueId index = code.input(1);
  const BlockId has_room = code.new_block({Type::Tagged});
  const BlockId done = code.new_block({Type::Tagged});
  const Address length_field = code.field(object, offsetof(JSArray, length_value));
  const ValueId elements = code.load_field(object, offsetof(JSObject, elements));
  if (growth == ir::Growth::PackedArray || growth == ir::Growth::HoleyArray) {
    const ValueId length = code.untag_smi(code.load(Type::Tagged, length_field));
    code.jump_if({Condition::Below, index, length}, code.to(done, {elements}), odds::even);
    if (growth == ir::Growth::PackedArray)
      code.jump_if({Condition::NotEqual, index, length}, code.deoptimize());
  }
  constexpr float room_probability = 0.98F;
  code.jump_if({Condition::Below, index, code.untag_smi(code.load_count(elements))},
               code.to(has_room, {elements}), room_probability);
  const ValueId grown = code.call_slow_path(guarded<grow_elements>, {object, index});
  code.jump_if(code.equals(grown, Value()), code.deoptimize());

  const ValueId roomy = code.fall_into(has_room, grown);
  if (growth != ir::Growth::Object)
    code.store(length_field, code.tag_smi(code.binary(Opcode::Add, index, 1)));
  return code.fall_into(done, roomy);
}

void change_elements_kind(Context& code) {
  const ValueId object = code.input(0);
  const BlockId done = code.new_block();
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(object), done);
  code.jump_if({Condition::NotEqual, code.load_map(object), code.input(1)}, done, odds::usual);
  if (code.node()->data<ir::Storage>() == ir::Storage::Kept) {
    code.store(code.field(object, 0), code.input(2));
  } else {
    code.jump_if(code.has_failed(code.call_slow_path(guarded<convert_elements>, {object, code.input(2)})),
                 Destination::failure());
  }
  code.record_write(code.field(object, 0));
  code.fall_into(done);
}

}  // namespace

Test is_double_hole(Context& code) { return code.is_hole_at(accessed_element(code, double_shift)); }

ValueId lower_element_access(Context& code) {
  switch (code.node()->op) {
    case Op::LoadElement: return code.load(Type::Tagged, accessed_element(code, tagged_shift));
    case Op::LoadDoubleElement: return load_double(code);
    case Op::LoadTyped:
    case Op::LoadView: return load_typed(code);
    case Op::ReserveElement: return reserve_element(code);
    case Op::StoreElement:
      store_tagged(code, accessed_element(code, tagged_shift), code.node()->data<ir::StoreMode>());
      break;
    case Op::StoreDoubleElement: store_double(code); break;
    case Op::StoreTyped:
    case Op::StoreView: store_typed(code); break;
    case Op::ChangeElementsKind: change_elements_kind(code); break;
    default: I6_UNREACHABLE();
  }
  return no_value;
}

}  // namespace i6::internal::lowering

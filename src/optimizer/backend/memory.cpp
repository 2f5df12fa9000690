// Checks on cells, and access to their fields and elements.
#include <limits>
#include "ic/access_case.h"
#include "optimizer/backend/emitter.h"
#include "optimizer/ir/folding.h"
#include "optimizer/pretenuring.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

constexpr int32_t items = FixedArray::header_size;
constexpr int32_t hole_upper_half = static_cast<int32_t>(DoubleArray::hole_bits >> 32);

template <typename T>
T* cell_at(const Isolate& isolate, uint32_t bits) {
  return Value::from_bits(bits).as<T>(isolate);
}

// The slow paths. Where one returns zero, it has failed, and the interpreter will find out why.

uint32_t succeeded(Isolate& isolate, bool has_thrown) {
  if (has_thrown) root(isolate, Root::Exception) = Value::hole();
  return has_thrown ? 0 : 1;
}

// `option` is the node's.
uint32_t allocate_slowly(Isolate& isolate, uint32_t size, uint32_t bytecode, uint32_t option) {
  const Cell* cell = option % 2 != 0 ? isolate.at<Cell>(isolate.allocate_pretenured(size))
                                     : isolate.allocate<Cell>(Value(), size);
  const Value code = static_cast<Frame*>(isolate.top_frame)->code;
  sample_allocation(isolate, cell, code.as<Code>(isolate), bytecode, option / 2);
  return Value(cell).bits();
}

uint32_t grow_fields(Isolate& isolate, uint32_t object, uint32_t map, uint32_t /*unused*/) {
  cell_at<JSObject>(isolate, object)->reserve_fields(cell_at<Map>(isolate, map));
  return 0;
}

uint32_t grow_elements(Isolate& isolate, uint32_t bits, uint32_t index, uint32_t /*unused*/) {
  auto* object = cell_at<JSObject>(isolate, bits);
  if (index >= JSObject::max_fast_capacity || object->would_be_sparse(index)) return 0;
  return succeeded(isolate, object->make_room_for(index).threw());
}

uint32_t change_kind(Isolate& isolate, uint32_t object, uint32_t map, uint32_t /*unused*/) {
  if (!cell_at<JSObject>(isolate, object)
           ->try_change_elements_kind(cell_at<Map>(isolate, map)->elements_kind)
           .threw())
    return 1;
  // There is no frame state to look for a handler with.
  if (!isolate.poll.is_stopping()) isolate.poll.request(Interrupt::HeapLimit);
  return 0;
}

uint32_t copy_box(Isolate& isolate, uint32_t box, uint32_t /*unused*/, uint32_t /*unused*/) {
  return JSObject::unbox(isolate, Value::from_bits(box)).bits();
}

uint32_t migrate(Isolate& isolate, uint32_t object, uint32_t /*unused*/, uint32_t /*unused*/) {
  cell_at<JSObject>(isolate, object)->migrate_if_ready();
  return 0;
}

uint32_t flatten(Isolate& isolate, uint32_t string, uint32_t /*unused*/, uint32_t /*unused*/) {
  return cell_at<String>(isolate, string)->try_flatten() ? 1 : 0;
}

uint32_t intern(Isolate& isolate, uint32_t string, uint32_t /*unused*/, uint32_t /*unused*/) {
  if (flatten(isolate, string, 0, 0) == 0) return string;
  const String* interned = cell_at<String>(isolate, string)->intern_or_null();
  return interned != nullptr ? Value(interned).bits() : string;
}

uint32_t wide_character(Isolate& isolate, uint32_t unit, uint32_t /*unused*/, uint32_t /*unused*/) {
  return Value(String::from_unit(isolate, static_cast<char16_t>(unit))).bits();
}

}  // namespace

Address Emitter::field_of(Node* holder, int32_t offset) {
  if (holder->is_embedded && holder->immediate > 0 && holder->immediate <= INT32_MAX - offset)
    return isolate_field(holder->immediate - static_cast<int32_t>(Value::reference_tag) + offset);
  return field(allocator_.use(holder), offset);
}

// It may take `second_scratch`.
Address Emitter::element_address(Register elements, Operand index, uint8_t shift) {
  if (index.is_immediate())
    return field(elements,
                 items + static_cast<int32_t>(static_cast<uint32_t>(index.immediate() & Value::smi_max >> 3)
                                              << shift));
  load_address(second_scratch, {elements, 0, index.reg(), shift}, Width::Word);
  return field(second_scratch, items);
}

Operand Emitter::register_or_immediate(Node* value) {
  return value->op == Op::IntConstant || value->is_embedded ? Operand(value->immediate)
                                                            : allocator_.use(value);
}

void Emitter::store_value(Address place, Operand value, const Node* stored) {
  if ((node_->option & SkipsBarrier) == 0 && stored->may_be(types::smi) && value.is_register()) {
    store_with_barrier(place, value.reg());
    return;
  }
  move(place, value);
  if ((node_->option & SkipsBarrier) == 0) record_write(place);
}

// The object is the first input, and in `object`. The maps are the others. The flags tell about the last one.
void Emitter::compare_maps(Register object, Label matches, Label is_smi) {
  const std::span<Node*> maps = node_->inputs.subspan(1);
  if (input(0)->may_be(types::smi) && !node_->has_reference_input) jump_if_smi(object, is_smi);
  if (maps.size() > 1) move(scratch, map_field(object));
  for (const Node* map : maps.first(maps.size() - 1))
    branch(scratch, Condition::Equal, map->immediate, matches);
  compare(maps.size() > 1 ? Operand(scratch) : map_field(object), maps.back()->immediate);
}

void Emitter::emit_check() {
  if (node_->op == Op::CheckSame || node_->op == Op::CheckBounds) {
    const Operand left = allocator_.operand(input(0));
    const Operand right = allocator_.operand(input(1));
    const Condition fails = node_->op == Op::CheckSame ? Condition::NotEqual : Condition::AboveOrEqual;
    left.is_immediate() ? branch(right, swapped(fails), left, deoptimize())
                        : branch(left, fails, right, deoptimize());
    return;
  }
  if (input(0)->form != Form::Tagged) return;  // A number is no hole.
  const Register value = allocator_.use(input(0));
  if (node_->op == Op::ToReference || node_->op == Op::Answered) move(allocator_.define(), value);
  const Label fail = deoptimize();
  switch (node_->op) {
    case Op::ToReference: jump_if_smi(value, fail); break;
    case Op::Answered:
    case Op::CheckNotHole:
    case Op::CheckAnswered: branch(value, Condition::Equal, Value::hole(), fail); break;
    case Op::CheckType: jump_if_type(value, static_cast<TypeTest>(node_->option), false, fail); break;
    case Op::CheckMaps: {
      const Label matches = new_label();
      compare_maps(value, matches, fail);
      jump_if(Condition::NotEqual, fail);
      bind(matches);
      break;
    }
    default:
      if (input(0)->may_be(types::smi)) jump_if_smi(value, fail);
      branch_on_map_flag(value, static_cast<Map::Flag>(node_->option), Condition::Zero, fail);
  }
}

void Emitter::allocate_cell() {
  const bool is_reserved = node_->op == Op::AllocateAfter;
  const Register earlier = is_reserved ? allocator_.use(input(0)) : no_register;
  const Register cell = allocator_.define();
  const int32_t bytes = node_->immediate;
  if (is_reserved) {
    load_address(cell, {earlier, bytes}, Width::Word);
  } else {
    const Label done = new_label();
    const auto bytecode = static_cast<int32_t>(node_->feedback);
    const Label is_full = defer([=, this, call = preserving_call(allocate_slowly), option = node_->option] {
      call({bytes, bytecode, option});
      move(cell, scratch);
      jump(done);
    });
    allocate(cell, bytes, is_full, node_->option % 2 != 0 ? Lifetime::Pretenured : Lifetime::Unknown);
    bind(done);
  }
  int32_t offset = 0;
  for (const Node* word : node_->inputs.subspan(is_reserved ? 1 : 0))
    move(field(cell, std::exchange(offset, offset + word_size)), word->immediate);
}

void Emitter::access_field() {
  const Address place = field_of(input(0), node_->immediate);
  if (node_->op == Op::StoreField) {
    store_value(place, register_or_immediate(input(1)), input(1));
  } else {
    move(allocator_.define(), place, node_->form == Form::Pointer ? Width::Pointer : Width::Word);
  }
}

// The field holds a Smi or its own box.
void Emitter::access_boxed_field() {
  constexpr int32_t number_offset = I6_OFFSET(MutableNumber, value);
  const Address place = field_of(input(0), node_->immediate);
  const Label done = new_label();
  if (node_->op == Op::LoadBoxedField) {
    const FloatRegister target = allocator_.define_float();
    move(scratch, place);
    jump_if_smi(scratch, defer([=, this] {
                  untag_smi(scratch, scratch);
                  integer_to_double(target, scratch);
                  jump(done);
                }));
    move_double(target, field(scratch, number_offset));
    bind(done);
    return;
  }
  const FloatRegister number = allocator_.use_float(input(1));
  const Register box = allocator_.temporary();
  if (node_->op == Op::StoreBoxAfter) {
    load_address(box, {place.index, node_->option}, Width::Word);
    move(map_field(box), MutableNumber::own_map);
    move_double(field(box, number_offset), number);
    move(place, box);
    return;
  }
  const Label has_box = new_label();
  const Label is_full = box_slowly(box, MutableNumber::own_map, has_box, [number] { return number; });
  const auto create_box = [=, this] {
    allocate_number(box, number, MutableNumber::own_map, is_full);
    bind(has_box);
    move(place, box);
    record_write(place);
  };
  if ((node_->option & Initializes) != 0) {
    create_box();
    return;
  }
  move(box, place);
  jump_if_smi(box, defer([=, this] {
                create_box();
                jump(done);
              }));
  move_double(field(box, number_offset), number);
  bind(done);
}

// As Map::field_offset.
void Emitter::load_listed_field() {
  const Register object = allocator_.use(input(0));
  const Operand index = allocator_.operand(input(1));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  const Label has_place = new_label();
  const Label fail = defer([=, this] {
    move(target, Value::hole());
    jump(done);
  });
  move(target, map_field(object));
  branch_on_bits(field(target, I6_OFFSET(Map, flags)), int32_t{Map::ListsAllFields}, Condition::Zero, fail);
  extend(scratch, field(target, I6_OFFSET(Map, in_object_capacity)), Width::Byte, Signedness::Unsigned);
  move(second_scratch, index);
  subtract(second_scratch, scratch);
  move(scratch, field(object, I6_OFFSET(JSObject, properties)));
  load_address(scratch, {scratch, static_cast<int32_t>(FixedArray::offset_of(1))}, Width::Word);
  jump_if(Condition::AboveOrEqual, has_place);
  extend(scratch, field(target, I6_OFFSET(Map, instance_layout.fixed_size)), Width::Half,
         Signedness::Unsigned);
  add(scratch, object);
  bind(has_place);
  load_address(scratch, {scratch, 0, second_scratch, 2}, Width::Word);
  move(target, field(scratch, 0));
  jump_if_smi(target, done);
  branch(map_field(target), Condition::Equal, MutableNumber::own_map,
         defer([=, this, call = preserving_call(copy_box)] {
           call({target});
           move(target, scratch);
           jump(done);
         }));
  bind(done);
}

void Emitter::access_element() {
  const Register elements = allocator_.use(input(0));
  const Operand index = register_or_immediate(input(1));
  switch (node_->op) {
    case Op::LoadElement: {
      const Register target = allocator_.define();
      move(target, element_address(elements, index, 2));
      break;
    }
    case Op::StoreElement: {
      const Operand value = register_or_immediate(input(2));
      store_value(element_address(elements, index, 2), value, input(2));
      break;
    }
    case Op::LoadDoubleElement: {
      const FloatRegister target = allocator_.define_float();
      const Address place = element_address(elements, index, 3);
      if (node_->option != 0) branch(place + word_size, Condition::Equal, hole_upper_half, deoptimize());
      move_double(target, place);
      break;
    }
    default: {
      // Arithmetic makes only quiet NaNs, and the hole is a signalling one. Anything else may have come from
      // a buffer.
      const Node* source = input(2);
      const bool is_safe = source->op == Op::FloatConstant ||
                           (source->op >= Op::FloatAdd && source->op <= Op::FloatDivide) ||
                           source->op == Op::LoadDoubleElement ||
                           (source->op == Op::ToFloat64 && source->inputs[0]->is_integer());
      const FloatRegister number = allocator_.use_float(input(2));
      if (!is_safe) canonicalize_nan(number);
      move_double(element_address(elements, index, 3), number);
    }
  }
}

void Emitter::access_typed_element() {
  const auto kind = static_cast<ElementsKind>(node_->option);
  const bool is_float = kind == ElementsKind::Float32 || kind == ElementsKind::Float64;
  const bool is_store = node_->op == Op::StoreTyped;
  const Register base = allocator_.use(input(0));
  const bool is_near = input(1)->op == Op::IntConstant && input(1)->range.is_within({0, 1 << 26});
  const Operand index = is_near ? Operand(input(1)->immediate) : allocator_.use(input(1));
  Operand value = 0;
  if (is_store) value = is_float ? Operand(allocator_.use_float(input(3))) : register_or_immediate(input(3));
  if (!is_store) value = is_float ? Operand(allocator_.define_float()) : allocator_.define();

  const auto shift = static_cast<uint8_t>(std::countr_zero(element_size(kind)));
  const Address place =
      is_near ? Address{base, index.immediate() << shift} : Address{base, 0, index.reg(), shift};
  if (kind == ElementsKind::Float32) {
    is_store ? store_float32(place, value.float_reg()) : load_float32(value.float_reg(), place);
  } else if (is_float) {
    is_store ? move_double(place, value) : move_double(value, place);
  } else {
    is_store ? move(place, value, static_cast<Width>(element_size(kind) * 8))
             : load_typed_integer(value.reg(), place, kind);
  }
}

// The bytes pass through `scratch`, where they can be put in order.
void Emitter::access_view() {
  const auto kind = static_cast<ElementsKind>(node_->option);
  const auto width = static_cast<Width>(element_size(kind) * 8);
  const Address place{allocator_.use(input(0)), 0, allocator_.use(input(1))};
  if (node_->op == Op::StoreView) {
    if (kind == ElementsKind::Float32) {
      float32_to_bits(scratch, allocator_.use_float(input(3)));
    } else if (kind == ElementsKind::Float64) {
      move_double_to_bits(scratch, allocator_.use_float(input(3)));
    } else {
      move(scratch, allocator_.operand(input(3)));
    }
    if (node_->immediate != 0) reverse_bytes(scratch, width);
    move(place, scratch, width);
    return;
  }
  const Operand target =
      node_->form == Form::Float64 ? Operand(allocator_.define_float()) : allocator_.define();
  width == Width::Pointer ? move_pointer(scratch, place)
                          : extend(scratch, place, width, Signedness::Unsigned);
  if (node_->immediate != 0) reverse_bytes(scratch, width);
  if (kind == ElementsKind::Float32) {
    float32_from_bits(target.float_reg(), scratch);
  } else if (kind == ElementsKind::Float64) {
    move_bits_to_double(target.float_reg(), scratch);
  } else {
    load_typed_integer(target.reg(), scratch, kind);
  }
}

void Emitter::access_string() {
  const Register first = allocator_.use(input(0));
  const Register index = node_->op == Op::LoadCharacter ? allocator_.use(input(1)) : no_register;
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  if (node_->op == Op::LoadCharacter) {
    const Label again = here();
    load_character(target, first, index,
                   defer([=, this, call = preserving_call(flatten), fail = deoptimize()] {
                     call({first});
                     branch(scratch, Condition::NotEqual, 0, again);
                     jump(fail);
                   }),
                   defer([=, this] {
                     load_wide_character(target);
                     jump(done);
                   }));
  } else if (node_->op == Op::CharacterToString) {
    branch(first, Condition::Above, 0xff, defer([=, this, call = preserving_call(wide_character)] {
             call({first});
             move(target, scratch);
             jump(done);
           }));
    shift(Shift::Left, target, first, std::countr_zero(statics::character_size));
    add(target, single_character(0));
  } else {
    move(target, first);
    jump_if_smi(first, deoptimize());
    branch(map_field(first), Condition::Above, static_map(StaticMap::InternedUtf16),
           defer([=, this, call = preserving_call(intern)] {
             branch(map_field(first), Condition::Above, static_map(StaticMap::RopeUtf16), done);
             call({first});
             move(target, scratch);
             jump(done);
           }));
  }
  bind(done);
}

void Emitter::intern_if_short() {
  constexpr Value first_other = static_map(StaticMap::FlatLatin1);
  const Register value = allocator_.use(input(0));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  move(target, value);
  if (input(0)->may_be(types::smi)) jump_if_smi(value, done);
  move(scratch, map_field(value));
  subtract(scratch, first_other);
  compare(scratch, static_map(StaticMap::RopeUtf16).bits() - first_other.bits());
  const Label has_no_twin = defer([=, this, call = preserving_call(intern), lengths = node_->immediate] {
    move(target, value);
    untag_smi(scratch, field(value, I6_OFFSET(String, length_word)));
    branch(scratch, Condition::AboveOrEqual, std::numeric_limits<uint32_t>::digits, done);
    move(second_scratch, lengths);
    shift(Shift::RightUnsigned, second_scratch, second_scratch, scratch);
    branch_on_bits(second_scratch, 1, Condition::Zero, done);
    call({value});
    move(target, scratch);
    jump(done);
  });
  const auto take_twin = [=, this] {
    move(target, field(value, I6_OFFSET(String, hash_or_twin)));
    jump_if_smi(target, has_no_twin);
  };
  if (node_->option != 0) {
    jump_if(Condition::Above, done);
    take_twin();
  } else {
    jump_if(Condition::BelowOrEqual, defer([=, this] {
              take_twin();
              jump(done);
            }));
  }
  bind(done);
}

void Emitter::load_data() {
  const Register object = allocator_.use(input(0));
  const Operand name = register_or_immediate(input(1));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  const Label slow = defer([=, this, fail = deoptimize()] {
    call_lookup(target_.routines.load_data, object, name);
    move(target, scratch);
    branch(target, Condition::NotEqual, Value::hole(), done);
    jump(fail);
  });
  if (input(0)->may_be(types::smi)) jump_if_smi(object, slow);
  if (input(1)->may_be(types::smi)) name.is_immediate() ? jump(slow) : jump_if_smi(name, slow);
  move(target, map_field(object));
  load_cached_field(target, object, target, name, slow);
  bind(done);
}

void Emitter::reserve_fields() {
  const Register object = allocator_.use(input(0));
  const Register target = allocator_.define(Sharing::Apart);
  const Label again = here();
  move(target, field(object, I6_OFFSET(JSObject, properties)));
  branch(field(target, I6_OFFSET(Sized, length_word)), Condition::BelowOrEqual, Value::smi(node_->immediate),
         defer([=, this, call = preserving_call(grow_fields), map = input(1)->immediate] {
           call({object, map});
           jump(again);
         }));
}

void Emitter::reserve_element() {
  const auto shape = std::bit_cast<AccessShape>(static_cast<uint16_t>(node_->option));
  const Register object = allocator_.use(input(0));
  const Register index = allocator_.use(input(1));
  const Register elements = allocator_.define(Sharing::Apart);
  const Label fail = deoptimize();
  const Label done = new_label();
  const Address length = field(object, I6_OFFSET(JSArray, length_value));
  const Label again = here();
  move(elements, field(object, I6_OFFSET(JSObject, elements)));
  if (shape.is_array) {
    untag_smi(scratch, length);
    branch(index, Condition::Below, scratch, done);
    if (!is_holey(shape.elements_kind)) jump_if(Condition::NotEqual, fail);
  }
  untag_smi(scratch, field(elements, I6_OFFSET(Sized, length_word)));
  branch(index, Condition::AboveOrEqual, scratch, defer([=, this, call = preserving_call(grow_elements)] {
           call({object, index});
           branch(scratch, Condition::NotEqual, 0, again);
           jump(fail);
         }));
  if (shape.is_array) {
    load_address(scratch, {index, static_cast<int32_t>(Value::smi(1).bits()), index}, Width::Word);
    move(length, scratch);
  }
  bind(done);
}

void Emitter::migrate_if_deprecated() {
  const Register object = allocator_.use(input(0));
  const Label done = new_label();
  if (input(0)->may_be(types::smi)) jump_if_smi(object, done);
  branch_on_map_flag(object, Map::IsDeprecated, Condition::NotZero,
                     defer([=, this, call = preserving_call(migrate)] {
                       call({object});
                       jump(done);
                     }));
  bind(done);
}

void Emitter::change_elements_kind() {
  const Register object = allocator_.use(input(0));
  const Label done = new_label();
  if (input(0)->may_be(types::smi)) jump_if_smi(object, done);
  branch(map_field(object), Condition::Equal, input(1)->immediate,
         defer([=, this, call = preserving_call(change_kind), keeps_storage = node_->option != 0,
                map = input(2)->immediate] {
           if (keeps_storage) {
             move(map_field(object), map);
           } else {
             call({object, map});
             branch(scratch, Condition::Equal, 0, unwind_);
           }
           record_write(map_field(object));
           jump(done);
         }));
  bind(done);
}

}  // namespace i6::internal::ir

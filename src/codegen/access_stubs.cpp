// A stub is entered with the map and the name checked. It returns the result, or jumps on: to an accessor, or
// to C++ for anything that it does not cover. It makes no call, so it is never on the stack when a collection
// frees it.
#include "codegen/access_stubs.h"

#include "codegen/code_space.h"
#include "codegen/value_assembler.h"
#include "ic/cache_log.h"
#include "objects/weak_hash_set.h"

namespace i6::internal {
namespace {

using namespace registers;  // NOLINT(google-build-using-namespace)

constexpr Register number = floats[0];
constexpr int32_t items = FixedArray::header_size;

constexpr Address case_field(int32_t offset) { return field(access_case, offset); }
constexpr Address case_data = case_field(I6_OFFSET(AccessCase, data));

class StubGenerator : public ValueAssembler {
 public:
  StubGenerator(AccessShape shape, const Routines& routines)
      : shape_(shape), routines_(routines), miss_(new_label()), missing_(new_label()) {}

  void generate() {
    if (shape_.checks_validity) {
      move(result, case_field(I6_OFFSET(AccessCase, validity)));
      branch(field(result, I6_OFFSET(PropertyCell, value)), Condition::Equal, Value::hole(), miss_);
    }
    act();
    bind(missing_);
    if (shape_.allows_missing) give(Value::undefined());
    bind(miss_);
    jump_to_code(AccessCase::no_stub_entry);
  }

 private:
  void give(Operand value) {
    move(result, value);
    return_to_caller();
  }

  void act() {
    // The C++ that serves a miss executes such a case.
    if (holds_bigints(shape_.elements_kind)) return jump(miss_);
    switch (shape_.action) {
      case Action::Load: load(); break;
      case Action::CallGetter: call_accessor(I6_OFFSET(AccessorPair, getter), routines_.call_getter); break;
      case Action::LoadUndefined: give(Value::undefined()); break;
      case Action::ArrayLength: give(field(receiver, I6_OFFSET(JSArray, length_value))); break;
      case Action::StringLength: give(field(receiver, I6_OFFSET(String, length_word))); break;
      case Action::TypedArrayLength:
        move(result, field(receiver, I6_OFFSET(JSTypedArray, fast_length)));
        branch(result, Condition::Equal, 0, miss_);
        add_and_branch(result, result, Outcome::Overflow, miss_);
        return_to_caller();
        break;
      case Action::Present:
        if (shape_.location == Location::Dictionary) find_in_dictionary(receiver, key, temporary, miss_);
        give(Value::boolean(true));
        break;
      case Action::HasElement: has_element(); break;
      case Action::Absent: give(Value::boolean(false)); break;
      case Action::Store: store(); break;
      case Action::CallSetter: call_accessor(I6_OFFSET(AccessorPair, setter), routines_.call_setter); break;
      case Action::AddField: add_field(); break;
      case Action::LoadElement:
        if (is_typed(shape_.elements_kind)) {
          load_typed_element();
        } else {
          load_element();
        }
        break;
      case Action::LoadCharacter: load_string_element(); break;
      case Action::StoreElement:
        if (is_typed(shape_.elements_kind)) {
          store_typed_element();
        } else {
          store_element();
        }
        break;
      case Action::General: jump(miss_); break;
    }
  }

  // Named properties. The place of the value is relative to `temporary`.

  Address locate() {
    if (shape_.location == Location::Dictionary) return locate_in_dictionary();
    if (shape_.location == Location::Cell) {
      move(temporary, case_data);
      return weak_field(temporary, I6_OFFSET(PropertyCell, value));
    }
    untag_smi(temporary, case_data);
    add(temporary, shape_.location == Location::InObject ? Operand(receiver)
                                                         : field(receiver, I6_OFFSET(JSObject, properties)));
    return field(temporary, 0);
  }

  Address locate_in_dictionary() {
    find_in_dictionary(receiver, key, temporary, miss_);
    const Address details = field(temporary, Dictionary::details_word * word_size);
    const Address value = field(temporary, Dictionary::value_word * word_size);
    if (shape_.action != Action::Load) {
      branch(details, Condition::ShareNoBits, Details{.attributes = Attributes::Writable}.to_smi(), miss_);
      return value;
    }
    const Label is_data = new_label();
    branch(details, Condition::ShareNoBits, Details{.attributes = Attributes::Accessor}.to_smi(), is_data);
    call_accessor_at(value, I6_OFFSET(AccessorPair, getter), routines_.call_getter);
    bind(is_data);
    return value;
  }

  void load() {
    move(result, locate());
    if (shape_.may_load_box()) {
      const Label done = new_label();
      jump_if_smi(result, done);
      load_from_box(number, result, done);
      box_double(result, number, miss_);
      bind(done);
    }
    return_to_caller();
  }

  void call_accessor(int32_t half, int32_t routine) { call_accessor_at(locate(), half, routine); }

  void call_accessor_at(Address pair, int32_t half, int32_t routine) {
    move(result, pair);
    move(result, field(result, half));
    branch(result, Condition::Equal, Value::undefined(), miss_);
    jump_to_code(routine);
  }

  // Of the box in `result`.
  void write_box() {
    if (shape_.representation == Representation::Float64) {
      store_double(field(result, I6_OFFSET(MutableDouble, value)), number);
      return;
    }
    double_to_int32(scratch, number);
    move(field(result, I6_OFFSET(MutableInteger, value)), scratch);
  }

  // Leaves in `result` what goes into the field. For a field that has a box, it writes that and returns.
  void prepare_value(const Address* existing) {
    move(result, stored);
    if (shape_.representation == Representation::Smi) jump_if_not_smi(stored, miss_);
    if (excludes_smis(shape_.representation)) jump_if_smi(stored, miss_);
    if (!is_boxed(shape_.representation)) return;
    const bool is_integer = shape_.representation == Representation::Int32;
    const Label done = new_label();
    const Label needs_box = new_label();
    jump_if_smi(stored, done);
    load_number(number, stored, miss_);
    if (is_integer) double_to_exact_int32(result, number, miss_);
    if (existing != nullptr) {
      move(result, *existing);
      jump_if_smi(result, needs_box);
      write_box();
      return_to_caller();
    }
    bind(needs_box);
    allocate(result, is_integer ? statics::integer_box_size : statics::number_size, miss_);
    move(map_field(result), is_integer ? MutableInteger::own_map : MutableDouble::own_map);
    write_box();
    bind(done);
  }

  void store() {
    const Address place = locate();
    if (shape_.location == Location::Cell) {
      branch(weak_field(temporary, I6_OFFSET(PropertyCell, state_word)), Condition::NotEqual,
             Value::smi(static_cast<int>(PropertyCell::State::Mutable)), miss_);
    }
    if (shape_.location <= Location::OutOfObject) {
      prepare_value(&place);
    } else {
      move(result, stored);
    }
    store_with_barrier(place, result);
    return_to_caller();
  }

  void add_field() {
    const Address target = case_field(I6_OFFSET(AccessCase, target));
    move(temporary, target);
    branch(temporary, Condition::Equal, Value::cleared(), miss_);
    branch(weak_field(temporary, I6_OFFSET(Map, flags)), Condition::ShareBits, int32_t{Map::IsDeprecated},
           miss_);
    if (shape_.representation == Representation::Instance) {
      jump_if_smi(stored, miss_);
      move(result, map_field(stored));
      apply(Arithmetic::Or, result, Value::weak_bit);
      branch(result, Condition::NotEqual, weak_field(temporary, I6_OFFSET(Map, value_class)), miss_);
    }
    if (shape_.location == Location::OutOfObject) {
      // Both sides are twice a byte offset.
      move(temporary, field(receiver, I6_OFFSET(JSObject, properties)));
      shift(Shift::Left, temporary, field(temporary, I6_OFFSET(Sized, length_word)), 2);
      add(temporary, Value::smi(items));
      branch(temporary, Condition::BelowOrEqual, case_data, miss_);
    }
    prepare_value(nullptr);
    store_with_barrier(locate(), result);
    move(temporary, target);
    subtract(temporary, Value::weak_bit);
    move(map_field(receiver), temporary);
    record_write(map_field(receiver));
    return_to_caller();
  }

  // Elements. The key is a Smi that is not negative.

  Address bound() const {
    return shape_.is_array ? field(receiver, I6_OFFSET(JSArray, length_value))
                           : field(temporary, I6_OFFSET(Sized, length_word));
  }

  Address element() {
    load_address(temporary,
                 {temporary, 0, key, static_cast<uint8_t>(holds_doubles(shape_.elements_kind) ? 2 : 1)},
                 Width::Word);
    return field(temporary, items);
  }

  void load_element() {
    move(temporary, field(receiver, I6_OFFSET(JSObject, elements)));
    branch(key, Condition::AboveOrEqual, bound(), missing_);
    const Address place = element();
    if (holds_doubles(shape_.elements_kind)) {
      branch(place + word_size, Condition::Equal, static_cast<uint32_t>(DoubleArray::hole_bits >> 32),
             missing_);
      load_double(number, place);
      box_double(result, number, miss_);
    } else {
      move(result, place);
      if (is_holey(shape_.elements_kind)) branch(result, Condition::Equal, Value::hole(), missing_);
    }
    return_to_caller();
  }

  void has_element() {
    const Label is_absent = new_label();
    move(temporary, field(receiver, I6_OFFSET(JSObject, elements)));
    branch(key, Condition::AboveOrEqual, bound(), is_absent);
    const Address place = element();
    if (holds_doubles(shape_.elements_kind)) {
      branch(place + word_size, Condition::Equal, static_cast<uint32_t>(DoubleArray::hole_bits >> 32),
             is_absent);
    } else {
      branch(place, Condition::Equal, Value::hole(), is_absent);
    }
    give(Value::boolean(true));
    bind(is_absent);
    give(Value::boolean(false));
  }

  void store_element() {
    const ElementsKind kind = shape_.elements_kind;
    const Label is_beyond = new_label();
    branch(case_field(I6_OFFSET(AccessCase, target)), Condition::NotEqual, 0, miss_);
    if (holds_smis(kind)) jump_if_not_smi(stored, miss_);
    if (holds_doubles(kind)) {
      load_number(number, stored, miss_);
      canonicalize_nan(number);
    }
    move(temporary, field(receiver, I6_OFFSET(JSObject, elements)));
    const bool can_append = shape_.allows_missing && shape_.is_array;
    branch(key, Condition::AboveOrEqual, bound(), can_append ? is_beyond : miss_);
    const Label has_room = here();
    if (holds_doubles(kind)) {
      store_double(element(), number);
    } else {
      store_with_barrier(element(), stored);
    }
    give(stored);
    if (!can_append) return;
    bind(is_beyond);
    if (!is_holey(kind)) branch(key, Condition::NotEqual, bound(), miss_);
    branch(key, Condition::AboveOrEqual, field(temporary, I6_OFFSET(Sized, length_word)), miss_);
    load_address(result, {key, static_cast<int32_t>(Value::smi(1).bits())}, Width::Word);
    move(bound(), result);
    jump(has_room);
  }

  Address typed_element() {
    const Address length = field(receiver, I6_OFFSET(JSTypedArray, fast_length));
    untag_smi(temporary, key);
    if (shape_.allows_missing) branch(length, Condition::Equal, 0, miss_);
    branch(temporary, Condition::AboveOrEqual, length, missing_);
    move_pointer(access_case, field(receiver, I6_OFFSET(JSTypedArray, data)));
    return {access_case, 0, temporary,
            static_cast<uint8_t>(std::countr_zero(element_size(shape_.elements_kind)))};
  }

  void load_typed_element() {
    const ElementsKind kind = shape_.elements_kind;
    const Address place = typed_element();
    if (kind == ElementsKind::Float32 || kind == ElementsKind::Float64) {
      if (kind == ElementsKind::Float32) {
        load_float32(number, place);
      } else {
        load_double(number, place);
      }
      box_double(result, number, miss_);
    } else {
      load_typed_integer(temporary, place, kind);
      box_integer(result, temporary, kind == ElementsKind::Uint32 ? Signedness::Unsigned : Signedness::Signed,
                  miss_);
    }
    return_to_caller();
  }

  void store_typed_element() {
    const ElementsKind kind = shape_.elements_kind;
    if (kind == ElementsKind::Float32 || kind == ElementsKind::Float64) {
      load_number(number, stored, miss_);
      if (kind == ElementsKind::Float32) {
        store_float32(typed_element(), number);
      } else {
        store_double(typed_element(), number);
      }
    } else {
      const Label has_integer = new_label();
      untag_smi(result, stored);
      jump_if_smi(stored, has_integer);
      load_number(number, stored, miss_);
      if (kind == ElementsKind::Uint8Clamped) {
        jump(miss_);
      } else {
        truncate_double(result, number, miss_);
      }
      bind(has_integer);
      if (kind == ElementsKind::Uint8Clamped) clamp_to_byte(result, result);
      move(typed_element(), result, static_cast<Width>(element_size(kind) * 8));
    }
    give(stored);
  }

  void load_string_element() {
    branch(key, Condition::AboveOrEqual, field(receiver, I6_OFFSET(String, length_word)), missing_);
    untag_smi(temporary, key);
    const Label is_wide = new_label();
    const Label has_unit = new_label();
    load_character(result, receiver, temporary, miss_, is_wide);
    jump(has_unit);
    bind(is_wide);
    load_wide_character(result);
    bind(has_unit);
    branch(result, Condition::Above, 0xff, miss_);
    multiply(result, result, statics::character_size);
    add(result, single_character(0));
    return_to_caller();
  }

  AccessShape shape_;
  const Routines& routines_;
  Label miss_;
  Label missing_;
};

}  // namespace

void attach_stub(Isolate& isolate, HeapObject* access_case) {
  auto* access = static_cast<AccessCase*>(access_case);
  const Value shape = access->shape_word;
  const auto hash_of = [&](const Code* code) { return hash_integer(isolate, code->data->bits()); };
  if (root(isolate, Root::Stubs).is_zero()) root(isolate, Root::Stubs) = WeakHashSet::create(isolate, 64);
  auto* stubs = root(isolate, Root::Stubs).as<WeakHashSet>(isolate);
  Code* stub = stubs->find<Code>(hash_integer(isolate, shape.bits()),
                                 [&](const Code* code) { return code->data.get() == shape; });
  if (stub == nullptr) {
    CodeSpace& space = *CodeSpace::of(isolate);
    StubGenerator generator(access->shape(), space.routines());
    generator.generate();
    const std::string name = space.wants_names() ? describe(access->shape()) : "";
    stub = space.install(generator.finish(), Code::Kind::Stub, name);
    if (stub == nullptr) return;
    stub->data = shape;
    root(isolate, Root::Stubs) = stubs->add(stub, hash_of);
    if (isolate.flags.print_code) space.print(stub, "cache stub: " + name);
  }
  access->stub = stub;
  access->entry = Value::from_bits(stub->start);
}

}  // namespace i6::internal

// Property keys, and what is stored about a property.
#pragma once

#include <algorithm>

#include "objects/string.h"

namespace i6::internal {

// An array index (below 2^32 - 1), or else a name: an interned string that spells no index, or a symbol.
class PropertyKey {
 public:
  static constexpr uint32_t max_index = 0xfffffffe;

  constexpr PropertyKey() = default;
  constexpr PropertyKey(StaticName name) : bits_(name.value.bits()), is_index_(false) {}
  PropertyKey(const Symbol* symbol) : bits_(Value(symbol).bits()), is_index_(false) {}

  static constexpr PropertyKey from_index(uint32_t index) {
    I6_ASSERT(index <= max_index);
    PropertyKey key;
    key.bits_ = index;
    return key;
  }
  static constexpr PropertyKey from_name(Value name) { return StaticName{name}; }
  I6_INLINE static PropertyKey from_interned(const String* string) {
    I6_ASSERT(string->is_interned());
    uint32_t index = 0;
    const bool is_index = (string->hash_or_twin->to_count() & String::index_bit) != 0 &&
                          parse_array_index(string->text(), index);
    return is_index ? from_index(index) : from_name(string);
  }
  // For a short text.
  static PropertyKey from_text(Heap& heap, Text text) {
    uint32_t index = 0;
    return parse_array_index(text, index) ? from_index(index) : from_name(String::intern(heap, text));
  }
  // For any integer up to 2^53, such as a position in an array-like object.
  I6_INLINE static PropertyKey from_integer(Heap& heap, uint64_t integer) {
    return integer <= max_index ? from_index(static_cast<uint32_t>(integer))
                                : from_text(heap, Text(std::to_string(integer)));
  }

  // The compact form, for lists of keys: a number for an index, or the name.
  Value to_compact(Heap& heap) const { return is_index_ ? make_integer(heap, bits_) : name(); }
  static PropertyKey from_compact(const Heap& heap, Value value) {
    return is_number(heap, value) ? from_index(static_cast<uint32_t>(number_value(heap, value)))
                                  : from_name(value);
  }
  // The key as a script sees it: a string or a symbol.
  Value to_value(Heap& heap) const;

  constexpr bool is_index() const { return is_index_; }
  constexpr uint32_t index() const {
    I6_ASSERT(is_index_);
    return bits_;
  }
  constexpr Value name() const {
    I6_ASSERT(!is_index_);
    return Value::from_bits(bits_);
  }
  bool is_symbol(const Heap& heap) const { return !is_index_ && name().is<Symbol>(heap); }
  bool is_hidden(const Heap& heap) const { return !is_index_ && is_hidden_symbol(heap, name()); }
  constexpr bool operator==(const PropertyKey&) const = default;

 private:
  uint32_t bits_ = 0;
  bool is_index_ = true;
};

enum class Attributes : uint8_t {
  None = 0,
  Writable = 1,
  Enumerable = 2,
  Configurable = 4,
  NonEnumerable = Writable | Configurable,  // What built-in methods have.
  All = Writable | Enumerable | Configurable,
  Accessor = 8,  // The value is an AccessorPair.
};

constexpr Attributes operator|(Attributes first, Attributes second) {
  return static_cast<Attributes>(static_cast<uint8_t>(first) | static_cast<uint8_t>(second));
}
constexpr Attributes without(Attributes all, Attributes some) {
  return static_cast<Attributes>(static_cast<uint8_t>(all) & ~static_cast<uint8_t>(some));
}
constexpr bool has(Attributes all, Attributes one) {
  return (static_cast<uint8_t>(all) & static_cast<uint8_t>(one)) != 0;
}

// What a field has held so far, in every object of its class.
enum class Representation : uint8_t {
  Smi,
  Int32,      // A Smi, or a MutableInteger that the field owns.
  Float64,    // A Smi, or a MutableDouble that the field owns.
  Instance,   // An object that had one certain map when it was stored: see FieldType.
  Reference,  // Never a Smi.
  Any,
};

constexpr bool is_numeric(Representation representation) { return representation <= Representation::Float64; }
constexpr bool is_boxed(Representation representation) {
  return representation == Representation::Int32 || representation == Representation::Float64;
}
constexpr bool excludes_smis(Representation representation) {
  return representation == Representation::Instance || representation == Representation::Reference;
}

// It is never Instance, which only some fields try for.
I6_INLINE Representation representation_of(const Heap& heap, Value value) {
  if (value.is_smi()) return Representation::Smi;
  const auto* number = value.try_as<HeapNumber>(heap);
  if (number == nullptr) return Representation::Reference;
  return is_int32(number->value) ? Representation::Int32 : Representation::Float64;
}

// A field that is never overwritten also remembers the class of its values. For as long as no object has left
// that map, optimized code needs no check of what it loads from the field.
struct FieldType {
  constexpr FieldType(Representation of_field, Value weak_map = {})
      : representation(of_field), value_class(weak_map) {}
  bool operator==(const FieldType&) const = default;

  Representation representation;
  Value value_class;  // Weak, for an Instance. Otherwise zero.
};

constexpr FieldType unite(FieldType first, FieldType second) {
  if (first == second) return first;
  if (is_numeric(first.representation) && is_numeric(second.representation))
    return std::max(first.representation, second.representation);
  if (excludes_smis(first.representation) && excludes_smis(second.representation))
    return Representation::Reference;
  return Representation::Any;
}

I6_INLINE bool fits(const Heap& heap, Value value, FieldType type) {
  const Representation representation = type.representation;
  if (value.is_smi()) return !excludes_smis(representation);
  if (representation >= Representation::Reference) return true;
  if (representation == Representation::Instance) return value.as<Cell>(heap)->map_word.weak() == type.value_class;
  return representation_of(heap, value) <= representation;
}

// Fits in a Smi.
struct Details {
  Attributes attributes : 4;
  Representation representation : 3;
  bool is_mutable : 1;  // A field that has been overwritten in some object.
  bool is_lazy : 1;     // A built-in's property, whose value still names an entry of a constant table.
  uint8_t spare_bits : 7;

  bool is_writable() const { return has(attributes, Attributes::Writable); }
  bool is_enumerable() const { return has(attributes, Attributes::Enumerable); }
  bool is_configurable() const { return has(attributes, Attributes::Configurable); }
  bool is_accessor() const { return has(attributes, Attributes::Accessor); }

  Value to_smi() const { return Value::smi(std::bit_cast<uint16_t>(*this)); }
  static Details from_smi(Value smi) { return std::bit_cast<Details>(static_cast<uint16_t>(smi.to_smi())); }
};
static_assert(sizeof(Details) == sizeof(uint16_t), "Take a new field out of `spare_bits`");
static_assert(Details{.attributes = Attributes::All | Attributes::Accessor}.attributes ==
              (Attributes::All | Attributes::Accessor));
static_assert(Details{.representation = Representation::Any}.representation == Representation::Any);

// Immutable. An absent half is undefined.
struct AccessorPair : CellOf<StaticMap::AccessorPair> {
  Field<Value> getter;
  Field<Value> setter;

  static AccessorPair* create(Heap& heap, Value getter, Value setter);
};

// A value with an address of its own, which caches and compiled code can refer to and depend on. It holds a
// property of a watched object (see Map), a global variable, or the validity of a prototype chain.
struct PropertyCell : CellOf<StaticMap::PropertyCell> {
  enum class State : uint8_t {
    Mutable,
    Uninitialized,  // Holds undefined or the hole, and will be constant after its first store.
    Constant,
    Pristine,  // Constant, and still the built-in that the realm started with.
    Invalid,   // The property is gone or the chain has changed. Holds the hole.
  };

  Field<Value> value;  // That of a mutable global variable may be a MutableBox.
  Field<Value> state_word;
  Field<Value> dependents;

  State state() const { return static_cast<State>(state_word->to_smi()); }
  bool is_valid() const { return state() != State::Invalid; }
  bool is_constant() const { return state() == State::Constant || state() == State::Pristine; }

  static PropertyCell* create(Heap& heap, Value value, State state);
  I6_INLINE Value read() const { return copy_if_box(heap(), value); }
  void write(Value new_value);
  void invalidate();
};

// A `dependents` field is a WeakList of the Code and the PropertyCells that rely on its owner staying as it
// is.
void add_dependent(Field<Value>& dependents, const HeapObject* dependent);
void invalidate_dependents(Field<Value>& dependents);

}  // namespace i6::internal

// What execution records for the caches and the optimizer.
//
// Operators keep a few Hint bits in the instruction itself. Everything else has a site: a few words in the
// function's feedback array, which all its closures share. Sites hold maps and functions weakly.
#pragma once

#include "bytecode/instructions.h"
#include "objects/function.h"

namespace i6::internal {

// What an operator has seen besides Smis. The Smi path records nothing.
enum Hint : uint8_t {
  SawInt32 = 1 << 0,
  SawDouble = 1 << 1,  // With SawOther, also a BigInt that is not small.
  SawOddball = 1 << 2,
  SawInternedString = 1 << 3,
  SawString = 1 << 4,
  SawObject = 1 << 5,
  SawOther = 1 << 6,    // A BigInt, a symbol, or a Smi together with something that is no number.
  GaveDouble = 1 << 7,  // The result was a number, but no int32.
};

static_assert(sizeof(Hint) == 1, "Every tier records hints by changing one byte of the instruction");

// For OpenIterator.
enum IteratorHint : uint8_t { OpenedArray = 1 << 0, OpenedOther = 1 << 1 };

enum class AccessKind : uint8_t { Get, GetMethod, Has, InstanceOf, Set, Define };
inline constexpr AccessKind last_access_kind = AccessKind::Define;

// What each kind of site holds once it has seen too much. A major collection finds the property sites in a
// feedback array by the first, so no other kind may hold that.
inline constexpr Value megamorphic = Value::oddball(Oddball::Megamorphic);
inline constexpr Value any_callee = Value::oddball(Oddball::AnyCallee);
inline constexpr Value any_source = Value::oddball(Oddball::AnySource);

// For every instruction that accesses a property. See ic/inline_cache.h.
struct PropertySite {
  // Fits in a Smi.
  struct State {
    AccessKind kind : 3;
    bool is_keyed : 1;
    bool is_strict : 1;
    bool saw_uncacheable : 1;     // Some access could only be done by the general algorithm.
    bool saw_many_names : 1;      // A keyed site.
    bool saw_more_than_data : 1;  // A load has met a getter, an element or an exotic object: see
                                  // ic/data_cache.h.
    uint8_t relapses : 3;         // How often a major collection let the site start over.
    uint8_t wait : 5;             // Major collections to go until it does so again.
    uint16_t spare_bits : 14;
    uint16_t beyond_smi : 2;  // Zero.
  };
  static constexpr uint8_t max_relapses = 5;

  // The one case that a tier checks inline, before it looks at `cases`. If the receiver has this weak map:
  //   GetNamed: the value is in the object, at the byte offset in `data`.
  //   SetNamed: the same, for storing a Smi. For storing a reference, the map is in `extra`.
  //   GetMethod: the value is in the weak PropertyCell `data`, while the cell `extra` is valid.
  //   GetKeyed: the receiver is an array whose elements are tagged.
  //   SetKeyed: the same, and they are not all Smis unless `data` is zero.
  Field<Value> map;
  Field<Value> data;
  Field<Value> cases;  // Zero, a list of AccessCases, or `megamorphic`.
  Field<Value> state_word;
  Field<Value> extra;  // Only for GetMethod and SetNamed.

  State state() const { return std::bit_cast<State>(state_word->to_count()); }
  void set_state(State state) { state_word = Value::smi(std::bit_cast<uint32_t>(state)); }
  void note_more_than_data() {
    State changed = state();
    changed.saw_more_than_data = true;
    set_state(changed);
  }
};

static_assert(sizeof(PropertySite::State) == sizeof(uint32_t), "Take a new field out of `spare_bits`");
static_assert(PropertySite::State{.kind = last_access_kind}.kind == last_access_kind);
static_assert(PropertySite::State{.relapses = PropertySite::max_relapses}.relapses ==
              PropertySite::max_relapses);
static_assert(PropertySite::State{.wait = (1U << PropertySite::max_relapses) - 1}.wait ==
              (1U << PropertySite::max_relapses) - 1);

// For Call and Construct.
struct CalleeSite {
  // Zero; the one callee, weakly; the SharedFunction of all callees, weakly; or `any_callee`.
  Field<Value> target;
  Field<Value> count;  // A Smi that may wrap.
};

struct GlobalSite {
  Field<Value> cell;  // A PropertyCell; `invalid_cell` at first.
};

// For CreateObject, the map of its objects. For CopyProperties, weakly, the one map of its sources while they
// are plain records; and otherwise `any_source`.
struct ObjectSite {
  Field<Value> map;
};

struct ArraySite {
  Field<Value> kind;    // The ElementsKind that arrays from here have ended up with.
  Field<Value> sample;  // Weakly, a recent one to learn that from.
  Field<Value> count;
  Field<Value> growth;  // A Smi: by how many the samples that got elements outnumber those that stayed empty.
};

struct IteratorSite {
  Field<Value> kinds;  // A Smi with a bit for each ElementsKind of array stepped through, and these:
  static constexpr int32_t saw_hole = 1 << 8;
  static constexpr int32_t saw_builtin = 1 << 9;  // Another one that may run script.
  static constexpr int32_t saw_other = 1 << 10;
  static constexpr int32_t saw_generator = 1 << 11;
  // The iterators whose steps run no script, and so cannot be observed.
  static constexpr int32_t saw_string = 1 << 12;
  static constexpr int32_t saw_set = 1 << 13;
  static constexpr int32_t saw_map_column = 1 << 14;  // Its keys, or its values.
  static constexpr int32_t saw_map_entries = 1 << 15;
  static constexpr int32_t saw_array_entries = 1 << 16;  // Without holes.
  static constexpr int32_t unobservable_values = saw_string | saw_set | saw_map_column;
  static constexpr int32_t unobservable_pairs = saw_map_entries | saw_array_entries;
};
static_assert(IteratorSite::saw_hole > 1 << static_cast<int>(ElementsKind::Dictionary),
              "The kinds that an array can have lie below the flags");
static_assert(Value::fits_smi(IteratorSite::saw_array_entries), "The highest flag must fit");

template <typename Site>
I6_INLINE Site& site_at(const FixedArray* feedback, int32_t index) {
  I6_ASSERT(index >= 0 && static_cast<uint32_t>(index) < feedback->length());
  return feedback->at_byte<Site>(FixedArray::header_size + (static_cast<size_t>(index) * word_size));
}

// The number of words that an instruction's site takes.
uint32_t site_size(Opcode opcode);

// Gives finished bytecode its feedback array, of `word_count` words.
Completion<void> attach_feedback(Bytecode* bytecode, uint32_t word_count);

}  // namespace i6::internal

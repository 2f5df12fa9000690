// Strings and symbols: the two kinds of name.
//
// A string is Latin-1 or UTF-16, and flat (it holds its characters), a slice of a flat one, or a rope (two
// strings, joined only when the characters are needed). Property keys are interned, so they compare by
// identity.
#pragma once

#include <string>
#include <string_view>

#include "base/text/text.h"
#include "objects/arrays.h"
#include "objects/without_throwing.h"

namespace i6::internal {

struct String : Sized {
  static constexpr uint32_t max_length = (1U << 29) - 24;
  // Shorter parts are copied: a slice would be as large, and slower to read.
  static constexpr uint32_t min_slice_length = 13;
  // A string of this length is a regular cell in either encoding, so making one does not fail.
  static constexpr uint32_t max_small_length = 4000;
  // Set in the hash of a string that spells an array index.
  static constexpr uint32_t index_bit = 1U << 29;

  // Zero, the hash as a Smi, or the interned string with the same characters.
  Field<Value> hash_or_twin;

  static bool matches(const HeapObject* cell) { return cell->has_map_up_to(StaticMap::RopeUtf16); }

  bool is_latin1() const {
    return ((map_word.bits() ^ static_map(StaticMap::FlatLatin1).bits()) & word_size) == 0;
  }
  bool is_interned() const { return has_map_up_to(StaticMap::InternedUtf16); }
  bool is_flat() const { return has_map_up_to(StaticMap::FlatUtf16); }
  bool is_rope() const { return !has_map_up_to(StaticMap::SliceUtf16); }

  // The characters of a string that is not a rope. They stay in place while the Text is on the stack.
  Text text() const;
  // The characters of any string. A rope becomes a slice of their copy.
  I6_INLINE Completion<Text> flatten() {
    if (I6_UNLIKELY(is_rope())) TRY(flatten_rope());
    return text();
  }
  // For where nothing may throw. Returns false if there is no memory for the copy.
  I6_INLINE bool try_flatten() {
    if (I6_LIKELY(!flatten().threw())) return true;
    root(heap(), Root::Exception) = Value::hole();
    return false;
  }

  // For messages: a longer string than this is cut short, and ends in "...". It allocates nothing in the
  // heap.
  std::string to_utf8(uint32_t max_shown = 1U << 20) const;

  // For a string that is not a rope.
  I6_INLINE uint32_t hash() { return is_interned() ? hash_or_twin->to_count() : compute_hash(); }
  String* substring(uint32_t begin, uint32_t end);
  // Interning makes a copy, so `intern` is for a string that is short or is known to have been interned.
  I6_INLINE String* intern() {
    return has_interned_form() ? interned_form() : intern_slowly(Sizing::Bounded).value();
  }
  I6_INLINE Completion<String*> try_intern() {
    if (has_interned_form()) return interned_form();
    return intern_slowly(Sizing::ByScript);
  }
  // For where nothing may throw. Null if there is no memory for the copy.
  I6_INLINE String* intern_or_null() {
    if (I6_LIKELY(length() <= max_small_length)) return intern();
    return without_throwing(heap(), [&] { return intern_slowly(Sizing::ByScript); });
  }

  I6_INLINE static bool equals(String* first, String* second) {
    if (first == second) return true;
    if (first->length_word != second->length_word || (first->is_interned() && second->is_interned()))
      return false;
    return have_same_characters(first, second);
  }

  // For a literal, or another text that is known to be short.
  static String* create(Heap& heap, Text text);
  static String* intern(Heap& heap, Text text);
  // For a text of any length.
  static Completion<String*> try_create(Heap& heap, Text text);
  static Completion<String*> try_intern(Heap& heap, Text text);
  static String* from_unit(Heap& heap, char16_t unit);
  // Bytes that are not UTF-8 become U+FFFD.
  static Completion<String*> from_utf8(Heap& heap, std::string_view bytes);
  static Completion<String*> concat(Heap& heap, String* left, String* right);
  static Completion<String*> concat(Heap& heap, String* first, String* second, String* third);

  // A flat string whose characters the caller writes, as uint8_t or char16_t.
  template <typename Unit>
  static Completion<String*> allocate(Heap& heap, size_t length, Generation generation = Generation::Young);
  template <typename Unit>
  Unit* units() const {
    I6_ASSERT(is_flat() && is_latin1() == (sizeof(Unit) == 1));
    return &at_byte<Unit>(sizeof(String));
  }

 private:
  Completion<void> flatten_rope();
  uint32_t compute_hash();
  bool has_interned_form() const { return is_interned() || hash_or_twin->is_reference(); }
  String* interned_form() { return is_interned() ? this : hash_or_twin->as<String>(heap()); }
  Completion<String*> intern_slowly(Sizing sizing);
  static bool have_same_characters(String* first, String* second);
};

static_assert(Value::fits_smi(String::max_length) && Value::fits_smi((String::index_bit * 2) - 1));
static_assert(statics::map_size % (2 * word_size) == word_size,
              "`is_latin1` tests the bit in which neighbouring maps differ");

struct Rope : String {
  Field<String> left;
  Field<String> right;
};

struct Slice : String {
  Field<String> parent;  // Flat.
  Field<Value> start;
};

static_assert(sizeof(Rope) == sizeof(Slice), "A rope becomes a slice in place");

I6_INLINE Text String::text() const {
  I6_ASSERT(!is_rope());
  const String* flat = this;
  uint32_t start = 0;
  if (!is_flat()) {
    const auto* slice = static_cast<const Slice*>(this);
    flat = slice->parent.operator->();
    start = slice->start->to_count();
  }
  return is_latin1() ? Text(flat->units<uint8_t>() + start, length())
                     : Text(flat->units<char16_t>() + start, length());
}

uint32_t hash_text(const Heap& heap, Text text);
// Whether `text` is the canonical spelling of an integer below 2^32 - 1.
bool parse_array_index(Text text, uint32_t& index);

struct Symbol : CellOf<StaticMap::Symbol> {
  enum class Kind : uint8_t {
    Plain,
    Registered,    // Made by Symbol.for.
    Hidden,        // A key for the engine's own data: an own property that is neither listed nor trapped.
    PrivateName,   // #x: hidden, and an error to use where it is absent.
    PrivateBrand,  // The same, for the private methods of a class. It is described by the class's name.
  };

  Field<Value> kind_word;
  Field<Value> hash_word;  // Where an interned string has its hash.
  Field<Value> description;

  Kind kind() const { return static_cast<Kind>(kind_word->to_smi()); }
  bool is_hidden() const { return kind() >= Kind::Hidden; }
  bool is_private() const { return kind() >= Kind::PrivateName; }

  static Symbol* create(Heap& heap, Value description, Kind kind = Kind::Plain);
};

static_assert(offsetof(Symbol, hash_word) == offsetof(String, hash_or_twin));

// Whether it is an interned string or a symbol, and so equal only to itself.
inline bool is_unique_name(const Heap& heap, Value value) {
  return value.is<Symbol>(heap) || (value.is<String>(heap) && value.as<String>(heap)->is_interned());
}

I6_INLINE uint32_t hash_of_name(const Heap& heap, Value name) {
  I6_ASSERT(is_unique_name(heap, name));
  return name.as<String>(heap)->hash_or_twin->to_count();
}

inline bool is_hidden_symbol(const Heap& heap, Value name) {
  return name.is<Symbol>(heap) && name.as<Symbol>(heap)->is_hidden();
}

}  // namespace i6::internal

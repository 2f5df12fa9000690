#include "objects/string.h"

#include <algorithm>

#include "base/system/sanitizers.h"
#include "base/unicode/unicode.h"
#include "heap/forbidding_scopes.h"
#include "objects/long_work.h"
#include "objects/map.h"
#include "objects/string_pieces.h"

namespace i6::internal {
namespace {

Thrown fail_too_long(Heap& heap) {
  heap.hooks.allocation_failed(heap, AllocationFailure::StringTooLong);
  return {};
}

template <typename Unit>
I6_INLINE String* allocate_flat(Heap& heap, size_t length, Generation generation, Sizing sizing) {
  constexpr Layout layout{
      .fixed_size = sizeof(String), .tagged_end = sizeof(String), .item_size = sizeof(Unit)};
  return heap.allocate_items<String>(
      static_map(sizeof(Unit) == 1 ? StaticMap::FlatLatin1 : StaticMap::FlatUtf16), layout, length,
      generation, sizing);
}

// No rope is this short. Copying so few characters costs less than a link that is flattened later.
constexpr uint32_t max_joined_length = 48;

template <typename Unit, typename... Parts>
I6_INLINE String* join_as(Heap& heap, const Parts*... parts) {
  String* joined = allocate_flat<Unit>(heap, (parts->length() + ...), Generation::Young, Sizing::Bounded);
  Unit* end = joined->units<Unit>();
  ((end = copy_text(parts->text(), end)), ...);
  return joined;
}

// Moves as much as the longest piece could need, so that no branch depends on its length. Some of that is
// read from whatever follows the piece.
I6_INLINE uint8_t* copy_with_excess(const String* piece, uint8_t* to) {
  uint8_t bytes[max_joined_length];
  std::memcpy(bytes, piece->text().data(), sizeof(bytes));
  std::memcpy(to, bytes, sizeof(bytes));
  return to + piece->length();
}

template <typename... Parts>
I6_INLINE String* join_short(Heap& heap, const Parts*... parts) {
  I6_ASSERT((parts->length() + ...) <= max_joined_length);
  constexpr uint32_t room = sizeof(String) + (2 * max_joined_length);
  if (I6_LIKELY((parts->is_latin1() && ...) && heap.end - heap.top >= room && !address_sanitizer::is_on)) {
    String* joined =
        allocate_flat<uint8_t>(heap, (parts->length() + ...), Generation::Young, Sizing::Bounded);
    uint8_t* end = joined->units<uint8_t>();
    ((end = copy_with_excess(parts, end)), ...);
    std::memset(end, 0, max_joined_length);  // What is not allocated yet must be zero.
    return joined;
  }
  return (parts->is_latin1() && ...) ? join_as<uint8_t>(heap, parts...) : join_as<char16_t>(heap, parts...);
}

I6_INLINE String* link(Heap& heap, const String* left, const String* right) {
  I6_ASSERT(left->length() + right->length() > max_joined_length);
  I6_ASSERT(left->length() + right->length() <= String::max_length);
  const bool is_latin1 = left->is_latin1() && right->is_latin1();
  auto* rope = heap.allocate<Rope>(static_map(is_latin1 ? StaticMap::RopeLatin1 : StaticMap::RopeUtf16));
  rope->length_word = Value::smi(left->length() + right->length());
  rope->left.initialize(left);
  rope->right.initialize(right);
  return rope;
}

I6_INLINE String* create_slice(Heap& heap, const String* parent, uint32_t start, uint32_t length) {
  auto* slice =
      heap.allocate<Slice>(static_map(parent->is_latin1() ? StaticMap::SliceLatin1 : StaticMap::SliceUtf16));
  slice->length_word = Value::smi(length);
  slice->parent.initialize(parent);
  slice->start.initialize(Value::smi(start));
  return slice;
}

// A rope that is appended to again and again comes to end in a slice of an append buffer: a flat Latin-1
// string with room to spare, which no script ever holds. Where others have their hash, it says how much of it
// is in use, and only a slice that ends there may grow. A rope then has a link for each buffer rather than
// for each piece, so there are far fewer to copy, to mark and to flatten.
constexpr uint32_t first_buffer_length = 192;
constexpr uint32_t max_buffer_length = 3072;
constexpr uint32_t max_buffered_piece = 128;
static_assert(max_buffered_piece <= first_buffer_length && max_buffer_length <= String::max_small_length);

// No hash is negative.
constexpr Value in_use_up_to(uint32_t end) { return Value::smi(-int64_t{end}); }

// Returns the slice of all that is in use.
template <typename... Parts>
I6_INLINE String* append_to_buffer(Heap& heap, String* buffer, uint32_t used, const Parts*... parts) {
  uint8_t* end = buffer->units<uint8_t>() + used;
  ((end = copy_text(parts->text(), end)), ...);
  const uint32_t length = (used + ... + parts->length());
  buffer->hash_or_twin.initialize(in_use_up_to(length));
  return create_slice(heap, buffer, 0, length);
}

template <typename... Parts>
I6_NOINLINE String* link_new_buffer(Heap& heap, const String* string, uint32_t capacity,
                                    const Parts*... parts) {
  String* buffer = allocate_flat<uint8_t>(heap, capacity, Generation::Young, Sizing::Bounded);
  return link(heap, string, append_to_buffer(heap, buffer, 0, parts...));
}

// The buffer that the string ends in, if it may grow there.
I6_INLINE String* buffer_to_extend(const String* last) {
  if (!last->has_map(StaticMap::SliceLatin1)) return nullptr;
  String* parent = static_cast<const Slice*>(last)->parent.operator->();
  return parent->hash_or_twin.get() == in_use_up_to(last->length()) ? parent : nullptr;
}

// Whether it has got at least two links by appending short pieces.
I6_INLINE bool is_growing_steadily(const Rope* rope) {
  return rope->right->length() <= max_joined_length && rope->left->is_rope() &&
         static_cast<const Rope*>(rope->left.operator->())->right->length() <= max_joined_length;
}

// Appends without adding a link for each piece. Null if that does not apply.
template <typename... Parts>
I6_INLINE String* extend_last_link(Heap& heap, const String* string, const Parts*... parts) {
  if (!string->is_rope()) return nullptr;
  const auto* rope = static_cast<const Rope*>(string);
  const String* left = rope->left.operator->();
  const String* last = rope->right.operator->();
  const uint32_t added = (parts->length() + ...);
  if (last->length() + added <= max_joined_length && buffer_to_extend(last) == nullptr)
    return link(heap, left, join_short(heap, last, parts...));
  if (added > max_buffered_piece || !((parts->is_latin1() && !parts->is_rope()) && ...)) return nullptr;
  if (String* buffer = buffer_to_extend(last)) {
    if (last->length() + added <= buffer->length())
      return link(heap, left, append_to_buffer(heap, buffer, last->length(), parts...));
    // Another string with the same start is not to get a larger buffer too.
    buffer->hash_or_twin.initialize(Value());
    return link_new_buffer(heap, rope, std::min(2 * buffer->length(), max_buffer_length), parts...);
  }
  return is_growing_steadily(rope) ? link_new_buffer(heap, rope, first_buffer_length, parts...) : nullptr;
}

I6_INLINE String* create_latin1(Heap& heap, Text text) {
  if (text.length() < 2)
    return (text.empty() ? names::empty.value : single_character(static_cast<uint8_t>(text[0])))
        .as<String>(heap);
  String* string = allocate_flat<uint8_t>(heap, text.length(), Generation::Young, Sizing::Bounded);
  copy_text(text, string->units<uint8_t>());
  return string;
}

static_assert(sizeof(String) + (String::max_small_length * sizeof(char16_t)) <= Heap::max_regular_size);

template <typename Unit>
Completion<String*> long_copy(Heap& heap, Text text) {
  String* string = TRY(String::allocate<Unit>(heap, text.length()));
  TRY(in_chunks(heap, text.length(), [&](size_t begin, size_t end) {
    text.slice(begin, end).copy_to(string->units<Unit>() + begin);
  }));
  return string;
}

// Writes a chunk at a time. The recursion is as shallow as that of `write_characters`.
template <typename Unit>
Completion<void> write_long_string(const String* string, Unit* destination) {
  while (string->is_rope() && string->length() > chunk_length) {
    const String* left = static_cast<const Rope*>(string)->left.operator->();
    const String* right = static_cast<const Rope*>(string)->right.operator->();
    const bool is_left_shorter = left->length() < right->length();
    TRY(is_left_shorter ? write_long_string(left, destination)
                        : write_long_string(right, destination + left->length()));
    if (is_left_shorter) destination += left->length();
    string = is_left_shorter ? right : left;
  }
  TRY(check_stop(string->heap()));
  if (string->length() <= chunk_length) {
    write_characters(string, destination);
    return {};
  }
  return in_chunks(string->heap(), string->length(), [&](size_t begin, size_t end) {
    string->text().slice(begin, end).copy_to(destination + begin);
  });
}

template <typename Unit>
Completion<String*> flat_copy(const String* rope) {
  // Operators flatten, and a function may have any number of those without a poll between them.
  constexpr uint32_t trivial_length = 256;
  if (rope->length() > trivial_length) TRY(check_stop(rope->heap()));
  String* flat = TRY(String::allocate<Unit>(rope->heap(), rope->length()));
  if (I6_LIKELY(rope->length() <= 16 * chunk_length)) {
    write_characters(rope, flat->units<Unit>());
  } else {
    TRY(write_long_string(rope, flat->units<Unit>()));
  }
  return flat;
}

}  // namespace

template <typename Unit>
Completion<String*> String::allocate(Heap& heap, size_t length, Generation generation) {
  if (length > max_length) return fail_too_long(heap);
  String* string = allocate_flat<Unit>(heap, length, generation, Sizing::ByScript);
  if (string == nullptr) return Thrown{};
  return string;
}
template Completion<String*> String::allocate<uint8_t>(Heap&, size_t, Generation);
template Completion<String*> String::allocate<char16_t>(Heap&, size_t, Generation);

String* String::create(Heap& heap, Text text) {
  if (text.is_latin1() || text.fits_latin1()) return create_latin1(heap, text);
  String* string = allocate_flat<char16_t>(heap, text.length(), Generation::Young, Sizing::Bounded);
  text.copy_to(string->units<char16_t>());
  return string;
}

Completion<String*> String::try_create(Heap& heap, Text text) {
  if (I6_LIKELY(text.length() <= max_small_length)) return create(heap, text);
  return text.fits_latin1() ? long_copy<uint8_t>(heap, text) : long_copy<char16_t>(heap, text);
}

String* String::from_unit(Heap& heap, char16_t unit) {
  return unit <= 0xff ? single_character(static_cast<uint8_t>(unit)).as<String>(heap)
                      : create(heap, Text(&unit, 1));
}

Completion<String*> String::concat(Heap& heap, String* left, String* right) {
  if (left->length() == 0) return right;
  if (right->length() == 0) return left;
  const uint32_t length = left->length() + right->length();
  if (length <= max_joined_length) return join_short(heap, left, right);
  if (length > max_length) return fail_too_long(heap);
  String* extended = extend_last_link(heap, left, right);
  return extended != nullptr ? extended : link(heap, left, right);
}

Completion<String*> String::concat(Heap& heap, String* first, String* second, String* third) {
  const uint32_t tail = second->length() + third->length();
  if (tail > max_joined_length || tail < 2 || first->length() + tail > max_length)
    return concat(heap, TRY(concat(heap, first, second)), third);
  if (first->length() + tail <= max_joined_length) return join_short(heap, first, second, third);
  String* extended = extend_last_link(heap, first, second, third);
  return extended != nullptr ? extended : link(heap, first, join_short(heap, second, third));
}

Completion<void> String::flatten_rope() {
  I6_ASSERT(is_rope());
  String* flat = TRY(is_latin1() ? flat_copy<uint8_t>(this) : flat_copy<char16_t>(this));
  map_word = static_map(is_latin1() ? StaticMap::SliceLatin1 : StaticMap::SliceUtf16);
  static_cast<Slice*>(this)->parent = flat;
  static_cast<Slice*>(this)->start = Value::smi(0);
  return {};
}

String* String::substring(uint32_t begin, uint32_t end) {
  I6_ASSERT(begin <= end && end <= length() && !is_rope());
  if (end - begin == length()) return this;
  if (end - begin < min_slice_length) {
    return is_latin1() ? create_latin1(heap(), text().slice(begin, end))
                       : create(heap(), text().slice(begin, end));
  }
  if (is_flat()) return create_slice(heap(), this, begin, end - begin);
  const auto* outer = static_cast<const Slice*>(this);
  return create_slice(heap(), outer->parent.operator->(), begin + outer->start->to_count(), end - begin);
}

bool String::have_same_characters(String* first, String* second) {
  if (first->try_flatten() && second->try_flatten()) return first->text() == second->text();
  // Equality cannot fail, so without a flat copy it takes the slow way. A script that is about to end is not
  // kept waiting for that: its long strings count as different.
  constexpr uint32_t trivial_length = 1024;
  for (uint32_t index = 0; index < first->length(); ++index) {
    if (character_at(first, index) != character_at(second, index)) return false;
    if (first->length() > trivial_length && first->heap().poll.is_stopping()) return false;
  }
  return true;
}

std::string String::to_utf8(uint32_t max_shown) const {
  const NoCollectionScope no_collection(heap());
  const uint32_t shown = std::min(length(), max_shown);
  const char* ending = shown < length() ? "..." : "";
  if (!is_rope()) return text().slice(0, shown).to_utf8() + ending;
  std::u16string units(shown, 0);
  uint32_t written = 0;
  const String* rest = this;
  while (rest->is_rope()) {
    const auto* rope = static_cast<const Rope*>(rest);
    rest = rope->left;
    if (rest->length() > shown - written) continue;
    write_characters(rest, units.data() + written);
    written += rest->length();
    rest = rope->right;
  }
  rest->text().slice(0, shown - written).copy_to(units.data() + written);
  return Text(std::u16string_view(units)).to_utf8() + ending;
}

Symbol* Symbol::create(Heap& heap, Value description, Kind kind) {
  I6_ASSERT(description.is_undefined() || description.is<String>(heap));
  auto* symbol = heap.allocate<Symbol>(own_map, sizeof(Symbol), Generation::Old);
  symbol->kind_word = Value::smi(static_cast<int>(kind));
  symbol->hash_word = Value::smi(next_identity_hash(heap));
  symbol->description = description;
  return symbol;
}

}  // namespace i6::internal

#include "objects/string.h"

#include <algorithm>

#include "base/unicode.h"
#include "objects/map.h"
#include "objects/string_builder.h"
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

template <typename Unit>
String* join_short(Heap& heap, const String* left, const String* right) {
  String* joined =
      allocate_flat<Unit>(heap, left->length() + right->length(), Generation::Young, Sizing::Proportional);
  copy_text(right->text(), copy_text(left->text(), joined->units<Unit>()));
  return joined;
}

I6_INLINE String* create_latin1(Heap& heap, Text text) {
  if (text.length() < 2)
    return (text.empty() ? names::empty.value : single_character(static_cast<uint8_t>(text[0])))
        .as<String>(heap);
  String* string = allocate_flat<uint8_t>(heap, text.length(), Generation::Young, Sizing::Proportional);
  copy_text(text, string->units<uint8_t>());
  return string;
}

template <typename Unit>
Completion<String*> flat_copy(const String* rope) {
  String* flat = TRY(String::allocate<Unit>(rope->heap(), rope->length()));
  write_characters(rope, flat->units<Unit>());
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
  String* string = allocate_flat<char16_t>(heap, text.length(), Generation::Young, Sizing::Proportional);
  text.copy_to(string->units<char16_t>());
  return string;
}

String* String::from_unit(Heap& heap, char16_t unit) {
  return unit <= 0xff ? single_character(static_cast<uint8_t>(unit)).as<String>(heap)
                      : create(heap, Text(&unit, 1));
}

Completion<String*> String::from_utf8(Heap& heap, std::string_view bytes) {
  if (!is_ascii(bytes)) {
    StringBuilder builder(heap);
    builder.append(std::u16string_view(decode_utf8(bytes).units));
    return builder.finish();
  }
  if (bytes.size() < 2) return create(heap, bytes);
  String* string = TRY(allocate<uint8_t>(heap, bytes.size()));
  std::memcpy(string->units<uint8_t>(), bytes.data(), bytes.size());
  return string;
}

Completion<String*> String::concat(Heap& heap, String* left, String* right) {
  if (left->length() == 0) return right;
  if (right->length() == 0) return left;
  const uint32_t length = left->length() + right->length();
  const bool is_latin1 = left->is_latin1() && right->is_latin1();
  if (length < min_indirect_length)
    return is_latin1 ? join_short<uint8_t>(heap, left, right) : join_short<char16_t>(heap, left, right);
  if (length > max_length) return fail_too_long(heap);
  auto* rope = heap.allocate<Rope>(static_map(is_latin1 ? StaticMap::RopeLatin1 : StaticMap::RopeUtf16));
  rope->length_word = Value::smi(length);
  rope->left.initialize(left);
  rope->right.initialize(right);
  return rope;
}

Completion<void> String::flatten_rope() {
  String* flat = TRY(is_latin1() ? flat_copy<uint8_t>(this) : flat_copy<char16_t>(this));
  map_word = static_map(is_latin1() ? StaticMap::SliceLatin1 : StaticMap::SliceUtf16);
  static_cast<Slice*>(this)->parent = flat;
  static_cast<Slice*>(this)->start = Value::smi(0);
  return {};
}

String* String::substring(uint32_t begin, uint32_t end) {
  I6_ASSERT(begin <= end && end <= length() && !is_rope());
  if (end - begin == length()) return this;
  if (end - begin < min_indirect_length) {
    return is_latin1() ? create_latin1(heap(), text().slice(begin, end))
                       : create(heap(), text().slice(begin, end));
  }
  auto* slice =
      heap().allocate<Slice>(static_map(is_latin1() ? StaticMap::SliceLatin1 : StaticMap::SliceUtf16));
  const auto* outer = static_cast<const Slice*>(this);
  slice->length_word = Value::smi(end - begin);
  slice->parent.initialize(is_flat() ? Value(this) : outer->parent.value());
  slice->start.initialize(Value::smi(is_flat() ? begin : begin + outer->start->to_count()));
  return slice;
}

bool String::have_same_characters(String* first, String* second) {
  if (first->try_flatten() && second->try_flatten()) return first->text() == second->text();
  // Equality cannot fail, so without room for a flat copy it takes the slow way.

  for (uint32_t index = 0; index < first->length() && !first->heap().poll.must_stop(); ++index) {
    if (character_at(first, index) != character_at(second, index)) return false;
  }
  return true;
}

std::string String::to_utf8() const {
  if (!is_rope()) return text().to_utf8();
  std::u16string units(length(), 0);
  write_characters(this, units.data());
  return Text(std::u16string_view(units)).to_utf8();
}

Symbol* Symbol::create(Heap& heap, Value description, Kind kind) {
  auto* symbol = heap.allocate<Symbol>(own_map, sizeof(Symbol), Generation::Old);
  symbol->kind_word = Value::smi(static_cast<int>(kind));
  symbol->hash_word = Value::smi(next_identity_hash(heap));
  symbol->description = description;
  return symbol;
}

}  // namespace i6::internal

#include "builtins/intl/long_collation.h"

#include <algorithm>

#include "base/unicode/unicode.h"
#include "runtime/errors/errors.h"

namespace i6::internal::intl {
namespace {

// Gives ICU a long text one code unit at a time, so that there is no copy, and ends it early for an
// interrupt.
struct TextIterator : UCharIterator {
  // ICU skips the first `same` units, which the other text has too. Both iterators share `has_thrown`.
  TextIterator(Isolate& running, Text units, int32_t same, bool& has_thrown)
      : UCharIterator{}, isolate(running), text(units), same_length(same), threw(has_thrown) {
    Status status;
    normalizer = api().unorm2_getNFDInstance(status);
    length = limit = static_cast<int32_t>(text.length());
    getIndex = [](UCharIterator* self, UCharIteratorOrigin origin) { return position_of(self, origin); };
    move = [](UCharIterator* self, int32_t delta, UCharIteratorOrigin origin) {
      return self->index = std::clamp(position_of(self, origin) + delta, 0, self->limit);
    };
    hasNext = [](UCharIterator* self) -> UBool { return static_cast<UBool>(self->index < self->limit); };
    hasPrevious = [](UCharIterator* self) -> UBool { return static_cast<UBool>(self->index > 0); };
    current = [](UCharIterator* self) {
      return self->index < self->limit ? unit_at(self, self->index) : U_SENTINEL;
    };
    next = [](UCharIterator* self) { return static_cast<TextIterator*>(self)->advance(); };
    previous = [](UCharIterator* self) {
      return self->index > 0 ? unit_at(self, --self->index) : U_SENTINEL;
    };
  }

  UChar32 advance() {
    threw = threw || (index < limit && check_limits().threw());
    if (threw) limit = index;
    return index < limit ? text[index++] : U_SENTINEL;
  }

  Completion<void> check_limits() {
    constexpr int32_t check_interval = 1 << 14;
    // For each of the two texts, ICU keeps the weights of what it has passed, in an array that doubles.
    constexpr size_t bytes_per_unit = 64;
    const char32_t point = code_point_at(text, index);
    if (!is_trail_surrogate(point) &&
        api().unorm2_hasBoundaryBefore(normalizer, static_cast<UChar32>(point)) != 0)
      last_starter = index;
    if (index - last_starter > icu::max_marks)
      return throw_range_error(isolate, "Cannot collate more than {} combining marks in a row",
                               icu::max_marks);
    if (index % check_interval == 0)
      TRY(require_room(isolate, std::max(index - same_length, 0) * bytes_per_unit));
    return isolate.check_stack();
  }

  static int32_t position_of(const UCharIterator* self, UCharIteratorOrigin origin) {
    if (origin == UITER_CURRENT) return self->index;
    return origin == UITER_LIMIT || origin == UITER_LENGTH ? self->limit : 0;
  }
  static UChar32 unit_at(UCharIterator* self, int32_t position) {
    return static_cast<TextIterator*>(self)->text[position];
  }

  Isolate& isolate;
  Text text;
  int32_t same_length;
  bool& threw;
  const UNormalizer2* normalizer;
  int32_t last_starter = 0;
};

}  // namespace

Completion<int> collate_long_texts(Isolate& isolate, const UCollator* collator, Text first, Text second) {
  Status status;
  const auto same_length = first.visit([&](auto left) {
    return second.visit([&](auto right) { return std::ranges::mismatch(left, right).in1 - left.begin(); });
  });
  bool threw = false;
  TextIterator left(isolate, first, static_cast<int32_t>(same_length), threw);
  TextIterator right(isolate, second, static_cast<int32_t>(same_length), threw);
  const int order = api().ucol_strcollIter(collator, &left, &right, status);
  if (threw) return Thrown{};
  TRY(status.check(isolate));
  return order;
}

}  // namespace i6::internal::intl

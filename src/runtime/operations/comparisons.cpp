// Equality and order.
#include "runtime/numbers/bigint.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {
namespace {

Ordering reversed(Ordering ordering) {
  if (ordering == Ordering::Less) return Ordering::Greater;
  return ordering == Ordering::Greater ? Ordering::Less : ordering;
}

Completion<Ordering> compare_bigint_with_primitive(Isolate& isolate, const BigInt* first, Value second) {
  if (const auto* bigint = second.try_as<BigInt>(isolate)) return compare_bigints(first, bigint);
  if (auto* string = second.try_as<String>(isolate)) {
    const BigInt* parsed = TRY(parse_bigint(isolate, TRY(string->flatten())));
    return parsed == nullptr ? Ordering::Unordered : compare_bigints(first, parsed);
  }
  return compare_bigint_with_number(first, TRY(to_number(isolate, second)));
}

// At most one is a string.
Completion<Ordering> compare_numerically(Isolate& isolate, Value first, Value second) {
  if (const auto* bigint = first.try_as<BigInt>(isolate))
    return compare_bigint_with_primitive(isolate, bigint, second);
  if (const auto* bigint = second.try_as<BigInt>(isolate))
    return reversed(TRY(compare_bigint_with_primitive(isolate, bigint, first)));
  const double left = TRY(to_number(isolate, first));
  return compare_numbers(left, TRY(to_number(isolate, second)));
}

}  // namespace

bool cells_are_strictly_equal(const Heap& heap, Value first, Value second) {
  auto* left = first.as<HeapObject>(heap);
  auto* right = second.as<HeapObject>(heap);
  if (String::matches(left))
    return String::matches(right) && String::equals(static_cast<String*>(left), static_cast<String*>(right));
  if (left->map_word != right->map_word) return false;
  if (HeapNumber::matches(left)) return number_value(heap, first) == number_value(heap, second);
  if (BigInt::matches(left))
    return compare_bigints(static_cast<BigInt*>(left), static_cast<BigInt*>(right)) == Ordering::Equal;
  return first == second;
}

bool same_value(const Heap& heap, Value first, Value second) {
  if (!first.is<HeapNumber>(heap) || !second.is<HeapNumber>(heap)) {
    return first == second ||
           (first.is_reference() && second.is_reference() && cells_are_strictly_equal(heap, first, second));
  }
  const double left = number_value(heap, first);
  const double right = number_value(heap, second);
  return left == right || (std::isnan(left) && std::isnan(right));
}

bool same_value_zero(const Heap& heap, Value first, Value second) {
  return same_value(heap, first, second) || is_strictly_equal(heap, first, second);
}

Completion<bool> is_loosely_equal(Isolate& isolate, Value first, Value second) {
  const bool first_is_object = first.is<JSObject>(isolate);
  const bool second_is_object = second.is<JSObject>(isolate);
  if (first_is_object && second_is_object) return first == second;
  if (first.is_nullish() || second.is_nullish()) return first.is_loosely_null() && second.is_loosely_null();
  if (first_is_object) return is_loosely_equal(isolate, TRY(to_primitive(isolate, first)), second);
  if (second_is_object) return is_loosely_equal(isolate, first, TRY(to_primitive(isolate, second)));
  if (first.is<Symbol>(isolate) || second.is<Symbol>(isolate)) return first == second;
  if (first.is<String>(isolate) && second.is<String>(isolate))
    return cells_are_strictly_equal(isolate, first, second);
  return TRY(compare_numerically(isolate, first, second)) == Ordering::Equal;
}

Completion<Ordering> compare(Isolate& isolate, Value first, Value second) {
  const Value left = TRY(to_primitive(isolate, first, PreferredType::Number));
  const Value right = TRY(to_primitive(isolate, second, PreferredType::Number));
  if (!left.is<String>(isolate) || !right.is<String>(isolate))
    return compare_numerically(isolate, left, right);
  const Text left_text = TRY(left.as<String>(isolate)->flatten());
  return compare_numbers(left_text.compare(TRY(right.as<String>(isolate)->flatten())), 0);
}

}  // namespace i6::internal

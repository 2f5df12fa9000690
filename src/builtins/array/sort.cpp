// sort and toSorted.
#include "builtins/array/sort.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <vector>

#include "builtins/array/array_like.h"
#include "builtins/array/methods.h"

namespace i6::internal {
namespace {

// How to learn from a comparator whether `a` is less than `b`.
enum class Question : uint8_t {
  IsLess,     // comparator(a, b) < 0
  IsGreater,  // comparator(b, a) > 0
};

template <Question Asked>
class ComparatorOrder final : public SortOrder {
 public:
  ComparatorOrder(Isolate& isolate, const FixedArray* values, JSCallable* comparator)
      : isolate_(isolate), values_(values), comparator_(comparator) {}

  Completion<bool> is_less(uint32_t first, uint32_t second) override {
    if constexpr (Asked == Question::IsGreater) std::swap(first, second);
    const Value values[] = {Value::undefined(), values_->get(first), values_->get(second)};
    const Value result = TRY(invoke_callable(isolate_, comparator_, values, 2));
    return result.is_smi() ? says_yes(result.to_smi()) : says_yes(TRY(to_number(isolate_, result)));
  }

 private:
  static bool says_yes(auto answer) { return Asked == Question::IsLess ? answer < 0 : answer > 0; }

  Isolate& isolate_;
  const FixedArray* values_;
  JSCallable* comparator_;
};

// A number whose order is that of the Smi's decimal spelling: the sign, the digits padded with zeros, and
// then how many digits there are.
uint64_t spelling_key(int32_t number) {
  constexpr uint64_t ten_digits = 1'000'000'000;
  constexpr int count_bits = 4;
  constexpr uint64_t positive_bit = uint64_t{1} << 63;
  auto digits = static_cast<uint64_t>(std::abs(number));
  uint64_t count = 10;
  for (; digits != 0 && digits < ten_digits; digits *= 10) --count;
  return (number < 0 ? 0 : positive_bit) | (digits << count_bits) | count;
}

// The first units of a string as a number, so that strings whose numbers differ are in the same order. A
// unit that is not below 0xff ends the number, since the next ones might contradict it.
uint64_t prefix_key(Text text) {
  uint64_t key = 0;
  for (uint32_t index = 0; index < std::min<uint32_t>(text.length(), sizeof(key)); ++index) {
    key |= uint64_t{std::min<char32_t>(text[index], max_latin1)} << (CHAR_BIT * (sizeof(key) - 1 - index));
    if (text[index] >= max_latin1) break;
  }
  return key;
}

// For strings that are not ropes.
class FlatStringOrder final : public SortOrder {
 public:
  FlatStringOrder(Isolate& isolate, const FixedArray* strings, const uint64_t* prefixes)
      : isolate_(isolate), strings_(strings), prefixes_(prefixes) {}

  Completion<bool> is_less(uint32_t first, uint32_t second) override {
    TRY(check_stop(isolate_));
    if (prefixes_[first] != prefixes_[second]) return prefixes_[first] < prefixes_[second];
    return text_at(first).compare(text_at(second)) < 0;
  }

 private:
  Text text_at(uint32_t index) const { return strings_->get(index).as<String>(isolate_)->text(); }

  Isolate& isolate_;
  const FixedArray* strings_;
  const uint64_t* prefixes_;
};

class StringOrder final : public SortOrder {
 public:
  StringOrder(Isolate& isolate, const FixedArray* keys) : isolate_(isolate), keys_(keys) {}

  Completion<bool> is_less(uint32_t first, uint32_t second) override {
    TRY(isolate_.check_stack());
    const String* left = TRY(to_flat_string(isolate_, keys_->get(first)));
    const String* right = TRY(to_flat_string(isolate_, keys_->get(second)));
    return left->text().compare(right->text()) < 0;
  }

 private:
  Isolate& isolate_;
  const FixedArray* keys_;
};

class SmiSpellingOrder final : public SortOrder {
 public:
  SmiSpellingOrder(Isolate& isolate, const uint64_t* keys) : isolate_(isolate), keys_(keys) {}

  Completion<bool> is_less(uint32_t first, uint32_t second) override {
    TRY(isolate_.check_stack());
    return keys_[first] < keys_[second];
  }

 private:
  Isolate& isolate_;
  const uint64_t* keys_;
};

// Numbers are converted once. Converting an object runs script, so that happens at each comparison.
Completion<FixedArray*> string_keys(Isolate& isolate, const FixedArray* values, uint32_t count) {
  FixedArray* keys = TRY(FixedArray::try_create(isolate, count));
  for (uint32_t index = 0; index < count; ++index) {
    TRY(check_stop(isolate));
    const Value value = values->get(index);
    keys->set(index, is_number(isolate, value) ? TRY(to_string(isolate, value)) : value);
  }
  return keys;
}

Completion<void> sort_strings(Isolate& isolate, std::span<uint32_t> positions, const FixedArray* strings,
                              SortAlgorithm algorithm) {
  ScratchArray<uint64_t> room(isolate);
  uint64_t* prefixes = TRY(room.allocate(positions.size()));
  for (size_t index = 0; index < positions.size(); ++index) {
    TRY(check_stop(isolate));
    prefixes[index] = prefix_key(TRY(strings->get(index).as<String>(isolate)->flatten()));
  }
  FlatStringOrder order(isolate, strings, prefixes);
  return merge_sort(positions, order, algorithm);
}

Completion<void> sort_positions(Isolate& isolate, std::span<uint32_t> positions, const FixedArray* values,
                                Value comparator, SortAlgorithm algorithm) {
  const auto count = static_cast<uint32_t>(positions.size());
  if (algorithm == SortAlgorithm::TopDown) {
    ComparatorOrder<Question::IsGreater> order(isolate, values, comparator.as<JSCallable>(isolate));
    return merge_sort(positions, order, algorithm);
  }
  if (!comparator.is_undefined()) {
    ComparatorOrder<Question::IsLess> order(isolate, values, comparator.as<JSCallable>(isolate));
    return merge_sort(positions, order, algorithm);
  }
  if (std::all_of(values->data(), values->data() + count, [](Value value) { return value.is_smi(); })) {
    ScratchArray<uint64_t> room(isolate);
    uint64_t* keys = TRY(room.allocate(count));
    TRY(in_chunks(isolate, count, [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index)
        keys[index] = spelling_key(values->get(index).to_smi());
    }));
    SmiSpellingOrder order(isolate, keys);
    return merge_sort(positions, order, algorithm);
  }
  const FixedArray* keys = TRY(string_keys(isolate, values, count));
  if (count > 1 && std::ranges::all_of(keys->values(), [&](Value key) { return key.is<String>(isolate); }))
    return sort_strings(isolate, positions, keys, algorithm);
  StringOrder order(isolate, keys);
  return merge_sort(positions, order, algorithm);
}

enum class Holes : uint8_t { Skip, ReadThrough };

struct SortedElements {
  FixedArray* values = nullptr;
  uint64_t undefined_count = 0;  // These come last, and no comparator sees them.

  uint64_t size() const { return values->length() + undefined_count; }
  Value operator[](uint64_t index) const {
    return index < values->length() ? values->get(index) : Value::undefined();
  }
};

// SortIndexedProperties
Completion<SortedElements> sort_elements(Isolate& isolate, Subject subject, Value comparator, Holes holes,
                                         SortAlgorithm algorithm) {
  JSArray* list = create_array(isolate, ElementsKind::Packed);
  if (const JSArray* array = as_fast_array(subject.object, subject.length))
    TRY(list->reserve_elements(array->fast_length()));
  uint64_t undefined_count = 0;
  const auto add = [&](uint64_t /*index*/, Value value) -> Completion<void> {
    TRY(isolate.check_stack());
    if (!value.is_undefined()) return list->push(value);
    ++undefined_count;
    return {};
  };
  if (holes == Holes::Skip) {
    TRY(for_each_present(isolate, subject.object, 0, subject.length, add));
  } else {
    for (uint64_t index = 0; index < subject.length; ++index)
      TRY(add(index, TRY(get_index(isolate, subject.object, index))));
  }
  return SortedElements{
      TRY(sort_values(isolate, list->tagged_elements(), list->fast_length(), comparator, algorithm)),
      undefined_count};
}

Completion<void> delete_elements(Isolate& isolate, JSObject* object, uint64_t begin, uint64_t end) {
  if (ValueList indexes(isolate); TRY(list_sparse_indexes(object, begin, end, indexes))) {
    for (const Value index : indexes)
      TRY(delete_property(isolate, object, PropertyKey::from_compact(isolate, index)));
    return {};
  }
  for (uint64_t index = begin; index < end; ++index)
    TRY(set_or_delete(isolate, object, index, Value::hole()));
  return {};
}

// The comparator may have put anything in the array, so its kind need not suit the values any more.
Completion<void> write_back_fast(JSArray* array, const SortedElements& sorted) {
  ElementsKind kind = kind_with(array->heap(), array->elements_kind(), sorted.values->values());
  if (sorted.undefined_count != 0) kind = unite(kind, ElementsKind::Packed);
  if (sorted.size() < array->fast_length()) kind = to_holey(kind);
  TRY(array->try_change_elements_kind(kind));
  for (uint32_t index = 0; index < array->fast_length(); ++index)
    store_fast_element(array, index, index < sorted.size() ? sorted[index] : Value::hole());
  return {};
}

}  // namespace

Completion<void> check_comparator(Isolate& isolate, Value comparator) {
  if (comparator.is_undefined() || is_callable(isolate, comparator)) return {};
  return throw_type_error(isolate, "The comparison function must be either a function or undefined: {}",
                          comparator);
}

Completion<FixedArray*> sort_values(Isolate& isolate, const FixedArray* values, uint32_t count,
                                    Value comparator, SortAlgorithm algorithm) {
  ScratchArray<uint32_t> room(isolate);
  uint32_t* positions = TRY(room.allocate(size_t{count} + (count / 2)));
  TRY(in_chunks(isolate, count,
                [&](size_t begin, size_t end) { std::iota(positions + begin, positions + end, begin); }));
  TRY(sort_positions(isolate, {positions, count}, values, comparator, algorithm));
  FixedArray* sorted = TRY(FixedArray::try_create(isolate, count));
  TRY(in_chunks(isolate, count, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) sorted->set(index, values->get(positions[index]));
  }));
  return sorted;
}

Completion<Value> array_sort(Isolate& isolate, const Arguments& arguments) {
  TRY(check_comparator(isolate, arguments[0]));
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const SortedElements sorted =
      TRY(sort_elements(isolate, subject, arguments[0], Holes::Skip, SortAlgorithm::InsertionOrTimSort));
  if (JSArray* array = as_fast_array(subject.object, subject.length)) {
    TRY(write_back_fast(array, sorted));
    return array;
  }
  for (uint64_t index = 0; index < sorted.size(); ++index)
    TRY(set_or_delete(isolate, subject.object, index, sorted[index]));
  TRY(delete_elements(isolate, subject.object, sorted.size(), subject.length));
  return subject.object;
}

Completion<Value> array_to_sorted(Isolate& isolate, const Arguments& arguments) {
  TRY(check_comparator(isolate, arguments[0]));
  const Subject subject = TRY(open_array_like(isolate, arguments));
  JSArray* result = TRY(create_array_for_appending(isolate, subject.length));
  const SortedElements sorted =
      TRY(sort_elements(isolate, subject, arguments[0], Holes::ReadThrough, SortAlgorithm::TimSort));
  for (uint64_t index = 0; index < sorted.size(); ++index) TRY(result->push(sorted[index]));
  return result;
}

}  // namespace i6::internal

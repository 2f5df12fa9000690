#include "builtins/array/merge_sort.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace i6::internal {
namespace {

using Item = uint32_t;

// InsertionOrTimSort looks for no run among fewer items than this.
constexpr ptrdiff_t min_length_with_runs = 8;
constexpr ptrdiff_t max_insertion_length = 63;
// So many wins in a row make galloping worth while.
constexpr ptrdiff_t min_gallop_wins = 7;
// The waiting runs shorten at least as fast as Fibonacci numbers do.
constexpr size_t max_waiting_runs = 48;

// Between 32 and 64, such that the number of runs is a power of two or just below one.
ptrdiff_t min_run_length(ptrdiff_t length) {
  ptrdiff_t remainder = 0;
  for (; length > max_insertion_length; length /= 2) remainder |= length % 2;
  return length + remainder;
}

class TimSort {
 public:
  TimSort(std::span<Item> items, SortOrder& order)
      : items_(items.data()), length_(std::ssize(items)), order_(order) {}

  Completion<void> sort_by_insertion() { return insert(items_, 1, length_); }

  Completion<void> sort() {
    const ptrdiff_t min_length = min_run_length(length_);
    for (ptrdiff_t start = 0; start < length_;) {
      const ptrdiff_t natural = TRY(find_run(items_ + start, length_ - start));
      const Run run{start, std::max(natural, std::min(min_length, length_ - start))};
      TRY(insert(items_ + start, natural, run.length));
      runs_[run_count_++] = run;
      TRY(collapse());
      start += run.length;
    }
    while (run_count_ > 1) TRY(merge_latest());
    return {};
  }

 private:
  struct Run {
    ptrdiff_t start;
    ptrdiff_t length;
  };

  // Where a key goes among the items that equal it.
  enum class Ties : uint8_t { KeyFirst, KeyLast };

  // The length of the run that starts here. A strictly descending one is reversed.
  Completion<ptrdiff_t> find_run(Item* first, ptrdiff_t available) {
    if (available == 1) return 1;
    const bool is_descending = TRY(order_.is_less(first[1], first[0]));
    ptrdiff_t length = 2;
    while (length < available && TRY(order_.is_less(first[length], first[length - 1])) == is_descending)
      ++length;
    if (is_descending) std::reverse(first, first + length);
    return length;
  }

  Completion<void> insert(Item* first, ptrdiff_t sorted, ptrdiff_t length) {
    for (; sorted < length; ++sorted) {
      const Item item = first[sorted];
      const ptrdiff_t place = TRY(bisect(item, first, 0, sorted, Ties::KeyLast));
      std::copy_backward(first + place, first + sorted, first + sorted + 1);
      first[place] = item;
    }
    return {};
  }

  I6_INLINE Completion<bool> precedes(Item item, Item key, Ties ties) {
    return ties == Ties::KeyFirst ? order_.is_less(item, key) : !TRY(order_.is_less(key, item));
  }

  I6_INLINE Completion<ptrdiff_t> bisect(Item key, const Item* run, ptrdiff_t low, ptrdiff_t high,
                                         Ties ties) {
    while (low < high) {
      const ptrdiff_t middle = low + ((high - low) / 2);
      if (TRY(precedes(run[middle], key, ties))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  // The key's place in the run, found by doubling steps away from `hint` and then bisecting.
  Completion<ptrdiff_t> gallop(Item key, const Item* run, ptrdiff_t length, ptrdiff_t hint, Ties ties) {
    const bool lies_after = TRY(precedes(run[hint], key, ties));
    const ptrdiff_t limit = lies_after ? length - hint : hint + 1;
    ptrdiff_t passed = 0;
    ptrdiff_t step = 1;
    while (step < limit &&
           TRY(precedes(run[lies_after ? hint + step : hint - step], key, ties)) == lies_after) {
      passed = step;
      step = (step * 2) + 1;
    }
    step = std::min(step, limit);
    return lies_after ? bisect(key, run, hint + passed + 1, hint + step, ties)
                      : bisect(key, run, hint - step + 1, hint - passed, ties);
  }

  // Merges until each waiting run is longer than the next two together, which keeps merges balanced.
  Completion<void> collapse() {
    const auto is_too_short = [&](size_t depth) {
      if (depth > run_count_) return false;
      const Run* run = &runs_[run_count_ - depth];
      return run[0].length <= run[1].length + (depth > 2 ? run[2].length : 0);
    };
    while (is_too_short(2) || is_too_short(3) || is_too_short(4)) TRY(merge_latest());
    return {};
  }

  // Merges the second last run with the shorter of its neighbours.
  Completion<void> merge_latest() {
    const bool favours_earlier =
        run_count_ > 2 && runs_[run_count_ - 3].length < runs_[run_count_ - 1].length;
    return merge_at(run_count_ - (favours_earlier ? 3 : 2));
  }

  Completion<void> merge_at(size_t index) {
    Item* left = items_ + runs_[index].start;
    Item* right = items_ + runs_[index + 1].start;
    Item* end = right + runs_[index + 1].length;
    runs_[index].length = end - left;
    if (index + 3 == run_count_) runs_[index + 1] = runs_[index + 2];
    --run_count_;

    // The start of the left run and the end of the right one may be in place already.
    left += TRY(gallop(*right, left, right - left, 0, Ties::KeyLast));
    if (left == right) return {};
    end = right + TRY(gallop(right[-1], right, end - right, end - right - 1, Ties::KeyFirst));
    if (end == right) return {};

    // The shorter run is set aside, and the merge fills the room that it leaves.
    Item* spare = items_ + length_;
    if (right - left <= end - right) {
      std::copy(left, right, spare);
      return merge(Merge<Item*>{left, spare, right - left, right, end - right});
    }

    using Backward = std::reverse_iterator<Item*>;
    return merge(Merge<Backward>{Backward(end), Backward(std::copy(right, end, spare)), end - right,
                                 Backward(right), right - left});
  }

  // A merge from either end. The run that stayed has the first item of the result, and the one set aside the
  // last.
  template <typename Iterator>
  struct Merge {
    static constexpr bool is_forward = std::is_pointer_v<Iterator>;

    Iterator output;
    Iterator aside;
    ptrdiff_t aside_count;
    Iterator stayed;
    ptrdiff_t stayed_count;

    bool is_decided() const { return aside_count <= 1 || stayed_count == 0; }
    I6_INLINE void take_aside(ptrdiff_t count) { take(aside, aside_count, count); }
    I6_INLINE void take_stayed(ptrdiff_t count) { take(stayed, stayed_count, count); }
    I6_INLINE void take(Iterator& run, ptrdiff_t& remaining, ptrdiff_t count) {
      remaining -= count;
      while (count-- > 0) *output++ = *run++;
    }
  };

  template <typename Iterator>
  Completion<void> merge(Merge<Iterator> state) {
    state.take_stayed(1);
    while (!state.is_decided()) {
      TRY(merge_by_steps(state));
      if (!state.is_decided()) TRY(merge_by_galloping(state));
    }
    state.take_stayed(state.stayed_count);
    state.take_aside(state.aside_count);
    return {};
  }

  template <typename Iterator>
  Completion<void> merge_by_steps(Merge<Iterator>& state) {
    ptrdiff_t aside_wins = 0;
    ptrdiff_t stayed_wins = 0;
    while (!state.is_decided() && aside_wins + stayed_wins < gallop_threshold_) {
      if (TRY(state.is_forward ? order_.is_less(*state.stayed, *state.aside)
                               : order_.is_less(*state.aside, *state.stayed))) {
        state.take_stayed(1);
        ++stayed_wins;
        aside_wins = 0;
      } else {
        state.take_aside(1);
        ++aside_wins;
        stayed_wins = 0;
      }
    }
    return {};
  }

  // Each turn gallops in the left run and then in the right one, whichever of them was set aside.
  template <typename Iterator>
  Completion<void> merge_by_galloping(Merge<Iterator>& state) {
    constexpr bool is_forward = Merge<Iterator>::is_forward;
    const auto take_winners = [&](Iterator& run, ptrdiff_t& count, Iterator& other, ptrdiff_t& other_count,
                                  Ties ties) -> Completion<ptrdiff_t> {
      const ptrdiff_t wins = is_forward
                                 ? TRY(gallop(*other, &run[0], count, 0, ties))
                                 : count - TRY(gallop(*other, &run[count - 1], count, count - 1, ties));
      state.take(run, count, wins);
      if (!state.is_decided()) state.take(other, other_count, 1);
      return wins;
    };
    Iterator& left = is_forward ? state.aside : state.stayed;
    Iterator& right = is_forward ? state.stayed : state.aside;
    ptrdiff_t& left_count = is_forward ? state.aside_count : state.stayed_count;
    ptrdiff_t& right_count = is_forward ? state.stayed_count : state.aside_count;

    ++gallop_threshold_;
    for (ptrdiff_t wins = min_gallop_wins; wins >= min_gallop_wins;) {
      gallop_threshold_ = std::max<ptrdiff_t>(gallop_threshold_ - 1, 1);
      wins = TRY(take_winners(left, left_count, right, right_count, Ties::KeyLast));
      if (state.is_decided()) return {};
      wins = std::max(wins, TRY(take_winners(right, right_count, left, left_count, Ties::KeyFirst)));
      if (state.is_decided()) return {};
    }
    ++gallop_threshold_;
    return {};
  }

  Item* items_;
  ptrdiff_t length_;
  SortOrder& order_;

  Run runs_[max_waiting_runs];
  size_t run_count_ = 0;
  ptrdiff_t gallop_threshold_ = min_gallop_wins;
};

Completion<void> sort_top_down(std::span<Item> items, Item* spare, SortOrder& order) {
  if (items.size() < 2) return {};
  const size_t middle = items.size() / 2;
  TRY(sort_top_down(items.first(middle), spare, order));
  TRY(sort_top_down(items.subspan(middle), spare, order));

  // The left half is set aside, and the merge fills the room that it leaves.
  const Item* left = spare;
  const Item* left_end = std::copy_n(items.data(), middle, spare);
  const Item* right = items.data() + middle;
  const Item* right_end = items.data() + items.size();
  Item* output = items.data();
  while (left != left_end && right != right_end) {
    const Item*& winner = TRY(order.is_less(*right, *left)) ? right : left;
    *output++ = *winner++;
  }
  std::copy(left, left_end, output);
  return {};
}

}  // namespace

Completion<void> merge_sort(std::span<uint32_t> positions, SortOrder& order, SortAlgorithm algorithm) {
  if (algorithm == SortAlgorithm::TopDown)
    return sort_top_down(positions, positions.data() + positions.size(), order);
  TimSort sorter(positions, order);
  if (algorithm == SortAlgorithm::InsertionOrTimSort && std::ssize(positions) < min_length_with_runs)
    return sorter.sort_by_insertion();
  return sorter.sort();
}

}  // namespace i6::internal

// Chooses what a search looks for: of the first few units of a match, those least common in ordinary text.
#include <algorithm>
#include <array>

#include "regexp/term.h"

namespace i6::internal::regexp {
namespace {

constexpr uint32_t max_window = 12;
constexpr int max_terms_visited = 500;
// Shares of the text's positions. A prefilter above the first is not worth testing; prefilters that together
// are below the second are worth setting up a vector loop for.
constexpr double useless_share = 0.9;
constexpr double selective_share = 0.15;

using Offsets = uint32_t;  // A bit for each distance from the start of the match.

void add_low_bytes(CodePointSet& bytes, CodePointRanges set) {
  for (const auto [first, last] : set) {
    if (last - first >= max_latin1) return bytes.add(0, max_latin1);
    const bool wraps = (first & max_latin1) > (last & max_latin1);
    bytes.add(first & max_latin1, wraps ? max_latin1 : last & max_latin1);
    if (wraps) bytes.add(0, last & max_latin1);
  }
}

// A rough share of the characters in prose, markup and source code.
constexpr double share_of(char32_t byte) {
  if (byte == ' ') return 0.14;
  if (byte >= 'a' && byte <= 'z') {
    return std::u32string_view(U"etaoinsr").find(byte) != std::u32string_view::npos ? 0.05 : 0.014;
  }
  if (byte == '\n' || (byte > ' ' && byte < 'A')) return 0.005;
  return byte > ' ' && byte < max_ascii ? 0.002 : 0.0002;
}

double share_of(CodePointRanges bytes) {
  static constexpr auto share_below = [] {
    std::array<double, max_latin1 + 2> sums{};
    for (char32_t byte = 0; byte <= max_latin1; ++byte) sums[byte + 1] = sums[byte] + share_of(byte);
    return sums;
  }();
  double share = 0;
  for (const auto [first, last] : bytes) share += share_below[last + 1] - share_below[first];
  return share;
}

// Collects the low bytes that a match can have at each offset in the window.
class Window {
 public:
  explicit Window(std::span<CodePointSet> bytes)
      : bytes_(bytes), size_(static_cast<uint32_t>(bytes.size())) {}

  // Given where `term` may start, returns where it may end.
  Offsets visit(const Term& term, Offsets starts) {
    starts &= (1U << size_) - 1;
    if (starts == 0 || term.max_length == 0) return starts;
    if (++visited_ > max_terms_visited) return give_up(starts);
    Offsets ends = 0;
    switch (term.kind) {
      case Term::Kind::Unit: return add(term.set, starts) << 1;
      case Term::Kind::Sequence:
      case Term::Kind::Capture:
        for (const Term* child : term.children) starts = visit(*child, starts);
        return starts;
      case Term::Kind::Alternation:
        for (const Term* child : term.children) ends |= visit(*child, starts);
        return ends;
      case Term::Kind::Repeat: return visit_repeat(term, starts);
      default: return give_up(starts);
    }
  }

 private:
  Offsets visit_repeat(const Term& term, Offsets starts) {
    Offsets ends = 0;
    // More iterations than the window is wide reach nothing new in it.
    for (uint32_t count = 0; count < std::min(term.max, size_); ++count) {
      if (count >= term.min) ends |= starts;
      starts = visit(term.body(), starts);
    }
    return ends | starts;
  }

  Offsets add(CodePointRanges set, Offsets offsets) {
    for (uint32_t offset = 0; offset < size_; ++offset) {
      if (((offsets >> offset) & 1) != 0) add_low_bytes(bytes_[offset], set);
    }
    return offsets;
  }

  // Allows anything from the first of `starts` on.
  Offsets give_up(Offsets starts) {
    constexpr CodePointRange all[] = {{0, max_latin1}};
    add(all, starts | -starts);
    return 0;
  }

  std::span<CodePointSet> bytes_;
  uint32_t size_;
  int visited_ = 0;
};

}  // namespace

std::vector<CodePointSet> choose_prefilters(const Term& root, Program& header) {
  const uint32_t size = std::min(root.min_length, max_window);
  std::vector<CodePointSet> sets(size);
  Window(sets).visit(root, 1);
  // The first unit is known well even where the window gave up, and lookaheads narrow it too.
  if (size > 0 && !root.starts_with[wide_unit_bit]) sets[0] = units_of(root.starts_with);

  std::vector<std::pair<double, uint32_t>> candidates;
  for (uint32_t offset = 0; offset < size; ++offset) {
    const double share = share_of(sets[offset].ranges());
    if (share < useless_share) candidates.emplace_back(share, offset);
  }
  std::ranges::sort(candidates);

  double combined_share = 1;
  header.prefilter_count = std::min<size_t>(candidates.size(), Program::max_prefilters);
  for (uint32_t i = 0; i < header.prefilter_count; ++i) {
    const auto [share, offset] = candidates[i];
    header.prefilters[i] = {.offset = offset, .set = offset};
    combined_share *= share;
  }
  header.prefilters_are_selective = combined_share < selective_share;
  return sets;
}

}  // namespace i6::internal::regexp

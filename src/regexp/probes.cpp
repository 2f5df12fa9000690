// Chooses what a search looks for: of the first few units of a match, those least common in ordinary text.
#include <algorithm>
#include <array>

#include "regexp/term.h"

namespace i6::internal::regexp {
namespace {

constexpr uint32_t max_window = 12;
constexpr int max_terms_visited = 500;
// Shares of the text's positions. A probe above the first is not worth testing; probes that together are
// below the second are worth setting up a vector loop for.
constexpr double useless_share = 0.9;
constexpr double selective_share = 0.15;

using Bytes = std::bitset<max_latin1 + 1>;
using Offsets = uint32_t;  // A bit for each distance from the start of the match.

Bytes low_bytes_of(CodePointRanges set) {
  Bytes bytes;
  for (const auto [first, last] : set) {
    if (last - first >= max_latin1) return bytes.set();
    for (char32_t unit = first; unit <= last; ++unit) bytes.set(unit & max_latin1);
  }
  return bytes;
}

// A rough share of the characters in prose, markup and source code.
double share_of(char32_t byte) {
  if (byte == ' ') return 0.14;
  if (byte >= 'a' && byte <= 'z') {
    return std::u32string_view(U"etaoinsr").find(byte) != std::u32string_view::npos ? 0.05 : 0.014;
  }
  if (byte == '\n' || (byte > ' ' && byte < 'A')) return 0.005;
  return byte > ' ' && byte < max_ascii ? 0.002 : 0.0002;
}

// Collects the low bytes that a match can have at each offset in the window.
class Window {
 public:
  explicit Window(uint32_t size) : size_(size) {}

  const Bytes& at(uint32_t offset) const { return bytes_[offset]; }

  // Given where `term` may start, returns where it may end.
  Offsets visit(const Term& term, Offsets starts) {
    starts &= (1U << size_) - 1;
    if (starts == 0 || term.max_length == 0) return starts;
    if (++visited_ > max_terms_visited) return give_up(starts);
    Offsets ends = 0;
    switch (term.kind) {
      case Term::Kind::Unit: return add(low_bytes_of(term.set), starts) << 1;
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

  Offsets add(const Bytes& bytes, Offsets offsets) {
    for (uint32_t offset = 0; offset < size_; ++offset) {
      if (((offsets >> offset) & 1) != 0) bytes_[offset] |= bytes;
    }
    return offsets;
  }

  // Allows anything from the first of `starts` on.
  Offsets give_up(Offsets starts) {
    add(Bytes().set(), starts | -starts);
    return 0;
  }

  uint32_t size_;
  int visited_ = 0;
  std::array<Bytes, max_window> bytes_;
};

}  // namespace

std::vector<CodePointSet> choose_probes(const Term& root, Program& header) {
  const uint32_t size = std::min(root.min_length, max_window);
  Window window(size);
  window.visit(root, 1);

  std::vector<CodePointSet> sets(size);
  std::vector<std::pair<double, uint32_t>> candidates;
  for (uint32_t offset = 0; offset < size; ++offset) {
    double share = 0;
    for (char32_t byte = 0; byte <= max_latin1; ++byte) {
      // The first unit is known well even where the window gave up, and lookaheads narrow it too.
      const bool is_ruled_out = offset == 0 && !root.starts_with[wide_unit_bit] && !root.starts_with[byte];
      if (!window.at(offset)[byte] || is_ruled_out) continue;
      sets[offset].add(byte);
      share += share_of(byte);
    }
    if (share < useless_share) candidates.emplace_back(share, offset);
  }
  std::ranges::sort(candidates);

  double combined_share = 1;
  header.probe_count = std::min<size_t>(candidates.size(), Program::max_probes);
  for (uint32_t i = 0; i < header.probe_count; ++i) {
    const auto [share, offset] = candidates[i];
    header.probes[i] = {.offset = offset, .set = offset};
    combined_share *= share;
  }
  header.probes_are_selective = combined_share < selective_share;
  return sets;
}

}  // namespace i6::internal::regexp

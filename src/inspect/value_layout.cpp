#include "inspect/value_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "inspect/value_text.h"

namespace i6::internal {
namespace {

constexpr std::string_view separator = ", ";

std::string joined(std::span<const std::string> parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : between).append(part);
  return text;
}

std::string line_break(size_t indentation) { return "\n" + std::string(indentation, ' '); }

// Aims at a block that looks square, characters being taller than wide. One if columns would not help.
size_t count_columns(std::span<const size_t> widths, size_t entry_count, size_t indentation,
                     const FormatOptions& options) {
  constexpr double character_height = 2.5;
  constexpr double columns_per_level = 4;
  constexpr double max_columns = 15;
  const size_t widest = *std::max_element(widths.begin(), widths.end());
  const auto cell = static_cast<double>(widest + separator.size());
  const auto total =
      static_cast<double>(std::accumulate(widths.begin(), widths.end(), widths.size() * separator.size()));
  const double room = options.break_length - static_cast<double>(indentation);
  const bool is_dominated_by_one = total / cell <= 5 && widest > 6;
  if (cell * 3 >= room || is_dominated_by_one) return 1;
  const double biased_cell =
      std::max(cell - 3 - std::sqrt(cell - (total / static_cast<double>(entry_count))), 1.0);
  const double square = std::round(
      std::sqrt(character_height * biased_cell * static_cast<double>(widths.size())) / biased_cell);
  return static_cast<size_t>(
      std::min({square, room / cell, options.compact.levels * columns_per_level, max_columns}));
}

// Rows of several short elements each. Empty if the entries are better left as they are.
std::vector<std::string> group_into_rows(const Listing& listing, size_t indentation,
                                         const FormatOptions& options) {
  constexpr size_t max_ungrouped_entries = 6;
  if (!listing.is_array || listing.entries.size() <= max_ungrouped_entries) return {};
  // Then the last entry usually says how many more there are, and gets a row of its own.
  const bool is_over_limit = static_cast<double>(listing.entries.size()) > options.max_array_length;
  const size_t count = listing.entries.size() - (is_over_limit ? 1 : 0);
  std::vector<size_t> widths(count);
  std::transform(listing.entries.begin(), listing.entries.begin() + std::ssize(widths), widths.begin(),
                 width_of);
  const size_t columns = count_columns(widths, listing.entries.size(), indentation, options);
  if (columns <= 1) return {};

  std::vector<size_t> column_widths(columns);
  for (size_t i = 0; i < count; ++i)
    column_widths[i % columns] = std::max(column_widths[i % columns], widths[i]);
  std::vector<std::string> rows;
  for (size_t i = 0; i < count; ++i) {
    if (i % columns == 0) rows.emplace_back();
    const std::string padding(column_widths[i % columns] - widths[i], ' ');
    const bool ends_row = (i + 1) % columns == 0 || i + 1 == count;
    rows.back().append(listing.is_numeric ? padding : "").append(listing.entries[i]);
    if (!ends_row) rows.back().append(separator).append(listing.is_numeric ? "" : padding);
  }
  if (is_over_limit) rows.push_back(listing.entries.back());
  return rows;
}

// `overhead` is the room for all but the entries.
bool fits_on_one_line(const Listing& listing, size_t overhead, const FormatOptions& options) {
  size_t length = overhead;
  for (const std::string& entry : listing.entries) {
    if (entry.find('\n') != std::string::npos) return false;
    length += length_of(entry);
  }
  return static_cast<double>(length) <= options.break_length && listing.base.find('\n') == std::string::npos;
}

std::string lay_out_as_legacy(const Listing& listing, size_t indentation, const FormatOptions& options) {
  const std::string head = listing.base.empty() ? listing.open : listing.open + " " + listing.base;
  if (fits_on_one_line(listing, listing.entries.size(), options))
    return fmt::format("{} {} {}", head, joined(listing.entries, separator), listing.close);
  // After a lone bracket, the first entry is already in line with the others.
  const std::string next_line = line_break(indentation + indentation_step);
  return fmt::format("{}{}{} {}", head, head.size() == 1 ? " " : next_line,
                     joined(listing.entries, "," + next_line), listing.close);
}

}  // namespace

std::string lay_out(const Listing& listing, size_t indentation, size_t nesting,
                    const FormatOptions& options) {
  if (options.compact.is_legacy) return lay_out_as_legacy(listing, indentation, options);
  const std::string head = listing.base.empty() ? listing.open : listing.base + " " + listing.open;
  const std::vector<std::string> rows = group_into_rows(listing, indentation, options);

  constexpr size_t margin = 10;
  const size_t overhead = indentation + length_of(listing.open) + length_of(listing.base) + margin +
                          (listing.entries.size() * separator.size());
  const bool is_shallow = static_cast<double>(nesting) < options.compact.levels;
  if (rows.empty() && is_shallow && fits_on_one_line(listing, overhead, options))
    return fmt::format("{} {} {}", head, joined(listing.entries, separator), listing.close);

  const std::string next_line = line_break(indentation + indentation_step);
  return fmt::format("{}{}{}{}{}", head, next_line,
                     joined(rows.empty() ? listing.entries : rows, "," + next_line), line_break(indentation),
                     listing.close);
}

}  // namespace i6::internal

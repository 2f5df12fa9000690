// The report for a terminal.
#include <fmt/core.h>

#include <algorithm>

#include "inspect/explain/report.h"
#include "inspect/explain/words.h"
#include "runtime/errors/places.h"

namespace i6::internal::explain {
namespace {

constexpr size_t width = 100;
constexpr size_t max_findings = 8;
constexpr size_t max_findings_with_evidence = 3;
constexpr size_t max_rows = 5;
constexpr size_t max_rows_if_clean = 3;
// With less time than this, there are too few samples to say where it went.
constexpr double min_cost_for_tables = 10;

size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

class TextWriter {
 public:
  explicit TextWriter(const Report& report) : report_(report), sources_(report.sources) {}

  std::string write() {
    const bool is_clean = report_.findings.empty();
    line(fmt::format("{} in {} of CPU time.",
                     is_clean ? "Nothing to change was found" : counted(report_.findings.size(), "finding"),
                     in_milliseconds(report_.total_cost)));
    for (const std::string& warning : sources_.warnings) wrap("", warning);
    for (size_t index = 0; index < std::min(report_.findings.size(), max_findings); ++index)
      write_finding(index);
    if (report_.findings.size() > max_findings) {
      line("");
      line(fmt::format("The JSON and the page have {} more.", report_.findings.size() - max_findings));
    }
    if (report_.total_cost >= min_cost_for_tables) write_time(is_clean ? max_rows_if_clean : max_rows);
    if (!is_clean) write_details();
    return std::move(text_);
  }

 private:
  // Names come from scripts, and must not reach a terminal as commands.
  void line(std::string_view text) {
    for (const char byte : text) text_ += static_cast<uint8_t>(byte) < ' ' ? ' ' : byte;
    text_ += '\n';
  }

  void wrap(std::string label, std::string_view text) {
    while (!text.empty()) {
      const size_t room = width - label.size();
      size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
      if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
      line(label + std::string(text.substr(0, end)));
      text.remove_prefix(std::min(end + 1, text.size()));
      label.assign(label.size(), ' ');
    }
  }

  // A package's name says enough about where it is.
  std::string describe(const Location& location) const {
    constexpr std::string_view packages = "node_modules/";
    std::string_view name = sources_.name_of(location.file);
    if (const size_t at = name.rfind(packages); at != std::string_view::npos)
      name.remove_prefix(at + packages.size());
    return fmt::format("{}:{}:{}", name, location.line, location.column);
  }

  double percent(double cost) const { return 100 * cost / report_.total_cost; }
  std::string share(double cost) const {
    return fmt::format("{:>8} {:>3.0f}%", in_milliseconds(cost), percent(cost));
  }

  std::string source_text(const Location& location) const {
    const Excerpt excerpt = sources_.excerpt(location);
    const std::string text = excerpt.before + excerpt.rest;
    return clipped(text.substr(std::min(text.find_first_not_of(' '), text.size())), 60);
  }

  void write_finding(size_t index) {
    const Finding& finding = report_.findings[index];
    line("");
    line(fmt::format("{}. {}: {} ({:.0f}%)", index + 1, finding.title, in_milliseconds(finding.cost),
                     percent(finding.cost)));
    line(fmt::format("   {}, in {}", describe(finding.location), display_name(finding.location.function)));
    Excerpt excerpt = sources_.excerpt(finding.location);
    excerpt.before.erase(0, excerpt.before.find_first_not_of(' '));
    if (!excerpt.rest.empty()) {
      line(fmt::format("     {}{}", excerpt.before, excerpt.rest));
      line(fmt::format("     {:{}}^", "", count_characters(excerpt.before)));
    }
    wrap("   Cause:  ", finding.cause);
    for (const Evidence& evidence :
         std::span(finding.evidence).first(index < max_findings_with_evidence ? finding.evidence.size() : 0))
      wrap("           - ", evidence.text + (evidence.location ? " at " + describe(*evidence.location) : ""));
    wrap("   Change: ", finding.advice);
  }

  // `format(row)` gives the figure that goes first.
  template <typename Format>
  void table(std::string_view title, std::span<const Row> rows, size_t limit, Format format) {
    if (rows.empty()) return;
    line("");
    line(title);
    for (const Row& row : rows.first(std::min(rows.size(), limit))) {
      const std::string place = row.location ? describe(*row.location) + "  " : "";
      line(fmt::format("{:>14}  {}{}", format(row), place,
                       row.name.empty() && row.location ? source_text(*row.location) : row.name));
    }
  }

  void write_time(size_t limit) {
    std::vector<std::string> parts;
    for (const Row& row : report_.activities) {
      if (percent(row.cost) >= 0.5) parts.push_back(fmt::format("{} {:.0f}%", row.name, percent(row.cost)));
    }
    line("");
    wrap("Time: ", listed(parts, SIZE_MAX) + '.');
    table("Lines", report_.lines, limit, [&](const Row& row) { return share(row.cost); });
  }

  void write_details() {
    static constexpr const char* tiers[] = {"interpreted", "baseline", "optimized"};
    std::vector<Row> functions;
    for (const FunctionRow& row :
         std::span(report_.functions).first(std::min(report_.functions.size(), max_rows))) {
      const char* tier = tiers[std::ranges::max_element(row.tier_costs) - row.tier_costs];
      functions.push_back({row.location,
                           fmt::format("{} (mostly {}; {} with callees)", display_name(row.location.function),
                                       tier, in_milliseconds(row.total_cost)),
                           row.self_cost});
    }
    const auto by_cost = [&](const Row& row) { return share(row.cost); };
    const auto by_count = [](const Row& row) { return counted(row.count, "time"); };
    table("Functions", functions, max_rows, by_cost);
    table("Built-ins", report_.builtins, max_rows, by_cost);
    table("Calls that were not inlined", report_.refusals, max_rows, by_cost);
    table("Allocation", report_.allocations, max_rows, [](const Row& row) { return in_bytes(row.count); });
    std::vector<Row> collections = report_.collections;
    for (Row& row : collections) row.name += ", " + by_count(row);
    table("Pauses for garbage collection", collections, max_rows,
          [](const Row& row) { return in_milliseconds(row.cost); });
    table("Deoptimizations", report_.deoptimizations, max_rows, by_count);
    table("Changes of storage", report_.conversions, max_rows, by_count);
  }

  const Report& report_;
  const Sources& sources_;
  std::string text_;
};

}  // namespace

std::string write_text(const Report& report) { return TextWriter(report).write(); }

}  // namespace i6::internal::explain

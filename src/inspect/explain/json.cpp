// The report for tools, and the page that shows it. docs/explain.md describes the members.
#include <algorithm>

#include "inspect/explain/report.h"
#include "inspect/json_writer.h"
#include "runtime/errors/places.h"

namespace i6::internal::explain {
namespace {

constexpr int format_version = 1;
// Of a longer file, only the lines around those that the report mentions are included.
constexpr uint32_t max_whole_file = 1000;
constexpr uint32_t context_lines = 2;
constexpr size_t max_timeline_points = 2000;

class JsonReport {
 public:
  explicit JsonReport(const Report& report) : report_(report), sources_(report.sources) {}

  std::string write() {
    json_.object([&] {
      json_.key("version").value(format_version);
      json_.key("cpuMs").value(report_.total_cost);
      json_.key("wallMs").value(report_.recording.duration);
      json_.key("warnings").values(sources_.warnings);
      json_.key("findings").objects(report_.findings, [&](const Finding& finding) {
        write_finding(finding);
      });
      write_tables();
      write_caches();
      json_.key("timeline").object([&] { write_timeline(); });
      write_sources();
    });
    return json_.finish();
  }

 private:
  void write_location(const char* key, const std::optional<Location>& location) {
    if (!location) return;
    const Excerpt excerpt = sources_.excerpt(*location);
    json_.key(key).object([&] {
      json_.key("file").value(sources_.name_of(location->file));
      json_.key("line").value(location->line);
      json_.key("column").value(location->column);
      json_.key("function").value(display_name(location->function));
      json_.key("text").value(excerpt.before + excerpt.rest);
      json_.key("textBefore").value(excerpt.before);
      json_.key("source").value(location->file);
    });
    mentioned_[location->file].try_emplace(location->line, location->column);
  }

  void write_finding(const Finding& finding) {
    json_.key("kind").value(finding.kind);
    json_.key("ms").value(finding.cost);
    json_.key("title").value(finding.title);
    write_location("location", finding.location);
    json_.key("cause").value(finding.cause);
    json_.key("differences").values(finding.differences);
    json_.key("evidence").objects(finding.evidence, [&](const Evidence& evidence) {
      json_.key("text").value(evidence.text);
      write_location("location", evidence.location);
    });
    json_.key("advice").value(finding.advice);
  }

  // A member without a key is left out.
  void write_table(const char* key, std::span<const Row> rows, const char* cost_key, const char* count_key) {
    json_.key(key).objects(rows, [&](const Row& row) {
      if (!row.name.empty()) json_.key("name").value(row.name);
      if (cost_key != nullptr) json_.key(cost_key).value(row.cost);
      if (count_key != nullptr) json_.key(count_key).value(row.count);
      write_location("location", row.location);
    });
  }

  void write_tables() {
    write_table("activities", report_.activities, "ms", nullptr);
    write_table("lines", report_.lines, "ms", nullptr);
    json_.key("functions").objects(report_.functions, [&](const FunctionRow& row) {
      json_.key("name").value(display_name(row.location.function));
      json_.key("ms").value(row.self_cost);
      json_.key("totalMs").value(row.total_cost);
      json_.key("interpreterMs").value(row.tier_costs[0]);
      json_.key("baselineMs").value(row.tier_costs[1]);
      json_.key("optimizedMs").value(row.tier_costs[2]);
      write_location("location", row.location);
    });
    write_table("builtins", report_.builtins, "ms", nullptr);
    write_table("notInlined", report_.refusals, "ms", nullptr);
    write_table("allocations", report_.allocations, nullptr, "bytes");
    write_table("collections", report_.collections, "ms", "count");
    write_table("deoptimizations", report_.deoptimizations, nullptr, "count");
    write_table("conversions", report_.conversions, nullptr, "count");
  }

  void write_caches() {
    json_.key("sites").objects(report_.sites, [&](const SiteRow& site) {
      json_.key("name").value(site.name);
      json_.key("ms").value(site.cost);
      write_location("location", site.location);
      json_.key("states").objects(site.steps, [&](const profile::CacheHistory::Step& step) {
        json_.key("at").value(step.moment);
        json_.key("state").value(name_of(step.state));
      });
      json_.key("classes").values(site.classes);
    });
    json_.key("classes").objects(report_.classes, [&](const ClassRow& row) {
      if (row.parent) json_.key("parent").value(*row.parent);
      json_.key("transition").value(row.edge);
      json_.key("shape").value(row.shape);
      write_location("location", row.origin);
    });
  }

  // Of each run of neighbours, the one with the largest `measure`.
  template <typename T, typename Measure>
  static std::vector<T> thinned(const std::vector<T>& all, Measure measure) {
    const size_t run = (all.size() / max_timeline_points) + 1;
    std::vector<T> kept;
    for (size_t first = 0; first < all.size(); first += run)
      kept.push_back(
          std::ranges::max(std::span(all).subspan(first, std::min(run, all.size() - first)), {}, measure));
    return kept;
  }

  void write_timeline() {
    using profile::HeapSize;
    using profile::TimedPause;
    json_.key("heap").objects(thinned(report_.recording.heap_sizes, &HeapSize::bytes),
                              [&](const HeapSize& size) {
                                json_.key("at").value(size.moment);
                                json_.key("bytes").value(size.bytes);
                              });
    json_.key("collections")
        .objects(thinned(report_.recording.pauses, &TimedPause::cost), [&](const TimedPause& event) {
          json_.key("at").value(event.moment);
          json_.key("ms").value(event.cost);
          json_.key("type").value(event.type);
          json_.key("cause").value(event.cause);
        });
    json_.key("compilations").objects(report_.compilations, [&](const CompilationRow& row) {
      json_.key("at").value(row.moment);
      json_.key("event").value(row.event);
      json_.key("function").value(row.function);
    });
  }

  void write_sources() {
    json_.key("sources").objects(mentioned_, [&](const auto& entry) {
      const uint32_t file = entry.first;
      const uint32_t count = sources_.line_count(file);
      const uint32_t context = count <= max_whole_file ? count : context_lines;
      Columns shown = entry.second;
      uint32_t next = 1;
      for (const auto& [line, column] : entry.second) {
        next = std::max(next, line - std::min(line, context));
        for (; next <= std::min(line + context, count); ++next) shown.try_emplace(next, 1);
      }
      json_.key("id").value(file);
      json_.key("name").value(sources_.name_of(file));
      json_.key("lines").objects(shown, [&](const auto& line) {
        const Excerpt excerpt = sources_.excerpt({file, line.first, line.second});
        json_.key("line").value(line.first);
        json_.key("text").value(excerpt.before + excerpt.rest);
      });
    });
  }

  using Columns = std::map<uint32_t, uint32_t>;  // By line: where to clip it around.

  const Report& report_;
  const Sources& sources_;
  JsonWriter json_;
  std::map<uint32_t, Columns> mentioned_;  // By file.
};

}  // namespace

std::string write_json(const Report& report) { return JsonReport(report).write(); }

}  // namespace i6::internal::explain

// The tables of a report.
#include "inspect/explain/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "inspect/explain/findings.h"
#include "inspect/explain/shapes.h"
#include "runtime/errors/places.h"

namespace i6::internal::explain {
namespace {

constexpr size_t max_rows = 100;
constexpr size_t max_lines = 500;
constexpr uint64_t min_allocation = 256 << 10;  // Less is a few samples, which say little.
constexpr size_t max_classes = 400;
constexpr size_t max_compilations = 5000;

void rank(std::vector<Row>& rows, size_t limit = max_rows) {
  std::ranges::sort(rows, std::greater(), [](const Row& row) { return std::pair(row.cost, row.count); });
  rows.resize(std::min(rows.size(), limit));
}

class Tables {
 public:
  Tables(Report& report, const Costs& costs, const profile::FunctionNames& names)
      : report_(report),
        recording_(report.recording),
        sources_(report.sources),
        costs_(costs),
        names_(names) {}

  void fill() {
    for (const auto& [name, cost] : costs_.activities)
      report_.activities.push_back({{}, std::string(name), cost});
    rank(report_.activities);
    add_lines();
    add_functions();
    add_places();
    add_collections();
    add_compilations();
    add_sites();
  }

 private:
  // A line is shown at its dearest column.
  void add_lines() {
    std::vector<Row> places;
    for (const auto& [place, cost] : costs_.caused) places.push_back({sources_.locate(place), "", cost});
    rank(places, SIZE_MAX);
    std::map<std::pair<uint32_t, uint32_t>, Row> lines;
    for (const Row& row : places) {
      const Location location = row.location.value_or(Location());
      lines.try_emplace(location.file_and_line(), Row{location}).first->second.cost += row.cost;
    }
    for (const auto& [key, row] : lines) report_.lines.push_back(row);
    rank(report_.lines, max_lines);
  }

  void add_functions() {
    for (const auto& [function, cost] : costs_.functions) {
      report_.functions.push_back({sources_.locate_start(function),
                                   {cost.tiers[0], cost.tiers[1], cost.tiers[2]},
                                   cost.self,
                                   cost.total});
    }
    std::ranges::sort(report_.functions, std::greater(), &FunctionRow::self_cost);
    report_.functions.resize(std::min(report_.functions.size(), max_rows));
  }

  void add_places() {
    const auto add = [&](std::vector<Row>& rows, Place place, std::string name, double cost, uint64_t count) {
      if (place.is_visible()) rows.push_back({sources_.locate(place), std::move(name), cost, count});
    };
    for (const auto& [place, call] : costs_.calls) {
      if (call.cost > 0) add(report_.builtins, place, names_.of(call.builtin), call.cost, 0);
    }
    for (const auto& [place, allocation] : recording_.allocations) {
      if (allocation.bytes >= min_allocation) add(report_.allocations, place, "", 0, allocation.bytes);
    }
    for (const profile::Conversion& conversion : recording_.conversions)
      add(report_.conversions, conversion.place, describe(conversion), 0, conversion.count);
    for (const auto& [place, refusal] : recording_.refusals) {
      if (!costs_.own.contains(place)) continue;
      add(report_.refusals, place, fmt::format("{}: {}", display_name(refusal.callee), refusal.reason),
          costs_.own.at(place), 0);
    }
    std::map<std::tuple<Place, const SharedFunction*, DeoptReason>, uint64_t> counts;
    for (const profile::Deoptimization& event : recording_.deoptimizations)
      counts[{event.place, event.function, event.reason}] += event.count;
    for (const auto& [key, count] : counts) {
      const auto [place, function, reason] = key;
      add(report_.deoptimizations, place, fmt::format("{}: {}", display_name(function), name_of(reason)), 0,
          count);
    }
    for (auto* rows : {&report_.builtins, &report_.allocations, &report_.conversions, &report_.refusals,
                       &report_.deoptimizations})
      rank(*rows);
  }

  void add_collections() {
    std::map<std::string_view, Row> types;
    for (const profile::TimedPause& pause : recording_.pauses) {
      Row& row = types.try_emplace(pause.type, Row{{}, pause.type}).first->second;
      row.cost += pause.cost;
      ++row.count;
    }
    for (const auto& [type, row] : types) report_.collections.push_back(row);
    rank(report_.collections);
  }

  void add_compilations() {
    const auto add = [&](double moment, const SharedFunction* function, const char* event, size_t& count) {
      if (++count <= max_compilations)
        report_.compilations.push_back({moment, display_name(function), event});
    };
    size_t counts[3] = {};
    for (const profile::Compilation& event : recording_.compilations) {
      const bool is_optimized = event.tier == profile::CodeTier::Optimized;
      add(event.moment, event.function, is_optimized ? "optimized" : "baseline",
          counts[is_optimized ? 1 : 0]);
    }
    for (const profile::Deoptimization& event : recording_.deoptimizations)
      add(event.moment, event.function, "deoptimized", counts[2]);
    std::ranges::sort(report_.compilations, {}, &CompilationRow::moment);
  }

  // Those that left the monomorphic state come first.
  void add_sites() {
    std::vector<std::tuple<bool, double, Place>> sites;
    for (const auto& [place, history] : recording_.caches)
      sites.emplace_back(worst_state(history) > CacheState::Monomorphic, value_at(costs_.own, place), place);
    std::ranges::sort(sites, [](const auto& first, const auto& second) { return second < first; });
    sites.resize(std::min(sites.size(), max_rows));
    for (const auto& [is_slow, cost, place] : sites) {
      const profile::CacheHistory& history = recording_.caches.at(place);
      SiteRow row{sources_.locate(place), site_name(place), cost, history.steps};
      for (const Map* map : history.maps) {
        if (report_.classes.size() < max_classes || class_numbers_.contains(map))
          row.classes.push_back(add_class(map));
      }
      report_.sites.push_back(std::move(row));
    }
  }

  uint32_t add_class(const Map* map) {
    std::vector<const Map*> path;
    for (const Map* step = map; step != nullptr && !class_numbers_.contains(step);
         step = transition_parent(step))
      path.push_back(step);
    for (; !path.empty(); path.pop_back()) {
      const Map* step = path.back();
      ClassRow row{.edge = describe_transition(step), .shape = describe_shape(step)};
      if (const Map* parent = transition_parent(step)) row.parent = class_numbers_.at(parent);
      if (const Place origin = origin_of(recording_, step); origin.is_visible())
        row.origin = sources_.locate(origin);
      class_numbers_.emplace(step, report_.classes.size());
      report_.classes.push_back(std::move(row));
    }
    return class_numbers_.at(map);
  }

  Report& report_;
  const profile::Recording& recording_;
  Sources& sources_;
  const Costs& costs_;
  const profile::FunctionNames& names_;
  std::unordered_map<const Map*, uint32_t> class_numbers_;
};

}  // namespace

Report make_report(Isolate& isolate, const profile::Recording& recording, Sources& sources) {
  const Costs costs(recording);
  const profile::FunctionNames names(isolate);
  Report report{sources, recording, costs.total, Diagnosis(recording, costs, names, sources).run()};
  Tables(report, costs, names).fill();
  return report;
}

}  // namespace i6::internal::explain

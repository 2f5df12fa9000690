// `--explain`: what made a program slow, from a profiler's recording.
//
// Events alone mislead: most megamorphic sites and deoptimizations cost nothing. So a finding joins the
// events with the samples. Its cost is the CPU time measured at the instructions that its cause affects, and
// findings are ranked by that. It is the most that a change can save, not a promise.
//
//   costs.h      sums the samples by instruction, built-in, function and tier.
//   findings.h   has one function for each cause, which claims the instructions that it explains.
//   shapes.h     says how hidden classes differ.
//   sources.h    turns an instruction into a file, line and column, through a source map if there is one.
//
// A Report is plain data, from which the text, the JSON and the page are written. To add a cause, add a
// function to findings.h; no writer needs to know it.
#pragma once

#include <string>
#include <vector>

#include "inspect/explain/sources.h"

namespace i6::internal::explain {

// A fact that supports a finding.
struct Evidence {
  std::string text;
  std::optional<Location> location = {};
};

struct Finding {
  const char* kind;  // For tools.
  double cost = 0;
  Location location;
  std::string title;
  std::string cause;
  std::vector<Evidence> evidence;
  std::string advice;
  std::vector<const char*> differences;  // Between the shapes, for tools.
};

// One line of a table. Which members mean something depends on the table.
struct Row {
  std::optional<Location> location;
  std::string name;
  double cost = 0;
  uint64_t count = 0;
};

struct FunctionRow {
  Location location;
  double tier_costs[3] = {};  // By CodeTier.
  double self_cost = 0;
  double total_cost = 0;  // With all that it calls.
};

struct SiteRow {
  Location location;
  std::string name;
  double cost;
  std::vector<profile::CacheHistory::Step> steps;
  std::vector<uint32_t> classes;  // Indexes in Report::classes.
};

struct ClassRow {
  std::optional<uint32_t> parent;
  std::string edge;  // What it adds to its parent.
  std::string shape;
  std::optional<Location> origin;
};

struct CompilationRow {
  double moment;
  std::string function;
  const char* event;  // "baseline", "optimized" or "deoptimized".
};

struct Report {
  Sources& sources;
  const profile::Recording& recording;
  double total_cost = 0;
  std::vector<Finding> findings = {};  // None for a clean program.

  // Each is in descending order of cost, or else of count.
  std::vector<Row> activities = {};
  std::vector<Row> lines = {};
  std::vector<FunctionRow> functions = {};
  std::vector<Row> builtins = {};
  std::vector<Row> allocations = {};  // The count is in bytes.
  std::vector<Row> collections = {};
  std::vector<Row> deoptimizations = {};
  std::vector<Row> refusals = {};
  std::vector<Row> conversions = {};
  std::vector<SiteRow> sites = {};

  std::vector<ClassRow> classes = {};  // Parents come first.
  std::vector<CompilationRow> compilations = {};
};

Report make_report(Isolate& isolate, const profile::Recording& recording, Sources& sources);

std::string write_text(const Report& report);
std::string write_json(const Report& report);
std::string write_page(const Report& report);

}  // namespace i6::internal::explain

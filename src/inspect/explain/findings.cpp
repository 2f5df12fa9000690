#include "inspect/explain/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/explain/words.h"

namespace i6::internal::explain {
namespace {

// Below these, a finding is noise: a few samples, or warming up.
constexpr double min_cost = 3;
constexpr double min_share = 0.01;
// A program is clean unless its findings add up to this.
constexpr double min_total_share = 0.1;
constexpr size_t max_findings = 30;
constexpr size_t max_listed_victims = 3;

}  // namespace

// The causes that explain more come first.
std::vector<Finding> Diagnosis::run() {
  find_slow_builtins();
  find_conversions();
  find_polymorphism();
  find_allocation();
  find_slow_calls();
  find_deoptimizations();
  std::ranges::sort(findings_, std::greater(), &Finding::cost);
  findings_.resize(std::min(findings_.size(), max_findings));
  double sum = 0;
  for (const Finding& finding : findings_) sum += finding.cost;
  if (sum < costs_.total * min_total_share) findings_.clear();
  return std::move(findings_);
}

bool Diagnosis::matters(double cost) const { return cost >= std::max(min_cost, costs_.total * min_share); }

// A collection is the doing of all that has allocated, not of the one that found the space full.
double Diagnosis::collecting_cost(Place place) const {
  const auto bytes = static_cast<double>(value_at(recording_.allocations, place).bytes);
  return bytes == 0 ? 0 : costs_.collecting * bytes / static_cast<double>(costs_.allocated_bytes);
}

double Diagnosis::claim(Place place) {
  return claimed_.insert(place).second ? value_at(costs_.own, place) + collecting_cost(place) : 0;
}

void Diagnosis::claim(Victims& victims, Place place) {
  const double cost = claim(place);
  victims.cost += cost;
  if (cost > 0) victims.places.emplace_back(cost, place);
}

Finding& Diagnosis::add(const char* kind, double cost, Place place, std::string title) {
  return findings_.emplace_back(Finding{kind, cost, sources_.locate(place), std::move(title)});
}

void Diagnosis::list_victims(Finding& finding, Victims& victims, Place except) {
  std::erase_if(victims.places, [&](const auto& victim) { return victim.second == except; });
  std::ranges::sort(victims.places, std::greater(), &std::pair<double, Place>::first);
  double rest = 0;
  size_t count = 0;
  for (const auto& [cost, place] : victims.places) {
    if (++count > max_listed_victims) {
      rest += cost;
    } else {
      finding.evidence.push_back({fmt::format("{} of it is in {}", in_milliseconds(cost), site_name(place)),
                                  sources_.locate(place)});
    }
  }
  if (count > max_listed_victims) {
    finding.evidence.push_back({fmt::format("{} of it is at {}", in_milliseconds(rest),
                                            counted(count - max_listed_victims, "other site"))});
  }
}

}  // namespace i6::internal::explain

// One function for each cause of slowness.
#pragma once

#include <unordered_set>

#include "inspect/explain/costs.h"
#include "inspect/explain/report.h"
#include "inspect/profile/names.h"

namespace i6::internal::explain {

class Diagnosis {
 public:
  Diagnosis(const profile::Recording& recording, const Costs& costs, const profile::FunctionNames& names,
            Sources& sources)
      : recording_(recording), costs_(costs), names_(names), sources_(sources) {}

  // Those that cost enough to matter, the dearest first.
  std::vector<Finding> run();

 private:
  // Places that one cause makes slow.
  struct Victims {
    double cost = 0;
    std::vector<std::pair<double, Place>> places;
  };

  // findings.cpp
  // An instruction's time and its share of collecting go to the first cause that claims them.
  double claim(Place place);
  void claim(Victims& victims, Place place);
  double collecting_cost(Place place) const;
  bool matters(double cost) const;
  Finding& add(const char* kind, double cost, Place place, std::string title);
  void list_victims(Finding& finding, Victims& victims, Place except);

  // object_findings.cpp
  void find_conversions();
  const profile::Conversion* blame_dictionary(Place site, const profile::CacheHistory& history) const;
  const profile::Conversion* blame_elements(Place site, const profile::CacheHistory& history) const;
  void add_dictionary_mode(const profile::Conversion& conversion, Victims& victims);
  void add_elements_kind(const profile::Conversion& conversion, Victims& victims);
  void find_polymorphism();
  void add_polymorphism(Victims& victims);

  // code_findings.cpp
  void find_slow_builtins();
  void add_exceptions(Place place, double cost, const std::string& cause);
  void find_slow_calls();
  void find_deoptimizations();
  void add_deoptimizations(std::span<const profile::Deoptimization* const> events, double cost);
  void find_allocation();

  const profile::Recording& recording_;
  const Costs& costs_;
  const profile::FunctionNames& names_;
  Sources& sources_;
  std::unordered_set<Place, Place::Hash> claimed_;
  std::vector<Finding> findings_;
};

// ".x", "[]" or "()".
std::string site_name(Place place);
CacheState worst_state(const profile::CacheHistory& history);
// Where the transition to the map was first taken. It has no function if that is not known.
Place origin_of(const profile::Recording& recording, const Map* map);
// "elements change from doubles to any values"
std::string describe(const profile::Conversion& conversion);

}  // namespace i6::internal::explain

// Findings about the shapes of objects and arrays.
#include <fmt/core.h>

#include <algorithm>

#include "bytecode/decoder.h"
#include "inspect/explain/findings.h"
#include "inspect/explain/shapes.h"
#include "inspect/explain/words.h"
#include "objects/map_log.h"

namespace i6::internal::explain {
namespace {

using profile::CacheHistory;
using profile::Conversion;

constexpr size_t max_listed_shapes = 6;
constexpr std::string_view too_many_properties = "too many properties";

// Zero unless the instruction has a constant name.
Value name_at(Place place) {
  const Bytecode* bytecode = place.function->bytecode;
  const Decoder at(bytecode, place.offset);
  if (at.opcode() == Opcode::SetNamed) return bytecode->constant(at.as<op::SetNamed>().name);
  if (at.opcode() == Opcode::DefineKeyed && at.as<op::DefineKeyed>().key < 0) {
    const Value key = bytecode->constant(at.as<op::DefineKeyed>().key);
    if (key.is<String>(bytecode->heap())) return key;
  }
  const bool is_load = at.opcode() == Opcode::GetNamed || at.opcode() == Opcode::GetMethod;
  return is_load ? bytecode->constant(at.as<op::GetNamed>().name) : Value();
}

bool has_many_names(Place place) {
  const Bytecode* bytecode = place.function->bytecode;
  bool has_many = false;
  Decoder(bytecode, place.offset).for_each_operand([&](OperandKind kind, int32_t site) {
    if (kind == OperandKind::Site)
      has_many = site_at<PropertySite>(bytecode->feedback, site).state().saw_many_names;
  });
  return has_many;
}

bool descends_from(const Map* map, const Map* ancestor) {
  while (map != nullptr && map != ancestor) map = transition_parent(map);
  return map != nullptr;
}

// The conversion that `rank` scores highest, and among equals the most frequent. A score of zero rules one
// out.
template <typename Rank>
const Conversion* likeliest(std::span<const Conversion> conversions, Rank rank) {
  const Conversion* best = nullptr;
  std::pair<int, uint64_t> best_score;
  for (const Conversion& conversion : conversions) {
    const std::pair<int, uint64_t> score(rank(conversion), conversion.count);
    if (score.first == 0 || score <= best_score) continue;
    best = &conversion;
    best_score = score;
  }
  return best;
}

bool boxes_doubles(const Conversion& conversion) {
  return conversion.target == nullptr && is_fast(conversion.kind) &&
         conversion.kind >= ElementsKind::Packed && conversion.source->elements_kind < ElementsKind::Packed;
}

}  // namespace

std::string site_name(Place place) {
  if (const Value name = name_at(place); !name.is_zero())
    return '.' + clipped(name_to_utf8(place.function->heap(), name), 40);
  switch (Decoder(place.function->bytecode, place.offset).opcode()) {
    case Opcode::Call: return "()";
    case Opcode::Construct: return "new";
    case Opcode::In: return "in";
    case Opcode::InstanceOf: return "instanceof";
    case Opcode::GetKeyed:
    case Opcode::SetKeyed:
    case Opcode::DefineKeyed: return "[]";
    default: return "the expression";
  }
}

CacheState worst_state(const CacheHistory& history) {
  return std::ranges::max(history.steps, {}, &CacheHistory::Step::state).state;
}

Place origin_of(const profile::Recording& recording, const Map* map) {
  const auto found = recording.class_origins.find(map);
  const bool is_telling = transition_parent(map) != nullptr && map->transition != Transition::Elements;
  return is_telling && found != recording.class_origins.end() ? found->second : Place();
}

std::string describe(const Conversion& conversion) {
  if (conversion.target != nullptr)
    return fmt::format("{} goes to dictionary mode: {}", describe_shape(conversion.source),
                       conversion.reason);
  return fmt::format("elements change from {} to {}", describe_elements(conversion.source->elements_kind),
                     describe_elements(conversion.kind));
}

// Objects in dictionary mode share a map with others of their constructor, so the site's name has to tell
// which statement put them there.
const Conversion* Diagnosis::blame_dictionary(Place site, const CacheHistory& history) const {
  const Value name = name_at(site);
  return likeliest(recording_.conversions, [&](const Conversion& conversion) {
    const auto is_result = [&](const Map* map) { return descends_from(map, conversion.target); };
    if (conversion.target == nullptr || std::ranges::none_of(history.maps, is_result)) return 0;
    const bool fits = name.is_zero() ? conversion.reason == too_many_properties
                                     : conversion.source->find_field(name) != Map::not_found;
    return fits ? 2 : 1;
  });
}

// A recording does not follow single arrays, so their sizes have to tell them apart.
const Conversion* Diagnosis::blame_elements(Place site, const CacheHistory& history) const {
  constexpr int same_size = 100;
  const auto likeness = [](uint64_t first, uint64_t second) {
    return static_cast<int>(same_size * std::min(first, second) / std::max(first, second));
  };
  if (!name_at(site).is_zero()) return nullptr;
  return likeliest(recording_.conversions, [&](const Conversion& conversion) {
    if (history.boxed_doubles != 0 && boxes_doubles(conversion)) {
      const int score = likeness(conversion.size, history.boxed_doubles);
      if (holds_doubles(conversion.source->elements_kind)) return score + 1;
      return score == same_size ? score : 0;
    }
    const auto is_result = [&](const Map* map) {
      return map->elements_kind == ElementsKind::Dictionary && map->prototype == conversion.source->prototype;
    };
    if (history.sparse_elements == 0 || conversion.kind != ElementsKind::Dictionary) return 0;
    return std::ranges::any_of(history.maps, is_result)
               ? likeness(conversion.size, history.sparse_elements) + 1
               : 0;
  });
}

void Diagnosis::find_conversions() {
  std::map<const Conversion*, Victims> all;
  for (const auto& [place, history] : recording_.caches) {
    if (!costs_.caused.contains(place)) continue;
    const Conversion* conversion = blame_elements(place, history);
    // One dictionary among many shapes is not what makes the site slow.
    if (conversion == nullptr && history.maps.size() <= max_polymorphism)
      conversion = blame_dictionary(place, history);
    if (conversion != nullptr) claim(all[conversion], place);
  }
  for (const Conversion& conversion : recording_.conversions) {
    const bool is_harmless =
        conversion.target == nullptr && is_fast(conversion.kind) &&
        holds_doubles(conversion.kind) == holds_doubles(conversion.source->elements_kind);
    if (!is_harmless) claim(all[&conversion], conversion.place);
  }
  for (auto& [conversion, victims] : all) {
    if (!matters(victims.cost)) continue;
    conversion->target != nullptr ? add_dictionary_mode(*conversion, victims)
                                  : add_elements_kind(*conversion, victims);
    list_victims(findings_.back(), victims, conversion->place);
  }
}

void Diagnosis::add_dictionary_mode(const Conversion& conversion, Victims& victims) {
  Finding& finding =
      add("dictionary-mode", victims.cost, conversion.place, "Objects fall into dictionary mode");
  finding.cause = fmt::format(
      "This put {} like {} into dictionary mode: {}. From then on, each access looks in a hash table.",
      counted(conversion.count, "object"), describe_shape(conversion.source), conversion.reason);
  if (conversion.reason == too_many_properties) {
    finding.advice = "Use a Map for keys that are data.";
  } else if (std::string_view(conversion.reason).ends_with("deleted")) {
    finding.advice = "Assign undefined instead of deleting, or build a new object without the property.";
  } else {
    finding.advice = "Define the property once, with its final attributes.";
  }
}

void Diagnosis::add_elements_kind(const Conversion& conversion, Victims& victims) {
  const bool is_sparse = conversion.kind == ElementsKind::Dictionary;
  Finding& finding =
      add("elements-kind", victims.cost, conversion.place,
          is_sparse ? "Elements fall into dictionary mode" : "An array changes its kind of elements");
  finding.cause =
      fmt::format("Here the {}, in {}. ", describe(conversion),
                  counted(conversion.count, conversion.source->type == Type::Array ? "array" : "object"));
  if (is_sparse) {
    finding.cause += "From then on, each access looks in a hash table.";
    finding.advice =
        "Fill the array from index 0 without large gaps, and leave its attributes alone; or use a Map.";
  } else if (boxes_doubles(conversion)) {
    finding.cause += "From then on, each double in it is an object of its own on the heap.";
    finding.advice = "Store only numbers in it (NaN can stand for no value), or use a Float64Array.";
  } else {
    finding.cause += "Each change copies all the elements.";
    finding.advice = "Make the first element a double, or use a Float64Array.";
  }
}

// Sites that the same objects reach have one cause, and make one finding.
void Diagnosis::find_polymorphism() {
  std::vector<std::pair<double, Place>> sites;
  for (const auto& [place, history] : recording_.caches) {
    const bool is_slow = !history.maps.empty() && worst_state(history) >= CacheState::Polymorphic;
    if (is_slow && costs_.own.contains(place) && !claimed_.contains(place))
      sites.emplace_back(costs_.own.at(place), place);
  }
  std::ranges::sort(sites, std::greater(), &std::pair<double, Place>::first);
  std::deque<Victims> groups;
  // All arrays have the same few maps, which so link sites only within a function.
  std::map<std::pair<const Map*, const SharedFunction*>, Victims*> group_of;
  for (const auto& [cost, place] : sites) {
    const auto key_of = [function = place.function](const Map* map) {
      return std::pair(map, map->field_count != 0 ? nullptr : function);
    };
    const std::vector<Map*>& maps = recording_.caches.at(place).maps;
    const auto known =
        std::ranges::find_if(maps, [&](const Map* map) { return group_of.contains(key_of(map)); });
    Victims* group = known != maps.end() ? group_of.at(key_of(*known)) : &groups.emplace_back();
    for (const Map* map : maps) group_of.emplace(key_of(map), group);
    claim(*group, place);
  }
  for (Victims& group : groups) {
    if (matters(group.cost)) add_polymorphism(group);
  }
}

void Diagnosis::add_polymorphism(Victims& victims) {
  const Place place = victims.places[0].second;
  const CacheHistory& history = recording_.caches.at(place);
  const bool is_megamorphic = worst_state(history) == CacheState::Megamorphic;
  if (history.maps.size() == 1 || (history.maps.size() <= max_polymorphism && has_many_names(place))) {
    Finding& finding = add("computed-keys", victims.cost, place, "One access with many property names");
    finding.cause = "The key keeps changing, so each access has to search for the property.";
    finding.advice = "Name the properties in the code, or keep the values in an array or a Map.";
    return list_victims(finding, victims, place);
  }
  Finding& finding =
      add(is_megamorphic ? "megamorphic-access" : "polymorphic-access", victims.cost, place,
          fmt::format("{} access to {}", is_megamorphic ? "Megamorphic" : "Polymorphic", site_name(place)));
  finding.cause =
      is_megamorphic
          ? fmt::format("It has seen {} shapes or more, so each access searches a shared table.",
                        history.maps.size())
          : fmt::format("It has seen {} shapes, and tests for one after the other.", history.maps.size());
  std::vector<std::string> texts;
  for (const Difference& difference : find_differences(history.maps)) {
    finding.differences.push_back(difference.kind);
    texts.push_back("in " + difference.text);
    if (texts.size() <= 2)
      finding.advice += fmt::format("{}{}", finding.advice.empty() ? "" : " ", difference.advice);
  }
  finding.cause += fmt::format(" They differ {}.", listed(texts));
  for (const Map* map : std::span(history.maps).first(std::min(history.maps.size(), max_listed_shapes))) {
    const Place origin = origin_of(recording_, map);
    finding.evidence.push_back({describe_shape(map) + (origin.is_visible() ? ", first created" : "")});
    if (origin.is_visible()) finding.evidence.back().location = sources_.locate(origin);
  }
  list_victims(finding, victims, place);
}

}  // namespace i6::internal::explain

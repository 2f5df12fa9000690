#include "optimizer/pipeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

void finish_building(Graph& graph) { graph.analyse_control(); }

// An object that is gone may have been all that made another escape.
void remove_local_objects(Graph& graph) {
  constexpr int max_rounds = 4;
  remove_dead_code(graph);
  for (int round = 0; round < max_rounds && replace_scalars(graph); ++round) {
    simplify_phis(graph);
    number_values(graph);
    remove_dead_code(graph);
  }
}

enum class Need : uint8_t { Required, Optional };

struct Pass {
  std::string_view name;
  void (*run)(Graph&);
  Need need;
};

// clang-format off
constexpr Pass passes[] = {
    {"build", finish_building, Need::Required},
    {"phis", simplify_phis, Need::Required},
    {"numbering", number_values, Need::Optional},
    {"escape", remove_local_objects, Need::Optional},
    {"phis", simplify_phis, Need::Required},
    {"forms", select_forms, Need::Required},
    {"invariants", hoist_invariants, Need::Optional},
    {"folding", number_values, Need::Required},
    {"ranges", analyse_ranges, Need::Optional},
    {"narrowing", narrow_arithmetic, Need::Optional},
    {"folding", number_values, Need::Required},
    {"dead-code", remove_dead_code, Need::Required},
    {"allocations", fold_allocations, Need::Optional},
};
// clang-format on

// `list` is null, or names with commas between them.
template <typename Predicate>
bool any_name_in(const char* list, Predicate is_match) {
  for (std::string_view rest = list == nullptr ? "" : list; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find(','));
    if (is_match(name)) return true;
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
  }
  return false;
}

const Pass* find_pass(std::string_view name) {
  const Pass* found = std::ranges::find(passes, name, &Pass::name);
  return found == std::end(passes) ? nullptr : found;
}

}  // namespace

bool is_printed(const Flags& flags, std::string_view step) {
  return any_name_in(flags.print_ir, [&](std::string_view name) { return name == step || name == "all"; });
}

void optimize(Graph& graph, const Flags& flags, std::string_view function_name) {
  for (const Pass& pass : passes) {
    if (any_name_in(flags.disable_pass, [&](std::string_view name) { return name == pass.name; })) continue;
    pass.run(graph);
    if (is_printed(flags, pass.name)) print(graph, fmt::format("{} after {}", function_name, pass.name));
    if (debug_build) verify(graph);
  }
}

const char* problem_with_pass_names(const Flags& flags) {
  const auto is_unknown = [](std::string_view name) {
    return name != "all" && name != "lowering" && find_pass(name) == nullptr;
  };
  const auto is_not_optional = [](std::string_view name) {
    const Pass* pass = find_pass(name);
    return pass == nullptr || pass->need != Need::Optional;
  };
  if (any_name_in(flags.print_ir, is_unknown)) return "needs the names of passes, or 'all'";
  return any_name_in(flags.disable_pass, is_not_optional) ? "needs the names of optional passes" : nullptr;
}

}  // namespace i6::internal::ir

// The order of the passes.
#include <fmt/core.h>

#include "optimizer/optimizer.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

constexpr int max_escape_rounds = 4;

bool is_listed(const char* list, std::string_view name) {
  return list != nullptr && fmt::format(",{},", list).find(fmt::format(",{},", name)) != std::string::npos;
}

// Runs a pass unless it is disabled, and then prints and verifies the graph if asked.
class PassRunner {
 public:
  PassRunner(Graph& graph, const Flags& flags, std::string_view function_name)
      : graph_(graph), flags_(flags), function_name_(function_name) {}

  template <typename Pass>
  void required(std::string_view name, Pass pass) {
    pass(graph_);
    if (is_listed(flags_.print_ir, name) || is_listed(flags_.print_ir, "all"))
      print(graph_, fmt::format("{} after {}", function_name_, name));
    if (debug_build) verify(graph_);
  }

  template <typename Pass>
  void operator()(std::string_view name, Pass pass) {
    if (!is_listed(flags_.disable_pass, name)) required(name, pass);
  }

 private:
  Graph& graph_;
  const Flags& flags_;
  std::string_view function_name_;
};

}  // namespace

void optimize(Graph& graph, const Flags& flags, std::string_view name) {
  PassRunner run(graph, flags, name);
  run.required("build", [](Graph& built) { built.analyse_control(); });
  run.required("phis", simplify_phis);
  run("numbering", number_values);
  run("escape", [](Graph& numbered) {
    remove_dead_code(numbered);
    for (int round = 0; round < max_escape_rounds && replace_scalars(numbered); ++round) {
      simplify_phis(numbered);
      number_values(numbered);
      remove_dead_code(numbered);
    }
  });
  run.required("phis", simplify_phis);
  run.required("forms", select_forms);
  run.required("folding", number_values);
  run("ranges", analyse_ranges);
  run("narrowing", narrow_arithmetic);
  run.required("folding", number_values);
  run("invariants", hoist_invariants);
  run.required("dead-code", remove_dead_code);
  run("allocations", fold_allocations);
}

}  // namespace i6::internal::ir

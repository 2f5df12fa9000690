#include <fmt/core.h>

#include "codegen/code_space.h"
#include "objects/observer.h"
#include "optimizer/graph_builder/graph_builder.h"
#include "optimizer/optimizer.h"
#include "optimizer/pipeline.h"
#include "runtime/errors/places.h"

namespace i6::internal {

namespace {

std::string name_for(const SharedFunction* function, EntryPoint entry) {
  const std::string name = display_name(function);
  if (entry == EntryPoint::unboxed()) return name + " with unboxed arguments";
  return entry.is_loop() ? fmt::format("{} from its loop at {}", name, locate_place(function, entry.loop_offset())) : name;
}

}  // namespace

Compilation::Compilation(Isolate& isolate, JSFunction* function, EntryPoint entry)
    : isolate_(isolate),
      flags_(isolate.flags),
      code_(isolate, Code::create(isolate, Code::Kind::Optimized)),
      closure_(isolate, function),
      entry_(entry) {
  SharedFunction* shared = function->shared;
  CodeSpace* space = CodeSpace::of(isolate);
  code()->function = shared;
  if (space->wants_names() || flags_.trace_opt || flags_.print_ir != nullptr) name_ = name_for(shared, entry);

  const ir::Pool::Scope scope(graph_.pool);
  ir::build_graph(isolate, graph_, code(), function, entry);
  graph_.origin = nullptr;
  built_nodes_ = graph_.node_count();
  target_ = {.routines = space->routines(),
             .code = code()->offset(),
             .constants = code()->constants->offset(),
             .function = shared->offset(),
             .parameter_count = shared->bytecode->parameter_count,
             .takes_new_target = shared->takes_new_target(),
             .keeps_arguments = shared->bytecode->keeps_arguments() && !entry.is_loop(),
             .entry = entry,
             .forces_deoptimization = flags_.deopt_every_n_times != 0,
             .wants_sample_points = isolate.observer != nullptr,
             .wants_comments = flags_.print_opt_code,
             .printed_name = ir::is_printed(flags_, "lowering") ? name_ : ""};
}

void Compilation::compile() {
  const ir::Pool::Scope scope(graph_.pool);
  ir::optimize(graph_, flags_, name_);
  generated_ = lowering::generate_code(graph_, target_);
}

Code* Compilation::install() {
  Code* installed = code();
  if (installed->is_invalid) {
    if (flags_.trace_opt) fmt::print("[opt] {}: dropped, since an assumption changed meanwhile\n", name_);
    return nullptr;
  }
  CodeSpace* space = CodeSpace::of(isolate_);
  if (generated_) {
    const DeoptData* data = DeoptData::create(isolate_, generated_->tables, entry_);
    if (data == nullptr) return nullptr;
    installed->data = data;
  }
  if (!generated_ || !space->install(installed, generated_->assembled, "optimized code for " + name_)) {
    installed->function->flags |= SharedFunction::NeverOptimize;
    return nullptr;
  }
  if (isolate_.observer != nullptr) isolate_.observer->code_installed(installed);
  if (flags_.trace_opt)
    fmt::print("[opt] {}: {} nodes, {} bytes\n", name_, graph_.node_count(), installed->size);
  if (flags_.print_opt_code)
    space->print(installed, "optimized code for " + name_, generated_->comments,
                 generated_->assembled.data_size);
  return installed;
}

}  // namespace i6::internal

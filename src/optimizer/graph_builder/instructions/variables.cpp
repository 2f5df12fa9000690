// Variables: in registers, in contexts, and global.
#include "ic/inline_cache.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/contexts.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/variables.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal::ir::graph_builder {

void reduce_move(Core& core) { core.set_result(core.read(core.op<op::Move>().source)); }

void reduce_load_callee(Core& core) { core.set_result(core.scope().closure); }

void reduce_load_new_target(Core& core) { core.set_result(core.scope().new_target); }

void reduce_coerce_this(Core& core) {
  Node* receiver = core.read(core.op<op::CoerceThis>().receiver);
  const Value global_object = core.realm()->global_object.value();
  if (receiver->is_only(types::nullish)) {
    core.set_result(core.constant(global_object));
    return;
  }
  if (core.speculates() && !core.scope().function->is(SharedFunction::CoercesThis)) {
    check_type(core, receiver, TypeTest::IsReceiver);
    return;
  }
  Path primitive = core.split(Op::BranchType, {receiver}, TypeTest::IsReceiver);
  core.finish(receiver);
  core.resume(std::move(primitive));
  Path wrapped = core.split(Op::BranchType, {receiver}, TypeTest::IsNullish);
  core.finish(core.constant(global_object));
  if (core.resume(std::move(wrapped)))
    core.finish(core.call_throwing_helper(coerce_this, {receiver}, types::object));
}

void reduce_create_context(Core& core) {
  const auto& create = core.op<op::CreateContext>();
  core.set_result(make_context(core, core.read(create.parent), create.slot_count, create.hole_count));
}

void reduce_clone_context(Core& core) {
  Node* context = core.read(core.op<op::CloneContext>().context);
  core.set_result(core.call_throwing_helper(clone_context, {context}, types::internal));
}

void reduce_load_slot(Core& core) {
  const auto& slot = core.op<op::LoadSlot>();
  const bool is_immutable = slot.is_immutable != 0;
  Node* context = is_immutable ? guess_shared_context(core, core.read(slot.context), slot.depth)
                               : outer_context(core, core.read(slot.context), slot.depth);
  if (const auto* known = core.constant_as<Context>(context); known != nullptr && is_immutable) {
    const Value value = known->at(slot.slot);
    if (!value.is_undefined() && !value.is_hole()) {
      core.set_result(core.constant(value));
      return;
    }
  }
  const Region region = core.graph().regions.of_slot(slot.slot);
  core.set_result(load_from_context(core, context, Context::offset_of(slot.slot), region));
}

void reduce_load_assigned_slot(Core& core) {
  const auto& slot = core.op<op::LoadAssignedSlot>();
  core.set_result(load_assigned_slot(core, {core.read(slot.context), slot.depth, slot.slot}, slot.hints));
}

void reduce_store_slot(Core& core) {
  const auto& slot = core.op<op::StoreSlot>();
  store_slot(core, {core.read(slot.context), slot.depth, slot.slot}, core.read(slot.source));
}

void reduce_check_initialized(Core& core) {
  const auto& test = core.op<op::CheckInitialized>();
  Node* value = core.read(test.source);
  if (!core.history().has_failed_for(DeoptReason::Uninitialized)) {
    core.check(DeoptReason::Uninitialized, Op::CheckNotHole, {value});
    return;
  }
  Path initialized = core.split(Op::BranchSame, {value, core.hole()});
  if (core.is_reachable()) {
    core.call_runtime(throw_uninitialized, {core.read(test.name)});
    core.end_after_throw();
  }
  core.resume(std::move(initialized));
}

void reduce_load_global(Core& core) {
  const auto& load = core.op<op::LoadGlobal>();
  auto& cache = core.site<GlobalSite>(load.site);
  auto* cell = cache.cell->as<PropertyCell>(core.isolate());
  if (!cell->value->is_hole()) {
    core.set_result(load_global_variable(core, cell, load.hints));
    return;
  }
  // A variable that is there would have been cached if the instruction had run.
  const Slot slot = core.realm()->global_object->find_named(core.constant_operand(load.name));
  if (slot.exists() && !slot.details.is_accessor() && core.skip_unless_it_runs()) return;
  const Nodes arguments{core.read(load.name), core.address_of(&cache), core.raw(load.is_for_typeof)};
  core.set_result(core.call_runtime(load_global_slowly, arguments));
}

void reduce_store_global(Core& core) {
  const auto& store = core.op<op::StoreGlobal>();
  auto& cache = core.site<GlobalSite>(store.site);
  auto* cell = cache.cell->as<PropertyCell>(core.isolate());
  if (cell->state() == PropertyCell::State::Mutable) {
    store_global_variable(core, cell, core.read(store.source));
    return;
  }
  core.call_runtime(store_global_slowly, {core.read(store.name), core.address_of(&cache),
                                          core.read(store.source), core.raw(store.is_strict)});
}

}  // namespace i6::internal::ir::graph_builder

#include "optimizer/graph_builder/shared/contexts.h"

#include "optimizer/graph_builder/shared/allocation.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal::ir::graph_builder {
namespace {

struct Contexts {
  // The parent of a new context, or the context of a new closure. Otherwise null.
  Node* made_with(const Node* node) const {
    const auto found = enclosing.find(node);
    return found != enclosing.end() ? found->second : nullptr;
  }

  HashMap<const Node*, Node*> enclosing;
  HashMap<const Node*, SharedFunction*> functions;
  const Node* varying = nullptr;
  Value example;
};

Value create_context_value(Isolate& isolate, Value parent, uint32_t slot_count, uint32_t hole_count) {
  return create_context(isolate, parent, slot_count, hole_count);
}

Node* parent_of(Core& core, Node* context) {
  if (const auto* known = core.constant_as<Context>(context)) return core.constant(known->parent);
  if (Node* parent = core.notes<Contexts>().made_with(context)) return parent;
  return load_from_context(core, context, offsetof(Context, parent), Region::None);
}

}  // namespace

Node* make_context(Core& core, Node* parent, uint32_t slot_count, uint32_t hole_count) {
  Node* undefined = core.undefined();
  Node* hole = core.hole();
  Node* context = nullptr;
  if (slot_count > max_inline_items) {
    context = core.call_helper<create_context_value>({parent, core.raw(slot_count), core.raw(hole_count)},
                                                     types::internal);
  } else {
    const Map* map = Context::own_map.as<Map>(core.isolate());
    context = core.allocate(map, Context::offset_of(slot_count), core.smi(slot_count));
    core.initialize(context, offsetof(Context, parent), parent, Region::None);
    for (uint32_t slot = 0; slot < slot_count; ++slot) {
      Node* value = slot < hole_count ? hole : undefined;
      core.initialize(context, Context::offset_of(slot), value, core.graph().regions.of_slot(slot));
    }
  }
  core.notes<Contexts>().enclosing[context] = parent;
  return context;
}

Node* make_closure(Core& core, SharedFunction* shared, Node* context) {
  Node* closure = allocate_closure(core, shared, context);
  auto& notes = core.notes<Contexts>();
  notes.enclosing[closure] = context;
  notes.functions[closure] = shared;
  return closure;
}

SharedFunction* function_of_new_closure(Core& core, const Node* closure) {
  const auto& functions = core.notes<Contexts>().functions;
  const auto found = functions.find(closure);
  return found != functions.end() ? found->second : nullptr;
}

Node* context_of_closure(Core& core, Node* closure) {
  if (const auto* function = core.constant_as<JSFunction>(closure)) return core.constant(function->context);
  if (Node* context = core.notes<Contexts>().made_with(closure)) return context;
  return core.load(closure, offsetof(JSFunction, context), Region::None);
}

// A function that has been resumed has no context in a register that it will not need from that point on.
Node* guarded_by_context(Core& core, Node* load, const Node* context) {
  const SharedFunction* function = core.scope().function;
  const bool may_be_resumed =
      function->is(SharedFunction::IsGenerator) || function->is(SharedFunction::IsAsync);
  return guarded_by(load, context->is_constant() || !may_be_resumed ? load : nullptr);
}

Node* load_from_context(Core& core, Node* context, size_t offset, Region region) {
  return guarded_by_context(core, core.load(context, offset, region), context);
}

Node* outer_context(Core& core, Node* context, int32_t depth) {
  for (; depth != 0; --depth) context = parent_of(core, context);
  return context;
}

void note_varying_context(Core& core, const Node* context, Value example) {
  auto& notes = core.notes<Contexts>();
  notes.varying = context;
  notes.example = example;
}

// Closures that differ in their own variables mostly come from one module, whose context is the outermost or
// a large one. Given that, its functions and constants are known.
Node* guess_shared_context(Core& core, Node* context, int32_t depth) {
  constexpr uint32_t large_context = 24;
  const auto& notes = core.notes<Contexts>();
  for (; depth != 0 && context != notes.varying && notes.made_with(context) != nullptr; --depth)
    context = notes.made_with(context);
  if (context != notes.varying) return outer_context(core, context, depth);
  for (const auto* example = notes.example.as<Context>(core.isolate());; --depth) {
    if (example->length() >= large_context || !example->parent->is<Context>(core.isolate())) {
      core.check(DeoptReason::WrongContext, Op::CheckSame, {context, core.constant(example)});
      return outer_context(core, core.constant(example), depth);
    }
    if (depth == 0) return context;
    context = parent_of(core, context);
    example = example->parent->as<Context>(core.isolate());
  }
}

}  // namespace i6::internal::ir::graph_builder

// The way into the outermost function.
#include "optimizer/graph_builder/graph_builder.h"

#include "optimizer/graph_builder/core/core.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/contexts.h"

namespace i6::internal::ir::graph_builder {
namespace {

Node* header_field(Core& core, size_t offset) {
  return core.graph().make(Op::FrameField, {},
                           FrameOffset{static_cast<int32_t>(offset - sizeof(FrameHeader))});
}

void load_arguments(Core& core) {
  const Scope& scope = core.scope();
  Nodes values;
  for (uint32_t index = 0; index <= scope.bytecode->parameter_count; ++index) {
    Node* value = core.emit(Op::Argument, {}, Integer{static_cast<int32_t>(index)});
    value->types = types::value;
    if (index != 0 && scope.signature.is_decided() && scope.signature.takes_double(index - 1)) {
      value->form = Form::Float64;
      value->types = types::number;
      value->is_often_integer = true;  // So the hints decide, as they do for a tagged one.
    }
    values.push_back(value);
  }
  core.enter_function(values, core.load(scope.closure, offsetof(JSFunction, context), Region::None));
}

void load_entered_registers(Core& core) {
  const uint32_t count = core.scope().bytecode->register_count;
  core.scope().liveness.for_each_live(core.at().offset(), [&](uint32_t reg) {
    const auto distance = static_cast<int32_t>(sizeof(FrameHeader) + (size_t{count - reg} * word_size));
    core.set_register(static_cast<int32_t>(reg), core.emit(Op::EnteredRegister, {}, FrameOffset{-distance}));
  });
}

void specialize_for_closure(Core& core, JSFunction* closure) {
  Scope& scope = core.scope();
  const SharedFunction* function = scope.function;
  if (function->closure_count >= 2 || function->is(SharedFunction::ServesManyClosures)) {
    if (!function->is(SharedFunction::SharesNoContext))
      note_varying_context(core, core.read(context_register), closure->context);
    return;
  }
  core.check(DeoptReason::WrongClosure, Op::CheckSame, {scope.closure, core.constant(closure)});
  scope.closure = core.constant(closure);
  core.set_register(context_register, core.constant(closure->context));
  core.drop_checkpoint();
}

void build(Core& core, SharedFunction* function, JSFunction* closure, EntryPoint entry) {
  Scope scope = core.make_scope(function);
  scope.is_entered_at_loop = entry.is_loop();
  if (entry == EntryPoint::unboxed()) scope.signature = scope.bytecode->signature;
  core.begin(scope);
  scope.closure = header_field(core, offsetof(FrameHeader, function));
  scope.closure->types = types::function;
  scope.new_target =
      function->takes_new_target() ? header_field(core, offsetof(FrameHeader, new_target)) : core.undefined();
  core.constant(function);

  if (scope.is_entered_at_loop) {
    scope.at.seek(entry.loop_offset());
    load_entered_registers(core);
  } else {
    load_arguments(core);
  }
  specialize_for_closure(core, closure);
  if (!scope.is_entered_at_loop) core.emit(Op::Poll, {}, PollKind::Entry);
  core.drop_checkpoint();  // It would keep every parameter alive.
  core.walk();
  core.heap().finish();
}

}  // namespace
}  // namespace i6::internal::ir::graph_builder

namespace i6::internal::ir {

void build_graph(Isolate& isolate, Graph& graph, Code* code, JSFunction* closure, EntryPoint entry) {
  isolate.is_collection_paused = true;
  graph_builder::Core core(isolate, graph, code, graph_builder::reduce_instruction);
  graph_builder::build(core, code->function, closure, entry);
  isolate.is_collection_paused = false;
}

}  // namespace i6::internal::ir

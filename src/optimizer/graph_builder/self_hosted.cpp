#include "optimizer/graph_builder/self_hosted.h"

#include "bytecode/builder.h"
#include "bytecode/runtime_functions.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

constexpr Register array{this_register};
constexpr Register callback{2};
constexpr Register second{3};
constexpr Register index{4};
constexpr Register end{5};
constexpr Register filled{6};
constexpr Register element{7};
constexpr Register outcome{8};
constexpr BytecodeBuilder::FrameShape frame{.register_count = 9, .parameter_count = 5, .local_count = 2};

Bytecode* generate_loop(Heap& heap, Builtin method) {
  const bool finds_element = method == Builtin::ArrayFind || method == Builtin::ArrayFindLast;
  const bool finds_index = method == Builtin::ArrayFindIndex || method == Builtin::ArrayFindLastIndex;
  BytecodeBuilder code(heap, 0);
  const Operand undefined = code.constant(Value::undefined());
  const auto boolean = [&](bool truth) { return code.constant(Value::boolean(truth)); };
  const auto call_runtime = [&](Register result, RuntimeFunction function,
                                std::initializer_list<Operand> arguments) {
    code.emit(Opcode::CallRuntime, {result, function}, {arguments.begin(), arguments.size()});
  };
  const Label next = code.new_label();
  const Label done = code.new_label();

  const Label header = code.bind_loop_header();
  code.emit(goes_backward(method) ? Opcode::JumpIfGreater : Opcode::JumpIfLess, {index, end, false, done});
  call_runtime(element, RuntimeFunction::GetElement, {array, index, boolean(!finds_element && !finds_index)});
  code.emit(Opcode::JumpIfSame, {element, code.constant(Value::hole()), true, next});
  if (reduces(method)) {
    code.emit(Opcode::Call, {second, callback},
              std::array<Operand, 5>{undefined, second, element, index, array});
  } else {
    code.emit(Opcode::Call, {outcome, callback}, std::array<Operand, 4>{second, element, index, array});
  }
  if (method == Builtin::ArrayMap) {
    call_runtime(outcome, RuntimeFunction::PutElement, {filled, index, outcome});
  } else if (method != Builtin::ArrayForEach && !reduces(method)) {
    code.emit(Opcode::JumpIfTruthy, {outcome, method == Builtin::ArrayEvery, next});
    if (method == Builtin::ArrayFilter) {
      call_runtime(outcome, RuntimeFunction::AppendElement, {filled, element});
    } else {
      code.emit(Opcode::Return, {finds_element || finds_index ? Operand(finds_index ? index : element)
                                                              : boolean(method == Builtin::ArraySome)});
    }
  }
  code.bind(next);
  code.emit(goes_backward(method) ? Opcode::Decrement : Opcode::Increment, {index, index});
  code.emit(Opcode::Loop, {header});

  code.bind(done);
  Operand result = finds_index ? code.constant(Value::smi(-1)) : undefined;
  if (method == Builtin::ArrayMap) call_runtime(outcome, RuntimeFunction::SetLength, {filled, end});
  if (method == Builtin::ArrayMap || method == Builtin::ArrayFilter) result = filled;
  if (method == Builtin::ArrayEvery || method == Builtin::ArraySome)
    result = boolean(method == Builtin::ArrayEvery);
  code.emit(Opcode::Return, {reduces(method) ? second : result});
  return code.finish(frame).value();  // Too small to fail.
}

Bytecode* generate_resumption(Heap& heap, Resumption kind) {
  constexpr Register generator{this_register};
  constexpr Register value{2};
  constexpr Register unused{3};
  using Pair = std::array<Operand, 2>;
  BytecodeBuilder code(heap, 0);
  BytecodeBuilder::Range running{.begin = code.mark()};
  code.emit(Opcode::CallRuntime, {value, RuntimeFunction::ResumeGenerator}, Pair{generator, value});
  running.end = code.mark();
  code.emit(Opcode::CallRuntime,
            {value, kind == Resumption::ByNext ? RuntimeFunction::ResultOfResumption
                                               : RuntimeFunction::StepOfResumption},
            Pair{generator, value});
  code.emit(Opcode::Return, {value});
  // Without a Catch, which would not run once the script has been terminated.
  code.begin_handler(running);
  code.emit(Opcode::CallRuntime, {unused, RuntimeFunction::AbandonGenerator},
            std::array<Operand, 1>{generator});
  code.emit(Opcode::Return, {unused});
  // It is too small to fail.
  return code.finish({.register_count = 4, .parameter_count = 1, .local_count = 1}).value();
}

JSFunction* wrap(JSFunction* method, Bytecode* bytecode) {
  Heap& heap = method->heap();
  SharedFunction* shared = SharedFunction::create(heap, method->shared->realm, SharedFunction::IsStrict);
  shared->flags |= SharedFunction::IsSelfHosted | SharedFunction::NeverOptimize | SharedFunction::HasBudget;
  shared->name = method->shared->name;
  shared->bytecode = bytecode;
  shared->bytecode->function = shared;
  shared->budget = INT32_MAX;
  return create_closure(shared, method);
}

}  // namespace

JSFunction* create_self_hosted_loop(JSFunction* method) {
  return wrap(method, generate_loop(method->heap(), method->shared->builtin));
}

JSFunction* create_resumption(JSFunction* next, Resumption kind) {
  JSFunction* self_hosted = wrap(next, generate_resumption(next->heap(), kind));
  if (kind == Resumption::ByLoop) self_hosted->shared->flags |= SharedFunction::IsHiddenFromTraces;
  return self_hosted;
}

}  // namespace i6::internal

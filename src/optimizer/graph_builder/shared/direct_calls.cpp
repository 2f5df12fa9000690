#include "optimizer/graph_builder/shared/direct_calls.h"

#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/hints.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Whether some `return` gives what an operator has just made of doubles.
bool seems_to_return_doubles(const Bytecode* bytecode) {
  bool follows_arithmetic = false;
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    if (at.opcode() == Opcode::Return && follows_arithmetic) return true;
    const bool is_arithmetic = at.opcode() >= Opcode::Add && at.opcode() <= Opcode::Power;
    const int32_t hints = is_arithmetic ? at.as<op::Add>().hints : 0;
    follows_arithmetic = (hints & (SawDouble | GaveDouble)) != 0 && (hints & ~number_hints) == 0;
  }
  return false;
}

UnboxedSignature signature_for(const Invocation& call, const Bytecode* bytecode) {
  UnboxedSignature signature{};
  for (size_t index = 0; index < std::min<size_t>(call.count(), bytecode->parameter_count); ++index) {
    if (call.values[index + 1]->form == Form::Float64) signature.double_parameters |= 1U << index;
  }
  signature.returns_double = signature.is_decided() && seems_to_return_doubles(bytecode);
  return signature;
}

// The check of the result belongs to the instruction after the call, since that is where a failure goes on.
template <typename Function>
auto at_next_instruction(Core& core, Function&& function) {
  Decoder& at = core.scope().at;
  const uint32_t offset = at.offset();
  at.advance();
  const auto result = function();
  at.seek(offset);
  return result;
}

bool agrees_with(Core& core, const Invocation& call, UnboxedSignature signature) {
  for (size_t index = 0; index < max_direct_parameters; ++index) {
    if (signature.takes_double(index) && (index >= call.count() || !call.values[index + 1]->is_only(types::number)))
      return false;
  }
  if (!signature.returns_double) return true;
  return core.opcode() == Opcode::Call &&
         !at_next_instruction(core, [&] { return core.history().has_failed_for(DeoptReason::ResultType); });
}

// Undecided if the call is to be a plain direct one.
UnboxedSignature choose_signature(Core& core, const Invocation& call, Bytecode* bytecode) {
  // The code for the entry is made for a closure.
  if (!call.callee->is_constant() || call.new_target != nullptr) return {};
  const UnboxedSignature wanted = signature_for(call, bytecode);
  if (!bytecode->signature.is_decided()) bytecode->signature = wanted;
  const bool gains = (wanted.double_parameters & bytecode->signature.double_parameters) != 0;
  return gains && agrees_with(core, call, bytecode->signature) ? bytecode->signature : UnboxedSignature{};
}

Node* call_entry(Core& core, const Invocation& call, const SharedFunction* callee, UnboxedSignature signature) {
  const Bytecode* bytecode = callee->bytecode;
  Nodes inputs = call.inputs(core);
  inputs.resize(DirectCall::first_argument + bytecode->parameter_count, core.undefined());
  for (size_t index = 0; index < bytecode->parameter_count; ++index) {
    Node*& argument = inputs[DirectCall::first_argument + index];
    if (signature.takes_double(index)) argument = to_float64(core, argument);
  }
  const bool passes_count = bytecode->keeps_arguments();
  Node* node = core.graph().make(Op::CallDirect, inputs,
                                 DirectCall{.shared = callee->offset(),
                                            .argument_count = static_cast<uint8_t>(passes_count ? call.count() : 0),
                                            .signature = signature,
                                            .passes_new_target = callee->takes_new_target(),
                                            .passes_count = passes_count});
  node->types = signature.returns_double ? types::any : call.result_types();
  return core.add_call(node);
}

void finish_with_result(Core& core, Node* result, UnboxedSignature signature) {
  if (signature.returns_double && core.is_reachable()) {
    core.set_result(result);
    result = at_next_instruction(core, [&] { return core.check(DeoptReason::ResultType, Op::UnboxResult, {result}); });
    result->is_often_integer = true;  // The hints of its users say more.
    core.drop_checkpoint();           // It may hold the sentinel.
  }
  core.finish(result);
}

}  // namespace

bool can_call_directly(const SharedFunction* callee, const Invocation& call) {
  const Bytecode* bytecode = callee->bytecode;
  if (bytecode == nullptr || callee->is(SharedFunction::NeverOptimize) || !has_direct_entry(bytecode))
    return false;
  return call.count() <= bytecode->parameter_count || !bytecode->keeps_arguments();
}

void finish_with_direct_call(Core& core, const Invocation& call, SharedFunction* callee) {
  callee->flags |= SharedFunction::KeepsBytecode;
  Bytecode* bytecode = core.constant_kept(callee)->bytecode;
  const UnboxedSignature signature = choose_signature(core, call, bytecode);
  if (signature.is_decided()) {
    Node* entry = core.load_raw(core.constant(bytecode), offsetof(Bytecode, unboxed_entry), Region::Other, Form::Int32);
    Path has_no_entry = core.split(entry, Condition::NotEqual, core.integer(0));
    core.weigh(has_no_entry, mir::odds::rare);
    finish_with_result(core, call_entry(core, call, callee, signature), signature);
    core.resume(std::move(has_no_entry));
  }
  finish_with_result(core, call_entry(core, call, callee, {}), signature);
}

}  // namespace i6::internal::ir::graph_builder

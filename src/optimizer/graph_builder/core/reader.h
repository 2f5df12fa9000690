// The first layer of the core: the current instruction, its feedback, and constants. It schedules nothing.
#pragma once

#include "bytecode/feedback.h"
#include "optimizer/graph_builder/core/heap_view.h"
#include "optimizer/graph_builder/core/state.h"

namespace i6::internal::ir::graph_builder {

class Reader {
 public:
  Isolate& isolate() const { return isolate_; }
  Graph& graph() const { return graph_; }
  HeapView& heap() { return heap_; }
  // The outermost one.
  const SharedFunction* compiled_function() const { return compiled_function_; }
  Scope& scope() const { return *scope_; }
  Realm* realm() const { return realm_of(scope_->function); }

  const Decoder& at() const { return scope_->at; }
  Opcode opcode() const { return at().opcode(); }
  template <template <typename> typename Instruction>
  const Instruction<int32_t>& op() const {
    return at().as<Instruction>();
  }
  Decoder next_instruction() const { return Decoder(scope_->bytecode, at().next_offset()); }
  Value constant_operand(int32_t operand) const { return scope_->bytecode->constant(operand); }

  template <typename Feedback>
  Feedback& site(int32_t index) const {
    return site_at<Feedback>(scope_->bytecode->feedback, index);
  }
  // The instruction that the nodes being made answer to. For a self-hosted function, that is its call.
  Site current_site() const {
    const Scope* scope = scope_;
    while (scope->function->is(SharedFunction::IsSelfHosted)) scope = scope->caller;
    return {scope->bytecode->offset(), scope->at.offset()};
  }
  SiteHistory history() const { return history_of(isolate_, current_site()); }
  // Whether the instruction may get code for only the cases that its feedback shows.
  bool speculates() const { return !isolate_.flags.always_opt && !history().defeats_guesses(); }
  // That the instruction goes on at this offset.
  std::optional<float> probability_of(uint32_t target) const {
    return scope_->counts.probability(at(), target);
  }

  Node* constant(Value value) { return heap_.constant(value); }
  Node* undefined() { return constant(Value::undefined()); }
  Node* hole() { return constant(Value::hole()); }
  Node* boolean(bool truth) { return constant(Value::boolean(truth)); }
  Node* smi(int64_t value) { return constant(Value::smi(value)); }
  Node* integer(int64_t value) { return graph_.int_constant(static_cast<int32_t>(value)); }
  // For a cell that the code refers to by its offset.
  template <typename T>
  T* constant_kept(T* cell) {
    constant(cell);
    return cell;
  }
  // Null unless the node is a constant T.
  template <typename T>
  T* constant_as(const Node* node) const {
    return heap_.constant_as<T>(node);
  }

  // Arguments for C++ functions: a plain integer, a place in an old cell, and the call's list of values.
  Node* raw(int64_t value) { return graph_.make(Op::WordConstant, {}, Integer{static_cast<int32_t>(value)}); }
  Node* address_of(const void* place) {
    return graph_.make(Op::FixedAddress, {}, CageOffset{cage::offset_of(place)});
  }
  Node* list_address() { return graph_.make(Op::ListAddress); }

 protected:
  Reader(Isolate& isolate, Graph& graph, Code* code)
      : isolate_(isolate), graph_(graph), heap_(isolate, graph, code), compiled_function_(code->function) {}

  Isolate& isolate_;
  Graph& graph_;
  HeapView heap_;
  Scope* scope_ = nullptr;

 private:
  const SharedFunction* compiled_function_;
};

}  // namespace i6::internal::ir::graph_builder

// Jumps and tests.
#include "objects/long_work.h"
#include "optimizer/backend/emitter.h"
#include "optimizer/ir/folding.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

uint32_t serve_poll(Isolate& isolate, uint32_t /*unused*/, uint32_t /*unused*/, uint32_t /*unused*/) {
  return isolate.serve_poll().threw() ? 0 : 1;
}

// Only a loop: it has the room that its function's entry checked for.
uint32_t serve_interrupts(Isolate& isolate, uint32_t /*unused*/, uint32_t /*unused*/, uint32_t /*unused*/) {
  return isolate.serve_interrupts().threw() ? 0 : 1;
}

uint32_t may_go_on(Isolate& isolate, uint32_t /*unused*/, uint32_t /*unused*/, uint32_t /*unused*/) {
  return check_stop(isolate).threw() ? 0 : 1;
}

uint32_t compare_strictly(Isolate& isolate, uint32_t left, uint32_t right, uint32_t /*unused*/) {
  return is_strictly_equal(isolate, Value::from_bits(left), Value::from_bits(right)) ? 1 : 0;
}

}  // namespace

// An interrupt never invalidates code, and a termination skips all handlers, so this needs no frame state.
void Emitter::emit_poll(std::optional<Label> target) {
  const Label done = target.value_or(new_label());
  const Label is_due = defer([=, this, probe = probe_call(unprobed_origin_),
                              call = preserving_call(target ? serve_interrupts : serve_poll)] {
    probe();
    call({});
    branch(scratch, Condition::NotEqual, 0, done);
    jump(unwind_);
  });
  if (target) {
    branch(stack, Condition::AboveOrEqual, poll_limit, done, Width::Pointer);
    jump(is_due);
  } else {
    branch(stack, Condition::Below, poll_limit, is_due, Width::Pointer);
    bind(done);
  }
}

// Returns what emits a poll that does nothing but end the script, and so fits anywhere.
std::function<void()> Emitter::stop_check() {
  return [this, call = preserving_call(may_go_on)] {
    const Label done = new_label();
    branch(stack, Condition::AboveOrEqual, poll_limit, done, Width::Pointer);
    call({});
    branch(scratch, Condition::Equal, 0, unwind_);
    bind(done);
  };
}

// A deep recursion can do any amount of work on its way back, unless each call has very little left to do.
void Emitter::emit_return() {
  if (polls_on_return_) {
    const Label done = new_label();
    branch(stack, Condition::Below, poll_limit, defer([=, this, check = stop_check()] {
             check();
             jump(done);
           }),
           Width::Pointer);
    bind(done);
  }
  allocator_.emit_move(allocator_.move_of(result, input(0)));
  leave_own_frame();
}

// A branch goes straight past a successor that would only jump on or deoptimize.
Label Emitter::label_for_edge(const Block* successor) {
  const Node* only = successor->nodes.size() == 1 ? successor->nodes[0] : nullptr;
  const bool only_jumps =
      only != nullptr && only->op == Op::Goto && !successor->successors[0]->is_loop_header();
  if (only != nullptr && only->op == Op::Deoptimize) {
    is_skipped_[successor->index] = true;
    return deoptimize(only);
  }
  if (only_jumps && allocator_.plan_edge(successor).empty()) {
    is_skipped_[successor->index] = true;
    return labels_[successor->successors[0]->index];
  }
  allocator_.pass_on_to(successor);
  return labels_[successor->index];
}

bool Emitter::is_next(Label label) const {
  size_t index = block_->index + 1;
  while (index < labels_.size() && is_skipped_[index]) ++index;
  return index < labels_.size() && labels_[index] == label;
}

void Emitter::go_to(Label label) {
  if (!is_next(label)) jump(label);
}

void Emitter::emit_goto() {
  const Block* successor = block_->successors[0];
  allocator_.emit_moves(allocator_.plan_edge(block_));
  const auto is_in_inner_loop = [&](const Block* block) { return block->loop != successor; };
  const bool starts_long_run =
      successor->is_loop_header() && (successor->index > block_->index ||
                                      std::any_of(graph_.blocks.begin() + successor->index,
                                                  graph_.blocks.begin() + block_->index, is_in_inner_loop));
  if (starts_long_run) allocator_.clear_stale_slots(successor);
  if (successor->index <= block_->index) {
    allocator_.start_block(successor);
    emit_poll(labels_[successor->index]);
  } else {
    go_to(labels_[successor->index]);
  }
}

void Emitter::branch_to(Condition condition, Label holds, Label fails) {
  if (is_next(holds)) {
    jump_if(negated(condition), fails);
  } else {
    jump_if(condition, holds);
    go_to(fails);
  }
}

// A comparison with a NaN looks like Below, so the operands go in the order that asks for Above.
void Emitter::test_floats(Operand left, Operand right, Label holds, Label fails) {
  auto condition = static_cast<Condition>(node_->option);
  if (condition == Condition::Below || condition == Condition::BelowOrEqual) {
    std::swap(left, right);
    condition = swapped(condition);
  }
  compare_doubles(left.float_reg(), right);
  if (condition == Condition::Equal) jump_if(Condition::Unordered, fails);
  branch_to(condition, holds, fails);
}

// Unless both are tagged, one is an unboxed number and the other a Smi constant or no number at all.
void Emitter::test_same(Operand left, Operand right, Label holds, Label fails) {
  const Node* first = input(0);
  const Node* second = input(1);
  if (first->form == Form::Tagged && second->form != Form::Tagged) {
    std::swap(first, second);
    std::swap(left, right);
  }
  if (first->form != Form::Tagged &&
      (!second->is_number_constant() || (first->form == Form::Uint32 && second->number < 0))) {
    go_to(fails);
    return;
  }
  if (first->form == Form::Float64) {
    move_double_constant(float_scratch, second->number);
    compare_doubles(left.float_reg(), float_scratch);
    jump_if(Condition::Unordered, fails);
  } else {
    compare(left, first->form == Form::Tagged ? right : static_cast<int32_t>(second->number));
  }
  branch_to(Condition::Equal, holds, fails);
}

void Emitter::test_truthy(Operand value, Label holds, Label fails) {
  const Node* source = input(0);
  if (source->form == Form::Float64) {
    move_double_constant(float_scratch, 0);
    compare_doubles(value.float_reg(), float_scratch);
    branch_to(Condition::NotEqual, holds, fails);
  } else if (source->is_integer() || source->is_only(types::smi)) {
    compare(value, 0);
    branch_to(Condition::NotEqual, holds, fails);
  } else if (source->is_only(types::unique)) {
    compare(value, Value::boolean(false));
    branch_to(Condition::Above, holds, fails);
  } else {
    // Oddballs and objects in line.
    const Label general = defer([=, this] {
      jump_if_truthy(value.reg(), true, holds);
      jump(fails);
    });
    if (source->may_be(types::smi)) jump_if_smi(value, general);
    branch(value, Condition::BelowOrEqual, Value::boolean(false), fails);
    compare(map_field(value.reg()), BigInt::own_map);
    branch_to(Condition::Above, holds, general);
  }
}

void Emitter::emit_branch() {
  const Op op = node_->op;
  const auto in_register = [&](Node* value) {
    return value->form == Form::Float64 ? Operand(allocator_.use_float(value)) : allocator_.use(value);
  };
  const Outcome outcome = predict(node_);
  Operand left = 0;
  Operand right = 0;
  if (outcome == Outcome::Unknown) {
    const bool takes_operands = op == Op::BranchInt || op == Op::BranchSame;
    const auto fetch = [&](Node* value) {
      return takes_operands && value->form != Form::Float64 ? allocator_.operand(value) : in_register(value);
    };
    left = fetch(input(0));
    if (op == Op::BranchEqual)
      right = node_->option != 0 ? Operand(input(1)->immediate) : in_register(input(1));
    if (takes_operands || op == Op::BranchFloat || op == Op::BranchDoubleHole) right = fetch(input(1));
  }
  const Label holds = label_for_edge(block_->successors[0]);
  const Label fails = label_for_edge(block_->successors[1]);
  if (outcome != Outcome::Unknown) {
    go_to(outcome == Outcome::Holds ? holds : fails);
    return;
  }
  switch (op) {
    case Op::BranchInt: {
      const auto condition = static_cast<Condition>(node_->option);
      left.is_immediate() ? compare(right, left) : compare(left, right);
      branch_to(left.is_immediate() ? swapped(condition) : condition, holds, fails);
      break;
    }
    case Op::BranchFloat: test_floats(left, right, holds, fails); break;
    case Op::BranchSame: test_same(left, right, holds, fails); break;
    case Op::BranchEqual: test_equal(left.reg(), right, holds, fails); break;
    case Op::BranchTruthy: test_truthy(left, holds, fails); break;
    case Op::BranchType:
      jump_if_type(left.reg(), static_cast<TypeTest>(node_->option), !is_next(holds),
                   is_next(holds) ? fails : holds);
      if (!is_next(holds)) go_to(fails);
      break;
    case Op::BranchSmi:
      test(left, Value::reference_tag);
      branch_to(Condition::Zero, holds, fails);
      break;
    case Op::BranchObjectType:
      if (input(0)->may_be(types::smi)) jump_if_smi(left, fails);
      move(scratch, map_field(left.reg()));
      compare(field(scratch, I6_OFFSET(Map, type)), node_->option, Width::Byte);
      branch_to(Condition::Equal, holds, fails);
      break;
    case Op::BranchMaps:
      compare_maps(left.reg(), holds, fails);
      branch_to(Condition::Equal, holds, fails);
      break;
    default:
      compare(element_address(left.reg(), right, 3) + word_size,
              static_cast<uint32_t>(DoubleArray::hole_bits >> 32));
      branch_to(Condition::Equal, holds, fails);
  }
}

void Emitter::emit_switch() {
  Node* source = input(0);
  const Operand value =
      source->form == Form::Float64 ? Operand(allocator_.use_float(source)) : allocator_.use(source);
  const Register index = allocator_.temporary();
  Vector<Label> targets;
  for (const Block* successor : block_->successors) targets.push_back(label_for_edge(successor));
  const Label otherwise = targets.back();
  targets.pop_back();
  // Unlike double_to_exact_int32, this takes negative zero.
  const auto from_double = [=, this](Operand number) {
    move_double(float_scratch, number);
    double_to_integer(index, float_scratch);
    integer_to_double(float_scratch, index);
    compare_doubles(float_scratch, number);
    jump_if(Condition::Unordered, otherwise);
    jump_if(Condition::NotEqual, otherwise);
  };
  if (source->form == Form::Float64) {
    from_double(value);
  } else if (source->form == Form::Tagged) {
    const Label has_index = new_label();
    jump_if_not_smi(value, defer([=, this] {
                      branch(map_field(value.reg()), Condition::NotEqual, HeapNumber::own_map, otherwise);
                      from_double(field(value.reg(), I6_OFFSET(HeapNumber, value)));
                      jump(has_index);
                    }));
    untag_smi(index, value);
    bind(has_index);
  } else {
    move(index, value);
    if (source->form == Form::Uint32) branch(index, Condition::Less, 0, otherwise);
  }
  if (node_->immediate != 0) subtract(index, node_->immediate);
  // A few compares are quicker than a jump through a table.
  if (constexpr size_t few = 4; targets.size() <= few) {
    for (uint32_t number = 0; number < targets.size(); ++number)
      branch(index, Condition::Equal, number, targets[number]);
    go_to(otherwise);
    return;
  }
  branch(index, Condition::AboveOrEqual, static_cast<uint32_t>(targets.size()), otherwise);
  jump_through_table(index, targets);
}

// The bits decide, unless one side is a boxed number, a BigInt, or a string that is not interned.
void Emitter::test_equal(Register left, Operand right, Label holds, Label fails) {
  constexpr Value last_interned = static_map(StaticMap::InternedUtf16);
  const auto decide = [=, this] {
    branch(scratch, Condition::NotEqual, 0, holds);
    jump(fails);
  };
  const auto compare_strings = [=, this, check = stop_check()] {
    constexpr int32_t length = I6_OFFSET(String, length_word);
    move(second_scratch, right);
    branch(field(left, length), Condition::NotEqual, field(second_scratch, length), fails);
    check();
    call_lookup(target_.routines.compare_strings, left, right);
    decide();
  };
  if (right.is_immediate()) {
    const Value first_other = static_map(StaticMap::FlatLatin1);
    branch(left, Condition::Equal, right, holds);
    if (input(0)->may_be(types::smi)) jump_if_smi(left, fails);
    move(scratch, map_field(left));
    subtract(scratch, first_other);
    compare(scratch, static_map(StaticMap::RopeUtf16).bits() - first_other.bits());
    branch_to(Condition::Above, fails, defer([=, this] {
                const Address twin = field(left, I6_OFFSET(String, hash_or_twin));
                branch(twin, Condition::Equal, right, holds);
                jump_if_not_smi(twin, fails);
                compare_strings();
              }));
    return;
  }

  const Label by_bits = new_label();
  const Label slow = defer([=, this, call = preserving_call(compare_strictly)] {
    const Label general = new_label();
    jump_if_not_string(left, general);
    jump_if_not_string(right.reg(), fails);
    branch(left, Condition::Equal, right, holds);
    compare_strings();
    bind(general);
    call({left, right});
    decide();
  });
  if (input(0)->may_be(types::smi)) {
    jump_if_smi(left, defer([=, this] {
                  jump_if_smi(right, by_bits);
                  branch(map_field(right.reg()), Condition::Equal, HeapNumber::own_map, slow);
                  jump(fails);
                }));
  }
  if (!input(0)->is_only(types::string)) branch(map_field(left), Condition::Above, BigInt::own_map, by_bits);
  branch(map_field(left), Condition::Above, last_interned, defer([=, this] {
           branch(map_field(left), Condition::Equal, Symbol::own_map, by_bits);
           jump(slow);
         }));
  if (input(1)->may_be(types::smi)) jump_if_smi(right, fails);
  branch(map_field(right.reg()), Condition::Above, last_interned, slow);
  bind(by_bits);
  compare(left, right);
  branch_to(Condition::Equal, holds, fails);
}

void Emitter::has_prototype() {
  const Register value = allocator_.use(input(0));
  const Operand prototype = allocator_.operand(input(1));
  const Register target = allocator_.define(Sharing::Apart);
  const Label done = new_label();
  move(target, 0);
  walk_prototype_chain(value, prototype, done, deoptimize());
  move(target, 1);
  bind(done);
}

}  // namespace i6::internal::ir

// The walk over a function's instructions.
#include "optimizer/graph_builder/builder.h"

#include "codegen/code_space.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir {
namespace {

Value type_of_value(Isolate& isolate, Value value) { return type_of(isolate, value); }

Completion<Value> catch_exception(Isolate& isolate) { return isolate.catch_exception(); }

Completion<Value> throw_value(Isolate& isolate, Value value, bool is_rethrow) {
  return is_rethrow ? isolate.rethrow(value) : isolate.throw_value(value);
}

}  // namespace

void build_graph(Isolate& isolate, Graph& graph, Code* code, JSFunction* closure, int32_t loop_entry) {
  isolate.is_collection_paused = true;
  Builder(isolate, graph, code).build(closure, loop_entry);
  isolate.is_collection_paused = false;
}

Builder::Builder(Isolate& isolate, Graph& graph, Code* code)
    : isolate_(isolate),
      graph_(graph),
      code_(code),
      heap_(isolate, graph, code),
      routines_(CodeSpace::of(isolate)->routines()) {}

const Liveness& Builder::liveness_of(const Bytecode* bytecode) {
  std::unique_ptr<Liveness>& liveness = livenesses_[bytecode];
  if (liveness == nullptr) liveness = std::make_unique<Liveness>(bytecode);
  return *liveness;
}

const ExecutionCounts& Builder::counts_of(const SharedFunction* function) {
  std::unique_ptr<ExecutionCounts>& counts = counts_[function];
  if (counts == nullptr) counts = std::make_unique<ExecutionCounts>(function);
  return *counts;
}

Site Builder::current_site() const {
  const Scope* scope = scope_;
  while (scope->function->is(SharedFunction::IsSelfHosted)) scope = scope->caller;
  return {scope->bytecode->offset(), scope->at.offset()};
}

void Builder::load_arguments() {
  Nodes values;
  for (uint32_t index = 0; index <= scope_->bytecode->parameter_count; ++index) {
    values.push_back(emit(Op::Argument, {}, Integer{static_cast<int32_t>(index)}));
    values.back()->types = types::value;
  }
  enter_function(*scope_, values, load(scope_->closure, offsetof(JSFunction, context), Region::None));
}

void Builder::load_entered_registers() {
  const uint32_t count = scope_->bytecode->register_count;
  path_.registers.resize(count);
  scope_->liveness.for_each_live(scope_->at.offset(), [&](uint32_t reg) {
    const auto distance = static_cast<int32_t>(sizeof(FrameHeader) + (size_t{count - reg} * word_size));
    path_.registers[reg] = emit(Op::EnteredRegister, {}, FrameOffset{-distance});
  });
}

void Builder::build(JSFunction* closure, int32_t loop_entry) {
  SharedFunction* function = code_->function;
  const Bytecode* bytecode = function->bytecode;
  Scope scope{function, bytecode, liveness_of(bytecode), counts_of(function), Decoder(bytecode)};
  scope_ = &scope;
  function->flags |= SharedFunction::KeepsBytecode;
  enters_loop_ = loop_entry != no_loop_entry;
  path_.block = graph_.make_block();
  const auto header_field = [&](size_t offset) {
    return graph_.make(Op::FrameField, {}, FrameOffset{static_cast<int32_t>(offset - sizeof(FrameHeader))});
  };
  scope.closure = header_field(offsetof(FrameHeader, function));
  scope.closure->types = types::function;
  scope.new_target = function->takes_new_target() ? header_field(offsetof(FrameHeader, new_target))
                                                  : constant(Value::undefined());
  constant(function);

  if (enters_loop_) {
    scope.at.seek(loop_entry);
    load_entered_registers();
  } else {
    load_arguments();
  }
  if (function->closure_count >= 2 || function->is(SharedFunction::ServesManyClosures)) {
    if (!function->is(SharedFunction::SharesNoContext)) varying_context_ = path_.registers[context_register];
    example_context_ = closure->context;
  } else {
    check(DeoptReason::WrongClosure, Op::CheckSame, {scope.closure, constant(closure)});
    scope.closure = constant(closure);
    path_.registers[context_register] = constant(closure->context);
    path_.checkpoint = nullptr;
  }
  if (!enters_loop_) emit(Op::Poll, {}, PollKind::Entry);
  path_.checkpoint = nullptr;  // It would keep every parameter alive.
  walk(scope.at.offset());
  heap_.finish();
}

void Builder::enter_function(Scope& scope, const Nodes& values, Node* context) {
  // Registers that start as garbage may as well start as undefined.
  path_.registers.assign(scope.bytecode->register_count, constant(Value::undefined()));
  path_.registers[context_register] = context;
  std::copy_n(values.begin(), std::min<size_t>(values.size(), scope.bytecode->parameter_count + 1),
              path_.registers.begin() + this_register);
}

void Builder::walk(uint32_t start) {
  Scope& scope = *scope_;
  for (scope.at.seek(start); !scope.at.done();) {
    const uint32_t offset = scope.at.offset();
    if (const auto entry = scope.waiting.find(offset); entry != scope.waiting.end()) {
      Vector<Path> paths = std::move(scope.waiting.extract(entry).mapped());
      if (is_reachable()) paths.insert(paths.begin(), std::exchange(path_, {}));
      merge(std::move(paths), offset);
    }
    if (const LoopInfo* loop = scope.liveness.loop_at(offset); loop != nullptr && is_reachable())
      enter_loop(*loop);
    if (isolate_.observer != nullptr)
      graph_.origin =
          graph_.arena.make<FrameState>(FrameState{scope.caller_state, scope.function->offset(), offset});
    if (is_reachable()) visit();
    uint32_t next = scope.at.next_offset();
    if (scope.at.opcode() == Opcode::Loop) {
      const auto header = static_cast<uint32_t>(op<op::Loop>().target);
      scope.open_loops.erase(header);
      if (scope.waiting.contains(header)) {
        next = header;
      } else {
        scope.peeled_loops.erase(header);
        scope.unrolled_loops.erase(header);
      }
    }
    scope.at.seek(next);
  }
}

Node* Builder::read(int32_t operand) {
  return operand < 0 ? constant(constant_operand(operand)) : path_.registers[operand];
}

Builder::Nodes Builder::read_list() {
  Nodes nodes;
  for (const int32_t operand : scope_->at.list()) nodes.push_back(read(operand));
  return nodes;
}

void Builder::visit() {
#define I6_CASE(name, unused) case Opcode::name:
  switch (scope_->at.opcode()) {
    case Opcode::Move: set_result(read(op<op::Move>().source)); break;
    case Opcode::LoadCallee: set_result(scope_->closure); break;
    case Opcode::LoadNewTarget:
      set_result(scope_->new_target);
      break;
      I6_BINARY_OPERATIONS(I6_CASE, ) visit_binary();
      break;
      I6_UNARY_OPERATIONS(I6_CASE, ) visit_unary();
      break;
      I6_COMPARISONS(I6_CASE, ) visit_comparison();
      break;
    case Opcode::TypeOf: {
      Node* value = read(op<op::TypeOf>().source);
      Node* type = call_helper(type_of_value, {value}, types::string);
      typeof_operands_[type] = value;
      set_result(type);
      break;
    }
    case Opcode::ToString: {
      Node* value = read(op<op::ToString>().source);
      Path other = split(Op::BranchType, {value}, TypeTest::String);
      finish(value);
      if (resume(std::move(other)))
        finish(value->is_only(types::number) ? call_helper(to_string_value, {value}, types::string)
                                             : call_runtime(to_string_value, {value}));
      break;
    }
    case Opcode::ToPropertyKey: {
      // An object as a key is too rare to spoil a loop with a call.
      Node* value = read(op<op::ToPropertyKey>().source);
      Path primitive = split(Op::BranchType, {value}, TypeTest::IsReceiver);
      if (is_reachable() && !skip_unless_it_runs()) finish(call_runtime(to_property_key_value, {value}));
      if (resume(std::move(primitive))) finish(value);
      break;
    }

    case Opcode::Jump: go_to(op<op::Jump>().target); break;
    case Opcode::Loop: close_loop(); break;
    case Opcode::JumpIfTruthy: {
      const auto& jump = op<op::JumpIfTruthy>();
      branch_to(split(Op::BranchTruthy, {read(jump.source)}), jump.sense, jump.target);
      break;
    }
    case Opcode::JumpIfSame: {
      const auto& jump = op<op::JumpIfSame>();
      branch_to(split(Op::BranchSame, {read(jump.source), read(jump.other)}), jump.sense, jump.target);
      break;
    }
    case Opcode::JumpIfType: {
      const auto& jump = op<op::JumpIfType>();
      branch_to(split(Op::BranchType, {read(jump.source)}, static_cast<TypeTest>(jump.test)), jump.sense,
                jump.target);
      break;
    }
    case Opcode::Switch: visit_switch(); break;
    case Opcode::Return: return_value(read(op<op::Return>().source)); break;
    case Opcode::Throw:
      call_runtime(throw_value, {read(op<op::Throw>().source), raw(op<op::Throw>().is_rethrow)});
      terminate(graph_.make(Op::Unreachable));
      break;
    case Opcode::Catch: set_result(call_helper(catch_exception, {}, types::value, Op::CallRuntime)); break;

    case Opcode::LoadGlobal:
    case Opcode::StoreGlobal: visit_global(); break;
    case Opcode::GetNamed:
    case Opcode::GetMethod:
    case Opcode::GetKeyed:
    case Opcode::GetSuper:
    case Opcode::SetNamed:
    case Opcode::SetKeyed:
    case Opcode::DefineKeyed:
    case Opcode::In:
    case Opcode::InstanceOf:
    case Opcode::LoadPrototype: visit_property(); break;

    case Opcode::CreateClosure: set_result(create_closure()); break;
    case Opcode::CreateObject: set_result(create_object()); break;
    case Opcode::CopyProperties: copy_properties(); break;
    case Opcode::CreateArray: set_result(create_array()); break;
    case Opcode::CreateRegExp: {
      const auto& create = op<op::CreateRegExp>();
      const Nodes arguments{address_of(constant_operand(create.pattern).as<Cell>(isolate_)),
                            address_of(constant_operand(create.flags).as<Cell>(isolate_)),
                            address_of(&site<Field<Value>>(create.site))};
      set_result(call_helper(isolate_.upper.create_regexp, arguments, types::plain_object, Op::CallRuntime));
      break;
    }
    case Opcode::CreateArguments:
    case Opcode::CreateRest: set_result(create_arguments()); break;

    case Opcode::Call:
    case Opcode::Construct: visit_call(); break;
    case Opcode::CallRuntime: visit_runtime_call(); break;

    case Opcode::OpenIterator: open_iterator(); break;
    case Opcode::StepIterator: step_iterator(); break;
    case Opcode::SkipIteratorClose: skip_iterator_close(); break;
    case Opcode::OpenForIn: open_for_in(); break;
    case Opcode::StepForIn: step_for_in(); break;
    case Opcode::Resume: resume_generator(); break;
    case Opcode::Suspend: suspend_generator(); break;
    default: visit_variables();
  }
#undef I6_CASE
}

void Builder::visit_variables() {
  switch (scope_->at.opcode()) {
    case Opcode::CoerceThis: {
      Node* receiver = read(op<op::CoerceThis>().receiver);
      if (receiver->is_only(types::nullish)) {
        set_result(constant(realm()->global_object.value()));
      } else if (speculates() && !scope_->function->is(SharedFunction::CoercesThis)) {
        check_type(receiver, TypeTest::IsReceiver);
      } else {
        Path primitive = split(Op::BranchType, {receiver}, TypeTest::IsReceiver);
        finish(receiver);
        resume(std::move(primitive));
        Path wrapped = split(Op::BranchType, {receiver}, TypeTest::IsNullish);
        finish(constant(realm()->global_object.value()));
        if (resume(std::move(wrapped)))
          finish(call_helper(coerce_this, {receiver}, types::object, Op::CallRuntime));
      }
      break;
    }
    case Opcode::CreateContext: {
      const auto& create = op<op::CreateContext>();
      Nodes slots(create.slot_count, constant(Value::undefined()));
      std::fill_n(slots.begin(), create.hole_count, constant(Value::hole()));
      set_result(allocate_context(read(create.parent), slots));
      break;
    }
    case Opcode::CloneContext:
      set_result(call_helper(clone_context, {read(op<op::CloneContext>().context)}, types::internal,
                             Op::CallRuntime));
      break;
    case Opcode::LoadSlot: set_result(load_slot()); break;
    case Opcode::StoreSlot: {
      const auto& slot = op<op::StoreSlot>();
      store(outer_context(read(slot.context), slot.depth),
            static_cast<int32_t>(Context::offset_of(slot.slot)), read(slot.source),
            graph_.regions.of_slot(slot.slot));
      break;
    }
    case Opcode::CheckInitialized: {
      const auto& test = op<op::CheckInitialized>();
      if (!history().has_failed_for(DeoptReason::Uninitialized)) {
        check(DeoptReason::Uninitialized, Op::CheckNotHole, {read(test.source)});
        break;
      }
      Path initialized = split(Op::BranchSame, {read(test.source), constant(Value::hole())});
      if (is_reachable()) {
        call_runtime(throw_uninitialized, {constant(constant_operand(test.name))});
        terminate(graph_.make(Op::Unreachable));
      }
      resume(std::move(initialized));
      break;
    }
    case Opcode::LoadResumed: {
      const auto& resumed = op<op::LoadResumed>();
      Node* generator = read(resumed.generator);
      path_.registers[resumed.value] = load(generator, offsetof(JSGenerator, sent_value), Region::Other);
      path_.registers[resumed.mode] =
          load(generator, offsetof(JSGenerator, resume_mode), Region::Other, types::smi);
      break;
    }
    default: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::ir

// The shortcuts in front of the iterator protocol. Each falls through to that where it does not apply.
#include "runtime/operations/iteration.h"

#include "optimizer/graph_builder/instructions/builtin_iterators.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/iterators.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal::ir::graph_builder {
namespace {

// In IteratorSite::kinds.
constexpr int32_t bit_for(ElementsKind kind) { return 1 << static_cast<int>(kind); }

constexpr bool saw_only_fast_arrays(int32_t kinds) {
  int32_t others = kinds;
  for (const ElementsKind kind : fast_kinds) others &= ~bit_for(kind);
  return kinds != 0 && others == 0;
}

Value can_skip_protocol(Isolate& isolate, Value source) {
  return Value::boolean(is_plainly_iterable_array(isolate, source) &&
                        is_fast(source.as<JSObject>(isolate)->elements_kind()));
}

void open_array(Core& core, Node* array) {
  if (!core.is_reachable()) return;
  const auto& open = core.op<op::OpenIterator>();
  core.set_register(open.iterator, array);
  core.set_register(open.next, core.integer(0));
  core.go_to(open.opened);
}

Reduction open_plain_array(Core& core, Node* source) {
  if (!depend_on_plain_iteration(core)) return Reduction::Declined;
  Maps maps;
  for (const ElementsKind kind : fast_kinds) maps.push_back(core.realm()->array_map(kind));
  const std::optional<Maps> known = core.known_maps(source);
  if (known && std::ranges::all_of(*known, [&](const Map* map) { return contains(maps, map); }))
    maps = *known;
  Path other = core.split_on_maps(source, maps);
  open_array(core, source);
  core.resume(std::move(other));
  return Reduction::Reduced;
}

void give_value(Core& core, Node* value) {
  const auto& step = core.op<op::StepIterator>();
  core.set_register(step.result, value);
  core.go_to(step.stepped);
}

Reduction step_known_list(Core& core) {
  const auto& step = core.op<op::StepIterator>();
  const Nodes* values = values_in(core, core.read(step.iterator));
  const Node* next = core.read(step.next);
  if (values == nullptr || next->op != Op::IntConstant) return Reduction::Declined;
  const auto index = static_cast<size_t>(next->int_value());
  if (index < values->size()) {
    core.set_register(step.next, core.integer(static_cast<int64_t>(index) + 1));
    give_value(core, (*values)[index]);
  } else {
    core.go_to(step.done);
  }
  return Reduction::Reduced;
}

void step_array(Core& core, const Maps& maps) {
  const auto& step = core.op<op::StepIterator>();
  Node* array = core.read(step.iterator);
  Node* index = to_int32(core, core.read(step.next));
  core.check_maps(array, maps);
  Path exhausted = core.split(index, Condition::Less, load_length(core, array));
  core.weigh(exhausted, core.probability_of(step.done));
  if (core.is_reachable()) {
    Node* value = load_present_element(core, array, maps, index);
    core.set_register(step.next, core.emit(Op::IntAdd, {index, core.integer(1)}));
    give_value(core, value);
  }
  if (core.resume(std::move(exhausted))) core.go_to(step.done);
}

Reduction step_fast_arrays(Core& core, int32_t kinds) {
  if (!saw_only_fast_arrays(kinds) || !core.speculates()) return Reduction::Declined;
  Maps doubles;
  Maps tagged;
  for (const ElementsKind kind : fast_kinds) {
    Maps& group = holds_doubles(kind) ? doubles : tagged;
    if ((kinds & bit_for(kind)) != 0) group.push_back(core.realm()->array_map(kind));
  }
  // An array with properties of its own has another map, and leaves the same feedback.
  const bool expects_others = core.history().has_failed_repeatedly();
  const Maps* last = tagged.empty() ? &doubles : &tagged;
  for (const Maps* maps : {&doubles, &tagged}) {
    if (maps->empty()) continue;
    Path other;
    if (maps != last || expects_others)
      other = core.split_on_maps(core.read(core.op<op::StepIterator>().iterator), *maps);
    if (core.is_reachable()) step_array(core, *maps);
    if (!core.resume(std::move(other))) break;
  }
  return Reduction::Reduced;
}

void step_in_runtime(Core& core, IteratorSite& cache) {
  const auto& step = core.op<op::StepIterator>();
  Node* next = core.read(step.next);
  Node* value = core.call_runtime(step_iterator, {core.read(step.iterator), next, core.address_of(&cache)});
  Path has_answer = core.split(Op::BranchSame, {value, core.constant(no_shortcut)});
  core.go_to(core.at().next_offset());
  core.resume(std::move(has_answer));
  Path has_value = core.split(Op::BranchSame, {value, core.hole()});
  core.go_to(step.done);
  core.resume(std::move(has_value));
  Path is_method = core.split(Op::BranchType, {next}, TypeTest::Number);
  if (core.is_reachable()) {
    // This cannot fail, but it must not be tried again either.
    Node* index = core.emit(Op::ToInt32, {next}, Accepts::Smi);
    core.set_register(step.next, core.emit(Op::IntAdd, {index, core.integer(1)}));
    core.drop_checkpoint();
    give_value(core, value);
  }
  if (core.resume(std::move(is_method))) give_value(core, value);
}

}  // namespace

void reduce_open_iterator(Core& core) {
  const auto& open = core.op<op::OpenIterator>();
  if (open.hints == 0 && core.skip_unless_it_runs()) return;
  // Following the protocol is right for an array too.
  if ((open.hints & OpenedArray) == 0) return;
  Node* source = core.read(open.source);
  attempt(core, open_plain_array, source);
  if (!core.is_reachable()) return;

  // An array with properties of its own has another map.
  const bool saw_only_arrays = open.hints == OpenedArray;
  const bool has_been_reached = core.history().has_failed_for(DeoptReason::NeverRun);
  if (saw_only_arrays && !has_been_reached && core.skip_unless_it_runs()) return;
  Node* can_skip = core.call_helper<can_skip_protocol>({source}, types::boolean);
  Path protocol = core.split(Op::BranchSame, {can_skip, core.boolean(true)});
  open_array(core, source);
  if (core.resume(std::move(protocol)) && saw_only_arrays) core.skip_unless_it_runs();
}

void reduce_step_iterator(Core& core) {
  const auto& step = core.op<op::StepIterator>();
  auto& cache = core.site<IteratorSite>(step.site);
  const int32_t kinds = cache.kinds->to_smi();
  if (kinds == 0 && core.skip_unless_it_runs()) return;
  attempt(core, step_known_list);
  attempt(core, step_fast_arrays, kinds);
  attempt(core, step_unobservable_iterator, kinds);
  attempt(core, step_generator, kinds);
  if (!core.is_reachable()) return;
  if (kinds == IteratorSite::saw_other && core.speculates()) {
    // A method of the script's own is called by the instructions that follow, where it can be inlined.
    check_type(core, core.read(step.next), TypeTest::IsReceiver);
  } else {
    step_in_runtime(core, cache);
  }
}

void reduce_skip_iterator_close(Core& core) {
  const auto& skip = core.op<op::SkipIteratorClose>();
  Node* next = core.read(skip.next);
  Path is_real = core.split(Op::BranchType, {next}, TypeTest::Number);
  if (core.is_reachable()) {
    if (PropertyCell* lacks_return = array_iterators_lack_return(core.realm()); lacks_return->is_valid()) {
      core.heap().depend_on(lacks_return);
      core.go_to(skip.target);
    } else {
      Node* array = core.read(skip.iterator);
      core.finish(core.call_helper<materialize_array_iterator>({array, next}, types::plain_object));
    }
  }
  core.resume(std::move(is_real));
}

}  // namespace i6::internal::ir::graph_builder

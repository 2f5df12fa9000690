// Loops over iterators and keys.
#include "runtime/operations/iteration.h"
#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/for_in.h"

namespace i6::internal::ir {
namespace {

Value can_skip_protocol(Isolate& isolate, Value source) {
  return Value::boolean(is_plainly_iterable_array(isolate, source) &&
                        is_fast(source.as<JSObject>(isolate)->elements_kind()));
}

Completion<Value> to_object_value(Isolate& isolate, Value value) { return to_object(isolate, value); }

Completion<Value> list_keys(Isolate& isolate, Value object) {
  return enumerate_keys(isolate, TRY(to_object(isolate, object)));
}

Value guard_for_keys(Isolate& isolate, Value object, Value keys) {
  return for_in_guard(object.as<JSObject>(isolate), keys.as<FixedArray>(isolate));
}

}  // namespace

// That iterating an unmodified array, and closing its iterator, run no script.
bool Builder::depend_on_plain_iteration() {
  PropertyCell* lacks_return = array_iterators_lack_return(realm());
  heap_.depend_on(lacks_return);
  return lacks_return->is_valid() && heap_.depend_on(realm(), Protector::ArrayIterator) &&
         heap_.depend_on(realm(), Protector::ArrayIteratorNext);
}

void Builder::open_iterator() {
  const auto& open = op<op::OpenIterator>();
  if (open.hints == 0 && skip_unless_it_runs()) return;
  // Following the protocol is right for an array too.
  if ((open.hints & OpenedArray) == 0) return;
  Node* source = read(open.source);
  Path other;
  if (depend_on_plain_iteration()) {
    Maps maps;
    for (uint32_t kind = 0; kind < fast_elements_kind_count; ++kind)
      maps.push_back(realm()->array_map(static_cast<ElementsKind>(kind)));
    const std::optional<Maps> known = known_maps(source);
    if (known &&
        std::ranges::all_of(*known, [&](Map* map) { return std::ranges::find(maps, map) != maps.end(); }))
      maps = *known;
    other = split_on_maps(source, maps);
  } else {
    other = std::exchange(path_, {});
  }
  const auto open_array = [&] {
    if (!is_reachable()) return;
    path_.registers[open.iterator] = source;
    path_.registers[open.next] = integer(0);
    go_to(open.opened);
  };
  open_array();
  // An array with properties of its own has another map.
  if (!resume(std::move(other))) return;
  const bool has_been_reached = history().has_failed_for(DeoptReason::NeverRun);
  if (open.hints == OpenedArray && !has_been_reached && skip_unless_it_runs()) return;
  Path protocol = split(Op::BranchSame, {call_helper(can_skip_protocol, {source}, types::boolean),
                                         constant(Value::boolean(true))});
  open_array();
  if (resume(std::move(protocol)) && open.hints == OpenedArray) skip_unless_it_runs();
}

void Builder::step_list(const Nodes& values, size_t index) {
  const auto& step = op<op::StepIterator>();
  if (index < values.size()) {
    path_.registers[step.next] = integer(static_cast<int64_t>(index) + 1);
    path_.registers[step.result] = values[index];
  }
  go_to(index < values.size() ? step.stepped : step.done);
}

void Builder::step_array(const Maps& maps) {
  const auto& step = op<op::StepIterator>();
  Node* array = read(step.iterator);
  Node* index = to_int32(read(step.next));
  check_maps(array, maps);
  Path exhausted = split(index, Condition::Less, load_length(array));
  weigh(exhausted, probability_of(step.done));
  if (is_reachable()) {
    Node* value = load_present_element(array, maps, index);
    path_.registers[step.next] = emit(Op::IntAdd, {index, integer(1)});
    path_.registers[step.result] = value;
    go_to(step.stepped);
  }
  if (resume(std::move(exhausted))) go_to(step.done);
}

void Builder::step_iterator() {
  const auto& step = op<op::StepIterator>();
  auto& cache = site<IteratorSite>(step.site);
  const int32_t kinds = cache.kinds->to_smi();
  if (kinds == 0 && skip_unless_it_runs()) return;
  Node* next = read(step.next);
  if (const Nodes* known = values_in(read(step.iterator)); known != nullptr && next->op == Op::IntConstant) {
    step_list(*known, next->int_value());
    return;
  }
  if (kinds != 0 && kinds < 1 << fast_elements_kind_count && speculates()) {
    Maps doubles;
    Maps tagged;
    for (uint32_t bit = 0; bit < fast_elements_kind_count; ++bit) {
      const auto kind = static_cast<ElementsKind>(bit);
      if (((kinds >> bit) & 1) != 0)
        (holds_doubles(kind) ? doubles : tagged).push_back(realm()->array_map(kind));
    }
    // An array with properties of its own has another map, and leaves the same feedback.
    const bool expects_others = history().has_failed_repeatedly();
    const Maps* last = tagged.empty() ? &doubles : &tagged;
    for (const Maps* maps : {&doubles, &tagged}) {
      if (maps->empty()) continue;
      Path other = maps == last && !expects_others ? Path{} : split_on_maps(read(step.iterator), *maps);
      if (is_reachable()) step_array(*maps);
      if (!resume(std::move(other))) return;
    }
  }
  const bool is_unobservable =
      (kinds & ~IteratorSite::unobservable_values) == 0 || (kinds & ~IteratorSite::unobservable_pairs) == 0;
  if (is_unobservable && speculates()) return step_unobservably(kinds);
  // A method of the script's own is called by the instructions that follow, where it can be inlined.
  if (kinds == IteratorSite::saw_other && speculates()) {
    check_type(next, TypeTest::IsReceiver);
    return;
  }
  if (kinds == IteratorSite::saw_generator && speculates()) step_generator();
  Node* value = call_runtime(internal::step_iterator, {read(step.iterator), next, address_of(&cache)});
  Path has_answer = split(Op::BranchSame, {value, constant(no_shortcut)});
  go_to(scope_->at.next_offset());
  resume(std::move(has_answer));
  Path has_value = split(Op::BranchSame, {value, constant(Value::hole())});
  go_to(step.done);
  resume(std::move(has_value));
  Path is_method = split(Op::BranchType, {next}, TypeTest::Number);
  if (is_reachable()) {
    // This cannot fail, but it must not be tried again either.
    Node* index = graph_.make(Op::ToInt32, {next}, Accepts::Smi);
    path_.registers[step.next] = emit(Op::IntAdd, {add(index), integer(1)});
    path_.registers[step.result] = value;
    path_.checkpoint = nullptr;
    go_to(step.stepped);
  }
  if (!resume(std::move(is_method))) return;
  path_.registers[step.result] = value;
  go_to(step.stepped);
}

// With the result of a self-hosted function, which is the hole at the end.
void Builder::finish_step(Node* value) {
  const auto& step = op<op::StepIterator>();
  path_.checkpoint = nullptr;
  Path has_value = split(Op::BranchSame, {value, constant(Value::hole())});
  go_to(step.done);
  if (!resume(std::move(has_value))) return;
  path_.registers[step.result] = value;
  go_to(step.stepped);
}

void Builder::skip_iterator_close() {
  const auto& skip = op<op::SkipIteratorClose>();
  Node* next = read(skip.next);
  Path is_real = split(Op::BranchType, {next}, TypeTest::Number);
  if (is_reachable()) {
    if (PropertyCell* lacks_return = array_iterators_lack_return(realm()); lacks_return->is_valid()) {
      heap_.depend_on(lacks_return);
      go_to(skip.target);
    } else {
      finish(call_helper(materialize_array_iterator, {read(skip.iterator), next}, types::plain_object));
    }
  }
  resume(std::move(is_real));
}

// In line, for an object that inherits only from Object.prototype, has no elements, and whose map has listed
// its keys. A watched map lists none. Any other object goes on to what follows.
void Builder::open_plain_for_in() {
  const auto& open = op<op::OpenForIn>();
  JSObject* prototype = realm()->intrinsic(Intrinsic::ObjectPrototype);
  Node* object = read(open.object);
  if (!object->may_be(types::plain_object) || !has_nothing_to_enumerate(prototype)) return;
  heap_.depend_on(prototype->own_validity());

  Vector<Path> others;
  require(others, split(Op::BranchObjectType, {object}, Type::Object));
  Node* map = load(object, 0, Region::AnyMap, types::internal);
  Node* keys = load(map, offsetof(Map, enumerable_keys), Region::Other);
  require(others,
          split(Op::BranchSame, {load(map, offsetof(Map, prototype), Region::Other), constant(prototype)}));
  require(others, split(Op::BranchSame, {load_elements(object), constant(empty_array)}));
  for (const Value none : {Value(), empty_array})
    exclude(others, split(Op::BranchSame, {keys, constant(none)}));
  path_.registers[open.guard] = map;
  path_.registers[open.keys] = keys;
  go_to(scope_->at.next_offset());
  merge(std::move(others), scope_->at.offset());
}

void Builder::open_for_in() {
  const auto& open = op<op::OpenForIn>();
  open_plain_for_in();
  Node* known = call_helper(cached_for_in_keys, {read(open.object)}, types::internal | types::hole);
  Path is_known = split(Op::BranchSame, {known, constant(Value::hole())});
  std::swap(path_, is_known);
  path_.registers[open.guard] = load(read(open.object), 0, Region::AnyMap);
  path_.registers[open.keys] = known;
  go_to(scope_->at.next_offset());
  resume(std::move(is_known));

  Node* keys = call_runtime(list_keys, {read(open.object)});
  Node* object = call_helper(to_object_value, {read(open.object)}, types::object);
  path_.registers[open.guard] = call_helper(guard_for_keys, {object, keys}, types::any);
  path_.registers[open.keys] = keys;
  path_.registers[open.object] = object;
}

// A key that has been deleted is rare enough to leave to the interpreter.
void Builder::step_for_in() {
  const auto& step = op<op::StepForIn>();
  Node* object = read(step.object);
  Node* keys = read(step.keys);
  Node* index = to_int32(read(step.index));
  Path exhausted = split(index, Condition::Less, load_count(keys));
  weigh(exhausted, probability_of(step.done));
  if (is_reachable()) {
    Node* key = graph_.make(Op::LoadElement, {keys, index});
    key->types = types::string;
    key = add(key);
    listed_keys_[key] = {index, read(step.guard)};
    const auto deliver = [&] {
      if (!is_reachable()) return;
      path_.registers[step.index] = emit(Op::IntAdd, {index, integer(1)});
      finish(key);
    };
    Path has_changed = split(Op::BranchSame, {load(object, 0, Region::AnyMap), read(step.guard)});
    weigh(has_changed, mir::odds::unlikely);
    deliver();
    if (resume(std::move(has_changed))) {
      Path is_gone = split(Op::BranchSame,
                           {call_runtime(for_in_key_remains, {object, key}), constant(Value::boolean(true))});
      deliver();
      resume(std::move(is_gone));
      path_.registers[step.index] = emit(Op::IntAdd, {index, integer(1)});
      deoptimize(DeoptReason::DeletedKey);
    }
  }
  if (resume(std::move(exhausted))) go_to(step.done);
}

}  // namespace i6::internal::ir

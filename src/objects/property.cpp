#include "objects/property.h"

#include <charconv>
#include <utility>
#include <vector>

#include "objects/function.h"
#include "objects/weak_list.h"

namespace i6::internal {

Value PropertyKey::to_value(Heap& heap) const {
  if (!is_index_) return name();
  char digits[10];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), bits_).ptr;
  return String::create(heap, std::string_view(digits, end - digits));
}

AccessorPair* AccessorPair::create(Heap& heap, Value getter, Value setter) {
  I6_ASSERT(getter.is_undefined() || getter.is<JSObject>(heap));
  I6_ASSERT(setter.is_undefined() || setter.is<JSObject>(heap));
  auto* pair = heap.allocate<AccessorPair>(own_map);
  pair->getter.initialize(getter);
  pair->setter.initialize(setter);
  return pair;
}

PropertyCell* PropertyCell::create(Heap& heap, Value value, State state) {
  auto* cell = heap.allocate<PropertyCell>(own_map, sizeof(PropertyCell), Generation::Old);
  cell->value = value;
  cell->state_word = Value::smi(static_cast<int>(state));
  return cell;
}

void PropertyCell::write(Value new_value) {
  I6_ASSERT(is_valid());
  if (state() == State::Pristine && value.get() == new_value) return;
  value = new_value;
  if (state() == State::Mutable) return;
  state_word =
      Value::smi(static_cast<int>(state() == State::Uninitialized ? State::Constant : State::Mutable));
  invalidate_dependents(dependents);
}

void PropertyCell::invalidate() {
  value = Value::hole();
  state_word = Value::smi(static_cast<int>(State::Invalid));
  invalidate_dependents(dependents);
}

void add_dependent(Field<Value>& dependents, const HeapObject* dependent) {
  I6_ASSERT(PropertyCell::matches(dependent) || Code::matches(dependent));
  if (cage::offset_of(&dependents) < cage::block_size) return;  // Static cells never change.
  dependents = WeakList::add(dependents, dependent);
  keep_alive(dependent);
}

void invalidate_dependents(Field<Value>& dependents) {
  if (dependents->is_zero()) return;
  Heap& heap = heap_of(&dependents);
  // A prototype chain can be longer than the stack is deep.
  std::vector<Field<Value>*> lists{&dependents};
  while (!lists.empty()) {
    Field<Value>& list = *lists.back();
    lists.pop_back();
    WeakList::for_each<HeapObject>(heap, list, [&](HeapObject* dependent) {
      if (auto* cell = Value(dependent).try_as<PropertyCell>(heap)) {
        cell->value = Value::hole();
        cell->state_word = Value::smi(static_cast<int>(PropertyCell::State::Invalid));
        lists.push_back(&cell->dependents);
      } else if (auto* code = static_cast<Code*>(dependent); !std::exchange(code->is_invalid, true)) {
        I6_ASSERT(heap.may.invalidate_code);
        heap.hooks.code_invalidated(heap, code);
      }
    });
    list = Value();
  }
}

}  // namespace i6::internal

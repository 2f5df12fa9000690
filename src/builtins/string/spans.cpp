#include "builtins/string/spans.h"

#include "objects/long_work.h"

namespace i6::internal {

Completion<void> SpanList::grow() {
  const size_t capacity = capacity_ * 2;
  if (!heap_.reserve_external(capacity * sizeof(Span))) return Thrown{};
  auto* grown = new (std::nothrow) Span[capacity];
  if (grown == nullptr) {
    heap_.release_external(capacity * sizeof(Span));
    return fail_for_memory(heap_);
  }
  std::memcpy(grown, spans_, size_ * sizeof(Span));
  if (spans_ != inline_spans_) release();
  spans_ = grown;
  capacity_ = capacity;
  return {};
}

void SpanList::release() {
  delete[] spans_;
  heap_.release_external(capacity_ * sizeof(Span));
}

Completion<FixedArray*> substrings_of(Isolate& isolate, String* subject, Spans spans) {
  FixedArray* substrings = TRY(FixedArray::try_create(isolate, spans.size()));
  for (size_t i = 0; i < spans.size(); ++i) {
    TRY(isolate.check_stack());
    substrings->set(i, spans[i].value_in(subject));
  }
  return substrings;
}

Completion<JSArray*> array_of_substrings(Isolate& isolate, String* subject, Spans spans) {
  if (spans.empty()) return create_array(isolate);
  if (spans.size() > JSObject::max_fast_capacity)
    return throw_range_error(isolate, messages::invalid_array_length);
  return create_array_with_elements(isolate, ElementsKind::Packed,
                                    TRY(substrings_of(isolate, subject, spans)),
                                    static_cast<uint32_t>(spans.size()));
}

Value create_groups_object(Isolate& isolate, const GroupNames* names, const Value* values) {
  if (names == nullptr) return Value::undefined();
  JSObject* groups = create_object_with_prototype(isolate, nullptr);
  for (uint32_t i = 0; i < names->size(); ++i) {
    const Value value = values[names->group(i)];
    if (const Slot slot = groups->find_named(names->name(i)); !slot.exists()) {
      groups->add_named(names->name(i), value);
    } else if (!value.is_undefined()) {
      groups->write(slot, value);
    }
  }
  return groups;
}

}  // namespace i6::internal

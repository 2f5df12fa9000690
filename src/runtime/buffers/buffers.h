// Array buffers and their views: creation, lengths and bounds, and the elements of typed arrays.
//
// A view copies its buffer's data pointer and, where the buffer cannot shrink, its length, so an element
// access never touches the buffer. In return a buffer lists its views, and clears their lengths when it is
// detached.
#pragma once

#include "objects/typed_array.h"
#include "runtime/buffers/backing_store.h"
#include "runtime/isolate.h"

namespace i6::internal {

// Buffers.

// AllocateArrayBuffer and AllocateSharedArrayBuffer. With a maximum, the buffer is resizable. An undefined
// `new_target` stands for the realm's own constructor.
Completion<JSArrayBuffer*> create_array_buffer(Isolate& isolate, uint64_t byte_length,
                                               std::optional<uint64_t> max_byte_length = {},
                                               Sharing sharing = Sharing::Unshared,
                                               Value new_target = Value::undefined());
// An ArrayBuffer on the host's bytes: see BackingStore::borrow.
Completion<JSArrayBuffer*> borrow_array_buffer(Isolate& isolate, std::span<uint8_t> bytes,
                                               std::shared_ptr<void> owner);
// Both take over a reference to the store. The second is for one whose bytes have just been counted.
void adopt_store(JSArrayBuffer* buffer, BackingStore* store);
void adopt_new_store(JSArrayBuffer* buffer, BackingStore* store);
// A SharedArrayBuffer on the bytes of another, which may belong to any isolate. It takes a new reference.
JSArrayBuffer* wrap_shared_store(Isolate& isolate, BackingStore* store);
// The stores of small buffers that have died are kept to be used again, until this is called.
void free_spare_stores(Isolate& isolate);
// DetachArrayBuffer, for one that is not shared.
void detach_array_buffer(JSArrayBuffer* buffer);
// Detaches `buffer`, and returns a new one that has taken over its bytes, or a copy if they are the host's.
Completion<JSArrayBuffer*> move_array_buffer(Isolate& isolate, JSArrayBuffer* buffer);
// For a resizable buffer, within its maximum. Returns false if a shared buffer would shrink.
Completion<bool> resize_array_buffer(Isolate& isolate, JSArrayBuffer* buffer, uint64_t byte_length);

// Zero once it is detached.
inline uint64_t byte_length_of(const JSArrayBuffer* buffer) { return buffer->store.get()->byte_length(); }

// Views.

// One for a DataView.
inline uint32_t element_size_of(const JSArrayBufferView* view) {
  return view->type() == Type::DataView ? 1 : element_size(view->elements_kind());
}
// True of a view on a detached buffer too.
bool is_out_of_bounds(const JSArrayBufferView* view);
uint64_t compute_view_length(const JSArrayBufferView* view);
// In elements; for a DataView, in bytes. Zero if the view is out of bounds.
I6_INLINE uint64_t view_length(const JSArrayBufferView* view) {
  return view->fast_length != 0 && !view->tracks_length ? view->fast_length : compute_view_length(view);
}
// They stay valid while the view is alive (see keep_alive) and no script runs.
inline std::span<uint8_t> bytes_of(const JSArrayBufferView* view) {
  return {view->data.get(), view_length(view) * element_size_of(view)};
}
// Points a new view at a range of the buffer. Without a length, it follows the buffer's.
void attach_view(JSArrayBufferView* view, JSArrayBuffer* buffer, uint64_t byte_offset,
                 std::optional<uint64_t> length);
// Mends a view from a snapshot, once its buffer has a store again.
void restore_view(JSArrayBufferView* view);

// Typed arrays.

inline constexpr const char* invalid_typed_array_length = "Invalid typed array length: {}";
inline constexpr const char* unusable_view = "Cannot perform {} on a detached or out-of-bounds ArrayBuffer";

constexpr Intrinsic typed_array_constructor(ElementsKind kind) {
  I6_ASSERT(is_typed(kind));
  const int position = static_cast<int>(kind) - static_cast<int>(ElementsKind::Int8);
  return static_cast<Intrinsic>(static_cast<int>(Intrinsic::Int8ArrayConstructor) + (2 * position));
}
constexpr Intrinsic typed_array_prototype(ElementsKind kind) {
  return static_cast<Intrinsic>(static_cast<int>(typed_array_constructor(kind)) + 1);
}
// "Int8Array"
constexpr const char* typed_array_name(ElementsKind kind) {
  switch (kind) {
#define I6_CASE(name, type) \
  case ElementsKind::name: return #name "Array";
    I6_TYPED_ARRAY_KINDS(I6_CASE)
#undef I6_CASE
    default: return "";
  }
}

// AllocateTypedArray without a buffer. Follow it with `attach_view` or `attach_new_buffer`.
Completion<JSTypedArray*> allocate_typed_array(Isolate& isolate, ElementsKind kind,
                                               Value new_target = Value::undefined());
// AllocateTypedArrayBuffer
Completion<void> attach_new_buffer(Isolate& isolate, JSTypedArray* array, uint64_t length);
// `new Int8Array(length)`
Completion<JSTypedArray*> create_typed_array(Isolate& isolate, ElementsKind kind, uint64_t length);

// ValidateTypedArray's test of the bounds. Returns the length. `method_name` is for the message.
Completion<uint64_t> validated_length(Isolate& isolate, const JSTypedArray* array, const char* method_name);

I6_INLINE bool is_valid_index(const JSTypedArray* array, uint64_t index) {
  return index < array->fast_length || index < compute_view_length(array);
}

// Elements, in the machine's byte order and at any alignment.

// RawBytesToNumeric
Value load_element(Heap& heap, ElementsKind kind, const uint8_t* address);
// ToBigInt or ToNumber, as the kind needs.
Completion<Value> to_element(Isolate& isolate, ElementsKind kind, Value value);
// NumericToRawBytes, for a result of `to_element`.
void store_element(const Heap& heap, ElementsKind kind, uint8_t* address, Value numeric);

// TypedArrayGetElement: undefined if there is none.
Value get_typed_element(const JSTypedArray* array, uint64_t index);
// TypedArraySetElement: converts the value, and then stores it if the element exists.
Completion<void> set_typed_element(Isolate& isolate, JSTypedArray* array, uint64_t index, Value value);

}  // namespace i6::internal

// Array buffers and the views on them. The bytes live outside the cage.
#pragma once

#include "objects/js_object.h"

namespace i6::internal {

class BackingStore;

struct JSArrayBuffer : ObjectOf<Type::ArrayBuffer> {
  static constexpr uint32_t raw_bytes = 20;
  static constexpr uint64_t max_byte_length = uint64_t{1} << 32;

  // Weakly, the views whose `fast_length` must be zeroed when the buffer is detached: one, or a WeakList.
  Field<Value> views;
  Field<Value> dependents;  // Optimized code that takes the `fast_length` of a view for a constant.
  // Holds the bytes, which never move, and their current number. Released by a finalizer.
  Unaligned<BackingStore*> store;
  Unaligned<uint8_t*> data;
  bool is_shared;
  bool is_resizable;
  bool is_detached;
  uint8_t listed_view_count;  // How many have been added to `views`, which stops at the most that this holds.
};

struct JSArrayBufferView : JSObject {
  static constexpr uint32_t raw_bytes = 32;

  Field<JSArrayBuffer> buffer;
  Unaligned<uint8_t*> data;  // The buffer's, plus `byte_offset`.
  // Caches and generated code check indexes against this alone: the number of elements (for a DataView,
  // bytes) that are certain to be there. It is below 2^31, and zero if the buffer is detached or can shrink.
  uint32_t fast_length;
  Unaligned<uint64_t> byte_offset;
  Unaligned<uint64_t> fixed_length;  // Unless it tracks the buffer's.
  bool tracks_length;
};

struct JSTypedArray : ObjectOf<Type::TypedArray, JSArrayBufferView> {};
struct JSDataView : ObjectOf<Type::DataView, JSArrayBufferView> {};

static_assert(offsetof(JSArrayBuffer, store) + JSArrayBuffer::raw_bytes == sizeof(JSArrayBuffer));
static_assert(offsetof(JSArrayBufferView, data) + JSArrayBufferView::raw_bytes == sizeof(JSArrayBufferView));

}  // namespace i6::internal

// Structured cloning (HTML, 2.7): a graph of values as bytes that belong to no isolate, and back.
//
// `structuredClone`, message channels and workers all go through here. The bytes never leave the process, so
// they have no version, and the reader trusts them. Each value is a tag and then its parts. Objects are
// numbered as they are met, and a second meeting writes only the number, which keeps cycles and sharing.
// Shared and transferred buffers travel beside the bytes, as references to their stores.
//
// To add a type: a tag, a case in serializer.cpp, and its mirror in deserializer.cpp.
#pragma once

#include <memory>
#include <vector>

#include "runtime/buffers/buffers.h"

namespace i6::internal {

enum class CloneTag : uint8_t {
  Immediate,  // A Smi or an oddball, whose word is the same in every isolate.
  Number,
  BigInt,
  Latin1,
  Utf16,
  Reference,
  Substitute,
  Object,
  Array,
  Map,
  Set,
  Wrapper,
  Date,
  RegExp,
  Error,
  ArrayBuffer,
  SharedArrayBuffer,
  TypedArray,
  DataView,
  End,  // Of properties or entries.
};

struct SerializedValue {
  struct Release {
    void operator()(BackingStore* store) const { store->release(); }
  };
  using Store = std::unique_ptr<BackingStore, Release>;

  std::string bytes;
  std::vector<Store> transferred;  // They are the first objects in the numbering.
  std::vector<Store> shared;
};

// Functions, or undefined. See i6::CloneOptions.
struct CloneHooks {
  Value substitute = Value::undefined();
  Value make_error = Value::undefined();
};

// StructuredSerializeWithTransfer. If it succeeds, the buffers in `transfer` are detached.
Completion<void> serialize(Isolate& isolate, Value value, std::span<const Value> transfer, CloneHooks hooks,
                           SerializedValue& serialized);
// StructuredDeserializeWithTransfer, into the current realm. It may be used once on each serialized value.
Completion<Value> deserialize(Isolate& isolate, const SerializedValue& serialized, Value substitutes);

// Both steps at once, with no bytes between: see i6::copy_plain_data.
Completion<Value> copy_plain_data(Isolate& isolate, Value value);

}  // namespace i6::internal

// What nodes carry besides their inputs. The table in operations.h says which operation has which.
//
// Value numbering compares and hashes the data as bytes, so each type has at most eight, and no padding.
#pragma once

#include <string>

#include "bytecode/instructions.h"
#include "machine/ir/operations.h"
#include "objects/map.h"

namespace i6::internal::ir {

using mir::Condition;
using mir::Rounding;

struct NoData {};

struct Integer {
  int32_t value;
};

struct HeapConstant {
  static constexpr int32_t not_listed = -1;

  uint32_t bits;  // They can stand in the code only if the node `is_embedded`.
  int32_t index;  // In the code's table of constants. A Smi is not listed.
};

struct CageOffset {
  uint32_t bytes;
};

// From the frame pointer.
struct FrameOffset {
  int32_t bytes;
};

// What a conversion takes without deoptimizing. Each includes those before it.
enum class Accepts : uint8_t { Smi, Number, NumberOrOddball };

enum class NegativeZero : uint8_t { Possible, Impossible };
enum class Holes : uint8_t { None, Possible };

// Anchored: see base/system/anchor.h.
struct CFunction {
  int32_t anchored;
};

enum class StoreKind : uint8_t {
  Overwrites,
  Initializes,  // Nothing can have read the place before.
};
enum class Barrier : uint8_t { Needed, Skipped };

struct StoreMode {
  StoreKind kind = StoreKind::Overwrites;
  Barrier barrier = Barrier::Needed;
};

struct FieldAccess {
  int32_t offset;  // In bytes.
  StoreMode mode;  // A load leaves it as it is.
  // For StoreBoxAfter: from the holder to the room for the box.
  uint16_t distance = 0;
};

enum class ByteOrder : uint8_t { LittleEndian, BigEndian };

struct TypedAccess {
  ElementsKind kind;
  ByteOrder order = ByteOrder::LittleEndian;
};

enum class Pretenuring : uint8_t { No, Yes };

struct Allocation {
  uint32_t size : 24;  // With the room for the allocations that are folded into it.
  Pretenuring pretenuring : 8;
};

// What making room for an element does to the object's length.
enum class Growth : uint8_t {
  Object,       // It has none.
  PackedArray,  // It grows by one if the index is the length. A later index fails.
  HoleyArray,   // It grows as far as is needed.
  Append,       // The same, and the index is known not to be below it.
};

enum class Storage : uint8_t { Kept, Converted };

struct InternedLengths {
  uint32_t lengths;  // A bit for each.
  // Whether the value has mostly been a string that is not interned.
  enum class Work : uint8_t { Seldom, Often } work : 8 = Work::Seldom;
  uint32_t unused : 24 = 0;
};

// The offset of the callee's SharedFunction, or zero if that is not known.
struct KnownCallee {
  uint32_t shared = 0;
};

// See runtime/calls/frame.h.
struct DirectCall {
  uint32_t shared;
  uint16_t argument_count;  // The inputs are padded to the callee's parameters.
  bool passes_new_target;
  bool passes_count;
};

// Its distance from the cage's base.
struct Routine {
  int32_t entry;
};

struct RuntimeCall {
  CFunction function;
  uint32_t argument_count;  // So many inputs follow the isolate. The rest are a list: see ListAddress.
};

enum class PollKind : uint8_t { Entry, Loop };

}  // namespace i6::internal::ir

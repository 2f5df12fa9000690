// What nodes carry besides their inputs. The table in operations.h says which operation has which.
//
// Value numbering compares and hashes the data as bytes, so each type has at most eight, and no padding.
#pragma once

#include <string>

#include "bytecode/instructions.h"
#include "machine/ir/operations.h"
#include "objects/function.h"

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
  Rebuilds,     // The same for a sunk allocation. The value may only stand for a field that is yet to be added.
};
enum class Barrier : uint8_t { Needed, Skipped };

struct StoreMode {
  StoreKind kind = StoreKind::Overwrites;
  Barrier barrier = Barrier::Needed;
};

struct FieldAccess {
  int32_t offset;  // In bytes.
  StoreMode mode;  // A load leaves it as it is.
  Representation representation : 3 = Representation::Any;  // Only the operations on boxes have another.
  // For StoreBoxAfter: from the holder to the room for the box.
  uint16_t distance : 13 = 0;
};

// The words of a cell that own a box, a bit for each. In a DoubleArray, `doubles` are those that start one.
struct BoxedWords {
  uint64_t doubles = 0;
  uint64_t integers = 0;

  bool operator==(const BoxedWords&) const = default;
  Representation representation_of(uint32_t word) const {
    if (((doubles >> word) & 1) != 0) return Representation::Float64;
    return ((integers >> word) & 1) != 0 ? Representation::Int32 : Representation::Any;
  }
};

// FindEntry gives the position of the entry's first word, or one of these.
struct TableAccess {
  static constexpr int32_t absent = 0;
  static constexpr int32_t undecided = -1;  // The key must be hashed, or compared by its contents.

  uint32_t entry_words;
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
  static constexpr size_t first_argument = 3;  // Among the inputs, which are padded to the callee's parameters.

  uint32_t shared;
  uint8_t argument_count;  // If it is passed.
  UnboxedSignature signature;  // Undecided unless the call goes to the unboxed entry.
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

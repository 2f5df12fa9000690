// What optimized code records about each *safepoint*: a place where it can stop, at a check or in a call.
//
// A safepoint is found by the return address that the frame leaves on the stack. It names the interpreter's
// frames that the optimized one stands for, and the objects that were never allocated; each of those lists
// its values. Neighbouring safepoints share frames, since a value has one slot for its whole life. What
// differs between them is only which values are in registers for the moment.
#pragma once

#include <vector>

#include "machine/registers.h"
#include "optimizer/entry_point.h"
#include "optimizer/ir/operations.h"
#include "optimizer/site_history.h"

namespace i6::internal {

// A larger frame could overshoot the stack's reserve before its entry has checked.
inline constexpr uint32_t max_optimized_frame_size = 16 * 1024;

// A value of the machine IR, with its slot or with a register.
class MachineValue {
 public:
  static constexpr uint32_t place_bits = 12;
  static constexpr uint32_t max_count = 1U << (32 - place_bits);

  explicit MachineValue(uint32_t bits) : bits_(bits) {}
  static MachineValue in_slot(uint32_t id, int32_t offset) {
    return MachineValue((id << place_bits) | (-offset / slot_size));
  }
  static MachineValue in_register(uint32_t id, mir::Register reg) {
    return MachineValue((id << place_bits) | static_cast<uint32_t>(reg));
  }

  uint32_t bits() const { return bits_; }
  uint32_t id() const { return bits_ >> place_bits; }
  int32_t slot_offset() const { return -static_cast<int32_t>(place()) * slot_size; }
  mir::Register reg() const { return static_cast<mir::Register>(place()); }

 private:
  static constexpr int32_t slot_size = 8;
  static_assert(max_optimized_frame_size / slot_size < 1U << place_bits);

  uint32_t place() const { return bits_ & ((1U << place_bits) - 1); }

  uint32_t bits_;
};

struct DeoptValue {
  enum class Source : uint8_t {
    Bits,      // `payload` is the value.
    Constant,  // An index in the code's constants.
    Double,    // An index in `doubles`.
    Header,    // A distance from the frame pointer.
    Machine,   // A MachineValue, with its slot. That holds it unless the safepoint has it in a register.
    Object,    // The id of one of the safepoint's objects.
  };

  uint16_t index;  // In a FrameState's values, or an object's words.
  Source source;
  ir::Form form;
  uint32_t payload;
};

struct TableRange {
  uint32_t first = 0;
  uint32_t count = 0;

  template <typename T>
  std::span<T> of(std::span<T> all) const {
    return all.subspan(first, count);
  }
};

// One call: see ir::FrameState.
struct DeoptFrame {
  static constexpr uint32_t none = UINT32_MAX;

  uint32_t parent;
  uint32_t function;  // The offset of the SharedFunction.
  uint32_t offset;
  uint16_t value_count = 0;  // With the dead ones.
  bool is_in_call = false;
  TableRange values;
};

struct DeoptObject {
  uint32_t id;
  uint32_t word_count;
  Unaligned<uint64_t> double_words;  // See ir::BoxedWords.
  Unaligned<uint64_t> integer_words;
  TableRange values;
};

enum class SafepointKind : uint8_t {
  // The code is left for good.
  Check,
  Threw,  // A call has thrown, and the interpreter is to run the handler.
  Stop,   // The script is to end.
  // Calls.
  ScriptCall,  // The callee takes over the list of values as soon as it has a frame.
  OtherCall,
  // Calls that save all registers.
  SlowPath,
  SamplePoint,
  EntryPoll,
  LoopPoll,
};

// Where the tagged values are during a call.
struct Roots {
  uint32_t tagged_slots;  // A list of distances from the frame pointer.
  uint32_t tagged_registers;
  uint32_t live_registers;
};

struct Safepoint {
  uint32_t return_offset = 0;
  uint32_t frame = DeoptFrame::none;  // The innermost. A call that runs no script has none.
  uint32_t objects = 0;               // A list of indexes.
  uint32_t registers = 0;             // A list of MachineValues.
  SafepointKind kind;
  uint16_t list_size = 0;  // Of the values that a call has put at the bottom of the frame.
  union {
    Guess guess{};  // Of an exit.
    Roots roots;    // Of a call.
  };

  bool is_exit() const {
    return kind == SafepointKind::Check || kind == SafepointKind::Threw || kind == SafepointKind::Stop;
  }
  bool saves_registers() const {
    return kind != SafepointKind::ScriptCall && kind != SafepointKind::OtherCall;
  }
  bool can_deoptimize() const { return frame != DeoptFrame::none && kind != SafepointKind::SamplePoint; }
};

// Lists are kept end to end, each behind its length, and are named by where that is.
inline std::span<const uint32_t> list_in(std::span<const uint32_t> lists, uint32_t start) {
  return lists.subspan(start + 1, lists[start]);
}

// As the lowering collects it.
struct DeoptTables {
  static constexpr uint32_t empty_list = 0;

  std::vector<Safepoint> safepoints;  // In the order of their offsets.
  std::vector<DeoptFrame> frames;
  std::vector<DeoptObject> objects;
  std::vector<DeoptValue> values;
  std::vector<Unaligned<double>> doubles;
  std::vector<uint32_t> lists{0};
  uint32_t frame_size = 0;
  // From the start of the code.
  uint32_t general_entry = 0;
  uint32_t direct_entry = 0;
};

// In the heap, as Code::data.
struct DeoptData : Record {
  Field<ByteArray> safepoints;
  Field<ByteArray> frames;
  Field<ByteArray> objects;
  Field<ByteArray> values;
  Field<ByteArray> doubles;
  Field<ByteArray> lists;
  Field<Value> frame_size;
  Field<Value> entry_word;

  // Null if there is no memory to spare.
  static DeoptData* create(Heap& heap, const DeoptTables& tables, EntryPoint entry);
  static DeoptData* of(const Code* code) { return code->data->as<DeoptData>(code->heap()); }

  EntryPoint entry() const { return EntryPoint::from_bits(entry_word->to_smi()); }
};

}  // namespace i6::internal

// What optimized code records about each place where it can stop: at a check, or in a call.
//
// Such a place is a site. The frame's `position` is the complement of its number. A site lists the
// interpreter frames that stand for the optimized one, innermost first, and the objects that were never
// allocated; each of those lists where its values are. Site zero has none: it is for calls that run no
// script.
#pragma once

#include <vector>

#include "objects/function.h"
#include "optimizer/deopt/reasons.h"
#include "optimizer/ir/operations.h"

namespace i6::internal {

struct DeoptValue {
  enum class Source : uint8_t {
    Bits,      // `payload` is the value.
    Constant,  // An index in the code's constants.
    Double,    // An index in `doubles`.
    Register,  // The float registers are numbered after the others.
    Frame,     // A distance from the frame register.
    Object,    // An index in the site's objects.
  };

  uint16_t index;  // In a FrameState's values, or an object's words.
  Source source;
  ir::Form form;
  int32_t payload;
};

struct TableRange {
  uint32_t first = 0;
  uint32_t count = 0;

  template <typename T>
  std::span<T> of(std::span<T> all) const {
    return all.subspan(first, count);
  }
};

struct DeoptFrame {
  uint32_t function;  // The offset of the SharedFunction.
  uint32_t offset;
  uint32_t value_count;  // With the dead ones.
  bool is_in_call;
  TableRange values;
};

struct DeoptObject {
  uint32_t word_count;
  Unaligned<uint64_t> boxed_words;
  TableRange values;
};

struct DeoptSite {
  DeoptReason reason;
  uint32_t guessed_site;  // See Node::feedback.
  TableRange frames;
  TableRange objects;
};

// As the back end collects it.
struct DeoptTables {
  std::vector<DeoptSite> sites{{}};
  std::vector<DeoptFrame> frames;
  std::vector<DeoptObject> objects;
  std::vector<DeoptValue> values;
  std::vector<Unaligned<double>> doubles;
  uint32_t frame_size = 0;
};

// In the heap, as Code::data.
struct DeoptData : Record {
  Field<ByteArray> sites;
  Field<ByteArray> frames;
  Field<ByteArray> objects;
  Field<ByteArray> values;
  Field<ByteArray> doubles;
  Field<Value> frame_size;
  Field<Value> loop_entry;  // The offset of the loop that the code is entered at, or -1.

  static Completion<DeoptData*> create(Heap& heap, DeoptTables& tables, int32_t loop_entry);
  static DeoptData* of(const Code* code) { return code->data->as<DeoptData>(code->heap()); }
};

// An optimized frame's spill slots, of eight bytes, lie just below its header.
inline constexpr int32_t first_spill_offset = -40;

}  // namespace i6::internal

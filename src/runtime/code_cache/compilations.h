// A compilation is what one parse turns into: the bytecode of a function and of the inner ones that are
// compiled with it, outlines of the other inner ones, and descriptions of the scopes around them. Written
// down, it refers to nothing outside itself but the scopes around its function, so entries are merged by
// copying words.
//
// A function that waits for its first call is always compiled the same way, so its position names its
// compilation. Reading and writing give each such function `ParseData::cached_code`. One that is compiled
// with its parent does not get that: if it is flushed and parsed again alone, its scopes may be laid out
// otherwise, and the compilations of its inner functions would not fit.
//
// To add a kind of constant: a ConstantKind, and a case in the writer and in the reader.
#pragma once

#include <vector>

#include "base/containers/word_stream.h"
#include "runtime/scripts/parsed_source.h"

namespace i6::internal {

// For a function that has just been compiled. It allocates nothing in the heap.
std::vector<uint32_t> write_compilation(const SharedFunction* function, CachedCode* cached_code);
// The same for the top level, with its outline in front.
std::vector<uint32_t> write_top_level(const SharedFunction* code, CachedCode* cached_code);

// Gives `function` its bytecode.
Completion<void> read_compilation(Isolate& isolate, Words compilation, SharedFunction* function,
                                  CachedCode* cached_code);
// The same for the top level, whose function it creates.
Completion<SharedFunction*> read_top_level(Isolate& isolate, Words compilation, Script* script,
                                           ByteArray* summaries, uint32_t extra_flags,
                                           CachedCode* cached_code);

// The format, for the writer and the reader. A compilation is the code of each of its functions, in the order
// in which they are first mentioned.
namespace compilation_format {

// Followed by the instructions, the source positions, the handlers, the saved registers and the constants.
struct CodeHeader {
  uint32_t register_count;
  uint32_t parameter_count;
  uint32_t local_count;
  uint32_t feedback_words;
  uint8_t is_wide;
  uint8_t uses_arguments;
  uint8_t exposes_arguments;
  uint8_t expected_fields;
};
static_assert(sizeof(Bytecode) == 64, "If the generator fills in a new field, the code cache must keep it");

// A Smi or a static cell is written as its bits. Any other constant starts with one of these, in a word that
// has the tag of a weak reference.
enum class ConstantKind : uint8_t {
  String,
  Number,
  BigInt,
  List,
  Scopes,
  // These two have an outline, a name, an inferred name, and scopes. The first then has `expected_fields`.
  LazyFunction,
  CompiledFunction,
};

constexpr uint32_t word_for(ConstantKind kind) {
  return (static_cast<uint32_t>(kind) << 2) | Value::tag_mask;
}
constexpr ConstantKind kind_in(uint32_t word) { return static_cast<ConstantKind>(word >> 2); }

// A ScopeChain is written as the number of a known one, and the descriptions of the links that extend it,
// each of which gets the next number. The first number is for the scopes around the compilation's function.
inline constexpr uint32_t outer_scopes_number = 0;

}  // namespace compilation_format
}  // namespace i6::internal

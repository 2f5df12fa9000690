// The regular-expression engine: a backtracking matcher that decides as much as it can before it runs.
//
//   syntax tree --lowering--> terms --generator--> program --> interpreter or native code (matcher.h)
//
// A pattern is compiled for one encoding of the subject, so Latin-1 code knows nothing of surrogates and
// drops the alternatives that need wider characters. Lowering (term.h) simplifies the tree and notes on each
// term how long it is and what it can start with. The generator (generator.h) uses that to avoid
// backtracking: where the next character decides between two ways forward, nothing is saved to come back to.
// What it emits (program.h) is close to machine code, so both the interpreter and the native compiler are a
// few lines for each instruction, and every optimization serves both. To add one, change the lowering or the
// generator; a new instruction should be a last resort.
//
// An automaton would bound the running time, but has no backreferences, is slower at captures, and loses to
// backtracking on the patterns that programs really use. A runaway match is stopped by the time limit.
//
// Nothing here knows the heap. A program is plain words that can be stored anywhere.
#pragma once

#include <cstdint>
#include <vector>

#include "base/poll.h"
#include "base/text/text.h"
#include "regexp/program.h"
#include "syntax/regexp_flags.h"

namespace i6::internal::regexp {

struct Compilation {
  std::vector<uint32_t> words;  // A `Program` and all that follows it.
  const char* error = nullptr;  // As in `ParsedRegExp`.

  const Program& program() const { return *reinterpret_cast<const Program*>(words.data()); }
};

// The program searches for a match, or with the `y` flag tries only the position where it starts.
Compilation compile(Text pattern, RegExpFlags flags, Encoding encoding, const Poll& poll);

}  // namespace i6::internal::regexp

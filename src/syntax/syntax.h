// The front end: source text in, a syntax tree with every name bound out. It knows no heap.
//
// Most functions in a large program never run, so the parser keeps only the function it was asked for. It
// checks each inner function in full, notes its extent and the outer variables it uses, and rewinds the
// arena over its body. When such a function is first called, it is parsed again alone, with two things
// saved from before: descriptions of the scopes around it (scope_description.h), and the notes on the
// functions inside it (function_summaries.h), which let the parser step over them. No text is therefore
// read more than twice, however deep it is nested. A function in parentheses is usually called at once,
// so its body is kept the first time.
//
// A separate preparser that builds no tree would be somewhat faster, but would state the grammar twice.
//
// To add syntax: a node in ast.h, a rule in the parser_*.cpp of its family, and its early errors' wording
// in syntax_messages.h.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/containers/arena.h"
#include "base/poll.h"
#include "base/text/text.h"
#include "syntax/ast.h"
#include "syntax/module_entries.h"

namespace i6::internal {

enum class ParseGoal : uint8_t {
  Script,
  Module,
  Eval,
  // `function anonymous(...\n) {\n...\n}`, from the Function constructor or one of its kin. The result is
  // a script whose value is the function.
  DynamicFunction,
  // The whole source is the body of a function whose parameters are `exports`, `require`, `module`,
  // `__filename` and `__dirname`. No text is put around it, so its positions are the file's.
  CommonJs,
  // A script that may use `await` at its top level, as a REPL's input may.
  Interactive,
  // One function of a source that has been parsed before.
  Function,
};

// A subject is what is iterated or destructured.
enum class CulpritRole : uint8_t { Callee, Subject };

struct ParseRequest {
  Text source;  // Must stay in place for as long as the tree is used.
  ParseGoal goal = ParseGoal::Script;
  // For a function: its own. For a direct eval: its caller's, with the strictness of the call. Otherwise
  // only `is_strict` and `allows_intrinsics` count.
  FunctionTraits traits;
  std::span<const uint32_t* const> outer_scopes;  // Descriptions, innermost first.

  size_t memory_limit = SIZE_MAX;  // For the tree, and all else that the parse keeps.

  // For a function: from its `position` to its end, its name, and what the source's first parse left.
  SourceRange range;
  Text name;
  std::span<const uint32_t> summaries;

  uint32_t parameters_end = 0;  // For a dynamic function: where the `)` must be.
  // Asks for what is called or iterated at this position, to word a run-time error with.
  std::optional<uint32_t> culprit_position;
  CulpritRole culprit_role = CulpritRole::Callee;
};

struct ParseError {
  enum class Kind : uint8_t {
    Syntax,
    // A syntax error that more text might mend.
    Incomplete,
    // The parse has outgrown its memory limit.
    TooLarge,
    // `Poll::must_stop` said so.
    Stopped,
  };

  Kind kind = Kind::Syntax;
  std::string message;  // UTF-8.
  SourceRange range;
};

// The result of a parse, and the owner of everything that it points to.
struct SyntaxTree {
  SyntaxTree(const ParseRequest& request, const Poll& poll);

  Arena arena;
  NameTable names;
  std::optional<ParseError> error;
  FunctionLiteral* root = nullptr;  // Null after an error.
  ModuleEntries module;
  std::vector<uint32_t> summaries;   // To be kept with the source, unless the goal was a function.
  bool has_tagged_template = false;  // Also in a function whose tree is not kept.
  Node* culprit = nullptr;           // Valid even after an error.
};

}  // namespace i6::internal

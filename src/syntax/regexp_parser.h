// Parses the pattern of a regular expression, with the extensions of Annex B.
#pragma once

#include <optional>
#include <string>

#include "base/containers/arena.h"
#include "base/poll.h"
#include "base/text/text.h"
#include "syntax/regexp_tree.h"

namespace i6::internal {

// `Outline` finds every error, the number of groups and their names, but spends no time on the members of
// character classes, so its tree cannot be compiled.
enum class RegExpDetail : uint8_t { Outline, Full };

struct ParsedRegExp {
  RegExpTree tree;
  const char* error = nullptr;  // For example "Unterminated group". If set, the tree means nothing.
};

// The errors of a pattern that is well formed. The first is also the result of an interrupt.
inline constexpr const char* regexp_stack_overflow = "Stack overflow";
inline constexpr const char* regexp_too_large = "Regular expression too large";

ParsedRegExp parse_regexp(Text pattern, RegExpFlags flags, RegExpDetail detail, Arena& arena,
                          const Poll& poll);

// The whole message of a SyntaxError, in UTF-8.
std::string regexp_error_message(Text pattern, RegExpFlags flags, const char* error);

// The message of a literal's early error, if it has one.
std::optional<std::string> regexp_syntax_error(Text pattern, Text flags, const Poll& poll);

}  // namespace i6::internal

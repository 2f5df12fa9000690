#include "regexp/regexp.h"

#include "regexp/generator.h"
#include "syntax/regexp_parser.h"

namespace i6::internal::regexp {

Compilation compile(Text pattern, RegExpFlags flags, Encoding encoding, const Poll& poll) {
  Arena arena;
  const auto [tree, error] = parse_regexp(pattern, flags, RegExpDetail::Full, arena, poll);
  if (error != nullptr) return {.error = error};
  const Term* root = lower(tree, encoding, arena, poll);
  if (root == nullptr)
    return {.error = arena.size() > poll.working_memory ? regexp_too_large : regexp_stack_overflow};
  return Generator(tree, encoding, poll).generate(*root);
}

}  // namespace i6::internal::regexp

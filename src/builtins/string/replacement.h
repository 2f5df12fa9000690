// What `replace` and `replaceAll` do once the matches are known, for a string or a regular expression.
#pragma once

#include "builtins/string/spans.h"
#include "objects/string_builder.h"

namespace i6::internal {

// A function stays as it is. Anything else becomes a string that is not a rope.
I6_INLINE Completion<Value> to_replacer(Isolate& isolate, Value replace_value) {
  if (is_callable(isolate, replace_value)) return replace_value;
  return to_flat_string(isolate, replace_value);
}

struct Matches {
  Spans spans;  // For each match in turn, all of its groups.
  uint32_t group_count = 1;
  const GroupNames* names = nullptr;
};

Completion<Value> replace_matches(Isolate& isolate, String* subject, const Matches& matches, Value replacer);

// A match that a script's own `exec` has reported.
struct ReportedMatch {
  std::span<const Value> groups;  // Each undefined or a string. The first is the whole match.
  uint32_t position;
  Value named_groups;
};

Completion<void> append_replacement(Isolate& isolate, StringBuilder& result, String* subject,
                                    const ReportedMatch& match, Value replacer);

}  // namespace i6::internal

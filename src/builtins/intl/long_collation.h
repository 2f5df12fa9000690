// Comparing texts of any length within the limits on time and memory.
#pragma once

#include "builtins/intl/icu_calls.h"

namespace i6::internal::intl {

Completion<int> collate_long_texts(Isolate& isolate, const UCollator* collator, Text first, Text second);

}  // namespace i6::internal::intl

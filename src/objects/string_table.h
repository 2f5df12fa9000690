// The set of interned strings. The empty string and Latin-1 characters need no look-up, and are static.
#pragma once

#include "objects/string.h"

namespace i6::internal {

void create_string_table(Heap& heap);
void add_to_string_table(String* string);

}  // namespace i6::internal

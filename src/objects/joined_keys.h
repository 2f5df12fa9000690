// A cache for property keys that are joined from two lasting strings, as in `visitor['visit' + node.type]`.
//
// Such a key would be allocated, hashed and looked up among the interned strings at each use. Where the
// optimizer sees that a joined string is used as a key, it joins through this table instead, which leads from
// the two parts to the interned string. Each major collection starts by dropping the table.
#pragma once

#include "objects/string.h"

namespace i6::internal {

// As String::concat.
Completion<String*> join_key(Heap& heap, String* left, String* right);

}  // namespace i6::internal

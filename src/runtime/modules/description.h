// What a module imports and exports, as words with no addresses in them. A module record is made from these,
// whether they come from the parser or from the code cache.
#pragma once

#include <vector>

#include "base/containers/word_stream.h"
#include "runtime/modules/record.h"
#include "syntax/syntax.h"

namespace i6::internal {

std::vector<uint32_t> describe_module(const SyntaxTree& tree);

// Gives a new module its context, its requests, its imports and its exports.
Completion<void> apply_module_description(Module* module, Words description);

}  // namespace i6::internal

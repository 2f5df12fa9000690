// How an error is printed: its stack, with the name of its class and without repetition.
#pragma once

#include "inspect/value_names.h"

namespace i6::internal {

Completion<std::string> describe_error(ValueFormatter& formatter, JSObject* error, const ClassName& name);

}  // namespace i6::internal

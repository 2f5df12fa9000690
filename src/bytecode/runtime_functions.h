// The rare operations that CallRuntime names. runtime/runtime_functions.h implements them.
#pragma once

#include <cstdint>

namespace i6::internal {

enum class RuntimeFunction : uint8_t {};

}  // namespace i6::internal

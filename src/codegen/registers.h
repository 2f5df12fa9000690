// The roles of the registers of the CPU that code is generated for.
#pragma once

#include "codegen/x64/registers.h"

namespace i6::internal {

#ifdef __x86_64__
inline constexpr bool can_generate_code = true;
#else
inline constexpr bool can_generate_code = false;
#endif

}  // namespace i6::internal

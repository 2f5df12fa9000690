#include "machine/x64/features.h"

namespace i6::internal::mir::x64 {

Features& features() {
#ifdef __x86_64__
  static Features found{.has_sse42 = __builtin_cpu_supports("sse4.2") != 0,
                        .has_avx = __builtin_cpu_supports("avx") != 0,
                        .has_avx2 = __builtin_cpu_supports("avx2") != 0,
                        .has_bmi = __builtin_cpu_supports("bmi") != 0 &&
                                   __builtin_cpu_supports("bmi2") != 0 &&
                                   __builtin_cpu_supports("lzcnt") != 0};
#else
  static Features found;
#endif
  return found;
}

}  // namespace i6::internal::mir::x64

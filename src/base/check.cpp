#include "base/check.h"

#include <cstdio>
#include <cstdlib>

namespace i6::internal {

void check_failed(const char* condition, const char* file, int line) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s:%d: internal check failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace i6::internal

#include "base/system/anchor.h"

namespace i6::internal {

const uint64_t library_anchor = 0;

}  // namespace i6::internal

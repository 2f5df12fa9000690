#include "interpreter/dispatch_loop.h"

namespace i6::internal {

template Value run<int32_t>(Isolate&, Frame*, const Bytecode*, uint32_t);
template int32_t step<int32_t>(Isolate&, Frame*, const Bytecode*);

}  // namespace i6::internal

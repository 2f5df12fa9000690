// Machine code for access cases. All cases of one shape share a stub, which reads the rest from the case.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::attach_stub
void attach_stub(Isolate& isolate, HeapObject* access_case);

}  // namespace i6::internal

// The random bytes of `crypto`. scripts/web_functions.d.ts describes the arguments.
#pragma once

#include <i6/i6.h>

namespace i6::host {

Result<Value> fill_randomly(const Call& call);
Result<Value> random_uuid(const Call& call);

}  // namespace i6::host

// The encodings of TextEncoder and TextDecoder. scripts/web_functions.d.ts describes the arguments.
#pragma once

#include <i6/i6.h>

namespace i6::host {

Result<Value> encode_utf8_into(const Call& call);
Result<Value> decode_utf8(const Call& call);
Result<Value> decode_utf16(const Call& call);
Result<Value> decode_windows_1252(const Call& call);

}  // namespace i6::host

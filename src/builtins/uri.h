// The global functions that escape and unescape text (ECMA-262, 19.2.6 and B.2.1).
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

Completion<Value> encode_uri(Isolate& isolate, const Arguments& arguments);
Completion<Value> encode_uri_component(Isolate& isolate, const Arguments& arguments);
Completion<Value> decode_uri(Isolate& isolate, const Arguments& arguments);
Completion<Value> decode_uri_component(Isolate& isolate, const Arguments& arguments);
Completion<Value> global_escape(Isolate& isolate, const Arguments& arguments);
Completion<Value> global_unescape(Isolate& isolate, const Arguments& arguments);

}  // namespace i6::internal

// What the scripts call to work on URLs. scripts/web_functions.d.ts describes the arguments.
#pragma once

#include <i6/i6.h>

namespace i6::host {

Result<Value> parse_url(const Call& call);
Result<Value> can_parse_url(const Call& call);
Result<Value> set_url_part(const Call& call);
Result<Value> encode_form_text(const Call& call);
Result<Value> decode_form_text(const Call& call);

}  // namespace i6::host

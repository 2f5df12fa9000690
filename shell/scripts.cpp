#include <fmt/core.h>
#include <i6/hosting.h>

#include <algorithm>

#include "host.h"

namespace i6::shell {

Result<Value> instantiate_script(Isolate& js, std::string_view name, const Value& functions) {
  using Script = std::pair<std::string_view, std::string_view>;
  static constexpr Script scripts[] = {
#include "scripts.inc"
  };
  const std::string_view source = std::ranges::find(scripts, name, &Script::first)->second;
  const Value module = I6_TRY(js.make_object());
  const Value arguments[] = {Value(), Value(), module};
  I6_TRY(I6_TRY(compile_common_js(js, source, fmt::format("i6:{}", name.substr(2)), Frames::Hidden))
             .apply(arguments));
  return I6_TRY(module.get("exports")).apply({&functions, 1});
}

}  // namespace i6::shell

// The Proxy constructor (ECMA-262, 28.2).
#include "runtime/properties/proxy.h"

#include "builtins/builtin.h"

namespace i6::internal {
namespace {

Completion<Value> proxy_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "Proxy");
  return create_proxy(isolate, arguments[0], arguments[1]);
}

Completion<Value> revoke_proxy(Isolate& isolate, const Arguments& arguments) {
  auto* proxy = arguments.captured(isolate).as<JSProxy>(isolate);
  proxy->target = nullptr;
  proxy->handler = nullptr;
  return Value::undefined();
}

Completion<Value> proxy_revocable(Isolate& isolate, const Arguments& arguments) {
  const JSProxy* proxy = TRY(create_proxy(isolate, arguments[0], arguments[1]));
  JSObject* result = create_plain_object(isolate);
  result->add_named(names::proxy, proxy);
  result->add_named(names::revoke, create_native_closure(isolate, {revoke_proxy}, proxy));
  return result;
}

constexpr BuiltinProperty constructor_properties[] = {method("revocable", proxy_revocable, 2)};

}  // namespace

const IntrinsicSpec proxy_constructor_spec{.function = proxy_constructor,
                                           .name = "Proxy",
                                           .length = 2,
                                           .is_constructor = true,
                                           .properties = constructor_properties};

}  // namespace i6::internal

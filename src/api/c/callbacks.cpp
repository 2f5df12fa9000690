// The C API: host functions and classes.
#include "api/c/bridge.h"

using namespace i6::c;  // NOLINT(google-build-using-namespace)
using i6::Call;
using i6::Result;
using i6::Value;

namespace {

static_assert(I6_PROPERTY == static_cast<int>(i6::ClassDefinition::Member::Kind::Property));

template <typename Out>
i6_error* run_callback(i6_error* (*callback)(const i6_call_info*, Out*), const Call& call, uint16_t length,
                       void* data, void* object, Out* out) {
  i6_call_info info{static_cast<i6_isolate*>(&call.isolate),
                    data,
                    object,
                    lend(&call.receiver),
                    lend(call.arguments.data()),
                    call.arguments.size()};
  if (call.arguments.size() >= length) [[likely]]
    return callback(&info, out);
  std::vector<Value> padded(call.arguments.begin(), call.arguments.end());
  padded.resize(length);
  info.arguments = lend(padded.data());
  return callback(&info, out);
}

// The callback writes straight into the result, which spares moving a handle.
Result<Value> run_for_value(i6_callback callback, const Call& call, uint16_t length, void* data,
                            void* object) {
  Result<Value> result = Value();
  if (i6_error* error =
          run_callback(callback, call, length, data, object, reinterpret_cast<i6_value*>(&*result)))
    result = from_c(error).error();
  return result;
}

// With a class, the receiver must be an instance of it.
auto convert_callback(i6_callback callback, uint16_t length, std::shared_ptr<void> data,
                      const i6_class* receiver_class = nullptr) {
  return [=](const Call& call) -> Result<Value> {
    void* object =
        receiver_class != nullptr ? I6_TRY(call.receiver.instance(receiver_class))->get() : nullptr;
    return run_for_value(callback, call, length, data.get(), object);
  };
}

i6::ClassDefinition convert_class(const i6_class* definition) {
  i6::ClassDefinition converted{.name = definition->name, .type = definition, .length = definition->length};
  if (definition->construct != nullptr) {
    converted.create = [definition](const Call& call) -> Result<std::shared_ptr<void>> {
      void* object = nullptr;
      I6_TRY(from_c(
          run_callback(definition->construct, call, definition->length, definition->data, nullptr, &object)));
      return object != nullptr ? own(object, definition->finalize) : nullptr;
    };
  }
  const std::shared_ptr<void> data = own(definition->data, nullptr);
  for (const i6_member& member : std::span(definition->members, definition->member_count)) {
    auto& added = converted.members.emplace_back();
    added.name = member.name;
    added.kind = static_cast<i6::ClassDefinition::Member::Kind>(member.kind);
    added.length = member.length;
    added.function = convert_callback(member.callback, member.length, data,
                                      member.kind == I6_STATIC_METHOD ? nullptr : definition);
    if (member.setter != nullptr) added.setter = convert_callback(member.setter, 1, data, definition);
  }
  return converted;
}

i6::HostFunction convert_function(const i6_function* function) {
  return convert_callback(function->callback, function->length, own(function->data, function->finalize));
}

}  // namespace

i6_error* i6_make_function(i6_isolate* js, const i6_function* function, i6_value* result) {
  return deliver(js->make_function(function->name, function->length, convert_function(function)), result);
}
i6_error* i6_define_function(i6_isolate* js, const i6_function* function) {
  return to_c(js->set_function(function->name, function->length, convert_function(function)));
}
i6_error* i6_make_class(i6_isolate* js, const i6_class* definition, i6_value* constructor) {
  return deliver(js->make_class(convert_class(definition)), constructor);
}

i6_error* i6_make_instance(i6_isolate* js, const i6_class* definition, void* object, i6_value* result) {
  return deliver(js->make_instance(definition, own(object, definition->finalize)), result);
}

i6_error* i6_get_instance(const i6_value* value, const i6_class* definition, void** object) {
  return deliver(from_c(value).instance(definition), object,
                 [](const std::shared_ptr<void>* held) { return held->get(); });
}

#include <i6/message.h>

#include "api/conversion.h"
#include "builtins/clone/clone.h"
#include "runtime/calls/calls.h"

namespace i6 {

using detail::Engine;
using internal::Completion;

struct Message::Contents : internal::SerializedValue {
  // Shared buffers are not copied.
  size_t owned_bytes() const {
    size_t total = bytes.size();
    for (const Store& store : transferred) total += store->byte_length();
    return total;
  }
};

Result<Message> Message::of(Isolate& js, const Value& value, const CloneOptions& options) {
  Message message;
  message.contents_ = {new Contents, [](Contents* contents) { delete contents; }};
  I6_TRY(detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<void> {
    internal::ValueList transfer(isolate);
    if (!options.transfer.is_undefined())
      TRY(append_array_like(isolate, TRY(engine.unwrap(options.transfer)), transfer));
    const internal::CloneHooks hooks{.substitute = TRY(engine.unwrap(options.substitute)),
                                     .make_error = TRY(engine.unwrap(options.make_error))};
    TRY(serialize(isolate, TRY(engine.unwrap(value)), transfer, hooks, *message.contents_));
    // It has counted while it was written, so by itself it is known to fit.
    if (detail::Conversion::running(engine) == nullptr) return {};
    return charge_copy(engine, message.contents_->owned_bytes());
  }));
  return message;
}

Result<Value> Message::take(Isolate& js, const Value& substitutes) {
  const auto contents = std::move(contents_);
  if (contents == nullptr) return Engine::misuse("The message has been taken already");
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<internal::Value> {
    return deserialize(isolate, *contents, TRY(engine.unwrap(substitutes)));
  });
}

Result<Value> copy_plain_data(Isolate& js, const Value& value) {
  return detail::enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<internal::Value> {
    return internal::copy_plain_data(isolate, TRY(engine.unwrap(value)));
  });
}

}  // namespace i6

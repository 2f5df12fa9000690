// Calls from scripts to the host.
#include <array>

#include "api/engine.h"
#include "runtime/factory.h"

namespace i6::detail {
namespace {

Completion<internal::Value> call_host(internal::Isolate& isolate, const internal::Arguments& arguments) {
  constexpr size_t few = 4;
  Engine& engine = Engine::of(isolate);
  const auto* holder = arguments.captured(isolate).as<internal::ByteArray>(isolate);
  const HostFunction* function = holder->view<internal::Unaligned<HostFunction*>>()[0];

  std::array<Value, few> few_handles;
  std::vector<Value> many_handles(arguments.size() > few ? arguments.size() : 0);
  const std::span handles(many_handles.empty() ? few_handles.data() : many_handles.data(), arguments.size());
  for (size_t i = 0; i < handles.size(); ++i) handles[i] = engine.wrap(arguments[i]);

  const Result<Value> result =
      call_guarded(*function, Call{engine.owner(), engine.wrap(arguments.receiver()), handles});
  TRY(engine.check(result));
  if (const Engine* home = Engine::of(*result); home != nullptr && home != &engine) {
    return engine.throw_error(Engine::misuse("A host function returned a value of another isolate"));
  }
  return engine.unwrap(*result);
}

}  // namespace

Completion<internal::JSFunction*> create_host_function(internal::Isolate& isolate, std::string_view name,
                                                       uint16_t length, HostFunction function) {
  internal::String* name_string = TRY(internal::String::from_utf8(isolate, name));
  // The closure captures a cell that holds the C++ object's address, and whose death deletes that object.
  HostFunction* owned[] = {new HostFunction(std::move(function))};
  internal::ByteArray* holder = internal::ByteArray::of(isolate, std::span<HostFunction*>(owned));
  isolate.add_finalizer(
      holder, [](internal::Heap&, void* data) { delete static_cast<HostFunction*>(data); }, owned[0]);
  const internal::NativeSpec spec{
      .function = call_host, .length = length, .flags = internal::SharedFunction::IsHiddenFromTraces};
  return create_native_function(isolate.realm(), spec, name_string, holder);
}

}  // namespace i6::detail

// The code cache, stored through the host's callbacks.
#include "runtime/code_cache/code_cache.h"

#include <i6/code_cache.h>

#include "api/engine.h"
#include "api/tiering_hints.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Completion;

class HostCodeStore final : public internal::CodeStore {
 public:
  HostCodeStore(Engine& engine, CodeCache host) : engine_(engine), host_(std::move(host)) {}

  Completion<std::string_view> find(const std::string& key) override {
    const auto entry = engine_.call_host([&]() -> Result<std::string_view> { return host_.find(key); });
    TRY(engine_.check(entry));
    return *entry;
  }

  Completion<void> store(const std::string& key, std::string_view entry) override {
    return engine_.check(engine_.call_host([&] {
      host_.store(key, entry);
      return Result<void>();
    }));
  }

 private:
  Engine& engine_;
  CodeCache host_;
};

}  // namespace

Result<void> set_code_cache(Isolate& js, CodeCache cache) {
  Engine& engine = Engine::of(js);
  if (engine.isolate() == nullptr) return js.status();
  if (engine.is_entered()) return Engine::misuse("The code cache cannot change while a script is running");
  const size_t threshold = cache.threshold;
  const bool is_on = cache.find && cache.store;
  engine.code_store = is_on ? std::make_shared<HostCodeStore>(engine, std::move(cache)) : nullptr;
  set_code_store(*engine.isolate(), engine.code_store.get(), threshold, internal::hint_hooks());
  return {};
}

Result<void> save_code_cache(Isolate& js) {
  return detail::enter(js, [](internal::Isolate& isolate, Engine&) { return save_code_cache(isolate); });
}

}  // namespace i6

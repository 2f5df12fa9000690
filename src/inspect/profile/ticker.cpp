#include "inspect/profile/ticker.h"

#include <pthread.h>

#include <mutex>
#include <thread>
#include <vector>

#include "base/system/threads.h"

namespace i6::internal::profile {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<Ticker*> tickers;
  bool has_thread = false;
};

// Never destroyed, since the thread may outlive `main`.
Registry& registry() {
  static Registry* const instance = [] {
    pthread_atfork([] { registry().mutex.lock(); }, [] { registry().mutex.unlock(); },
                   [] {
                     registry().has_thread = false;
                     registry().mutex.unlock();
                   });
    return new Registry;
  }();
  return *instance;
}

}  // namespace

bool Ticker::start() {
  const std::scoped_lock lock(registry().mutex);
  registry().has_thread = registry().has_thread || start_thread("i6 profiler", run);
  if (registry().has_thread) registry().tickers.push_back(this);
  return registry().has_thread;
}

void Ticker::stop() {
  const std::scoped_lock lock(registry().mutex);
  std::erase(registry().tickers, this);
}

void Ticker::run() {
  while (true) {
    std::this_thread::sleep_for(interval);
    const std::scoped_lock lock(registry().mutex);
    registry().has_thread = !registry().tickers.empty();
    if (!registry().has_thread) return;
    for (Ticker* ticker : registry().tickers) {
      ticker->has_ticked_ = true;
      ticker->poll_.request(Interrupt::Sample);
    }
  }
}

}  // namespace i6::internal::profile

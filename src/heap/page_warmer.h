// Touches the pages that a growing heap will need next, on the marker's thread. The system zeroes each page
// at its first use, which otherwise takes a twentieth of the time of a script that builds much. Private to
// this folder.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/system/background_thread.h"

namespace i6::internal {

class PageWarmer final : BackgroundTask {
 public:
  PageWarmer(std::byte* cage_base, size_t cage_size) : base_(cage_base), size_(cage_size) {}
  PageWarmer(const PageWarmer&) = delete;
  PageWarmer& operator=(const PageWarmer&) = delete;
  ~PageWarmer();

  // The heap now reaches this offset.
  void follow(size_t end);

 private:
  bool work() override;

  std::byte* base_;
  size_t size_;
  std::atomic<size_t> next_ = 0;  // The offset of the huge page that was last asked for.
  std::atomic<bool> is_busy_ = false;
};

}  // namespace i6::internal

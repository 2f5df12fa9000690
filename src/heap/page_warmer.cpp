#include "heap/page_warmer.h"

#include "heap/cage.h"

namespace i6::internal {
namespace {

constexpr size_t huge_page_size = 2 * cage::megabyte;
// One page too many matters little beside so much.
constexpr size_t min_heap_size = 16 * cage::megabyte;

}  // namespace

PageWarmer::~PageWarmer() {
  if (next_ != 0) BackgroundThread::for_marking().withdraw(*this);
}

void PageWarmer::follow(size_t end) {
  const size_t next = (end + huge_page_size) & -huge_page_size;
  if (end < min_heap_size || next == next_.load(std::memory_order_relaxed) || next + huge_page_size > size_)
    return;
  // If the thread is still busy with the last page, or there is none, the script touches this one itself.
  if (is_busy_.exchange(true)) return;
  next_ = next;
  static_cast<void>(BackgroundThread::for_marking().offer(*this));
}

bool PageWarmer::work() {
  cage::populate(base_ + next_.load(), huge_page_size);
  is_busy_ = false;
  return false;
}

}  // namespace i6::internal

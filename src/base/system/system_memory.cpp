#include "base/system/system_memory.h"

#include <sys/mman.h>
#include <unistd.h>

namespace i6::internal {

size_t system_page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

// A trial with malloc would touch a page, and change the size from which malloc gives memory back.
bool system_has_room(size_t bytes) {
  if (bytes < size_t{1} << 20) return true;
  void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (trial == MAP_FAILED) return false;
  munmap(trial, bytes);
  return true;
}

}  // namespace i6::internal

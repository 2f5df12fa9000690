// What becomes of memory that the heap and arenas have freed.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <sys/mman.h>

#include <algorithm>
#include <set>

#include "api/engine.h"
#include "base/containers/arena.h"
#include "base/system/sanitizers.h"
#include "base/system/system_memory.h"
#include "heap/cage.h"

namespace i6::internal {
namespace {

TEST(FreeMemory, ExactlyWhatIsDiscardedReadsAsZero) {
  const size_t page = system_page_size();
  const size_t size = 4 * page;
  for (const bool is_locked : {false, true}) {
    auto* bytes =
        static_cast<std::byte*>(mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | (is_locked ? MAP_LOCKED : 0), -1, 0));
    ASSERT_NE(bytes, MAP_FAILED);
    for (const auto& [start, length] :
         {std::pair{page, page}, {page, page / 2}, {page / 2, 2 * page}, {8, 8}}) {
      std::fill_n(bytes, size, std::byte{1});
      cage::discard(bytes + start, length);
      EXPECT_EQ(std::count(bytes + start, bytes + start + length, std::byte{0}), length);
      EXPECT_EQ(std::count(bytes, bytes + size, std::byte{0}), length);
    }
    munmap(bytes, size);
  }
}

#ifdef I6_ADDRESS_SANITIZER

TEST(FreeMemory, ARewoundArenaIsPoisoned) {
  Arena arena;
  const void* kept = arena.allocate(8);
  const Arena::Mark mark = arena.mark();
  const void* dropped = arena.allocate(8);
  arena.rewind(mark);
  EXPECT_FALSE(__asan_address_is_poisoned(kept));
  EXPECT_TRUE(__asan_address_is_poisoned(dropped));
}

TEST(FreeMemory, DeadCellsArePoisoned) {
  for (const bool are_old : {false, true}) {
    i6::Isolate js;
    *js.eval("var all = Array.from({ length: 1000 }, () => new Array(25).fill(0))");
    if (are_old) js.collect_garbage();
    std::set<const std::byte*> middles;
    detail::Engine::of(js).isolate()->for_each_cell([&](const Cell* cell) {
      const auto* elements = Value(cell).try_as<FixedArray>(cell->heap());
      if (elements != nullptr && elements->length() == 25) middles.insert(&cell->at_byte<std::byte>(50));
    });
    *js.eval("all = all.filter((_, i) => i % 10 == 0)");
    js.collect_garbage();
    EXPECT_GT(std::ranges::count_if(middles, __asan_address_is_poisoned), 500) << are_old;
  }
}

#endif

}  // namespace
}  // namespace i6::internal

// A pointer to the start of a cell is also one just past the cell before it, which may be long dead.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include "api/engine.h"
#include "base/system/native_stack.h"

namespace i6::internal {
namespace {

I6_NOINLINE void run_in_own_frame(void (*body)(Heap&), Heap& heap) {
  void (*volatile const opaque_body)(Heap&) = body;  // So that it is not inlined.
  opaque_body(heap);
}

// Lets a test allocate and collect as the engine's own C++ does.
void with_scanned_stack(void (*body)(Heap&)) {
  i6::Isolate js;
  *js.eval("0");
  Heap& heap = *detail::Engine::of(js).isolate();
  const uintptr_t outer_base = std::exchange(heap.stack_base, stack_pointer());
  run_in_own_frame(body, heap);
  heap.stack_base = outer_base;
}

TEST(StackRoots, NoNewCellEndsWhereAPinnedOneStarts) {
  with_scanned_stack([](Heap& heap) {
    constexpr int count = 1000;
    for (int index = 0; index < count; ++index) FixedArray::create(heap, 1);
    const FixedArray* volatile pinned = FixedArray::create(heap, 1);
    for (uint32_t first_length = 0; first_length < 3; ++first_length) {
      heap.collect(Collection::Scavenge, "test");
      for (int index = 0; index < 10 * count; ++index) {
        const FixedArray* array = FixedArray::create(heap, index % count == 0 ? first_length + 1 : 1);
        ASSERT_NE(array->offset() + array->size(), pinned->offset());
      }
    }
  });
}

constexpr uint32_t telling_length = 77;

I6_NOINLINE const FixedArray* create_after_a_context(Heap& heap) {
  Context::create(heap, telling_length);
  return FixedArray::create(heap, 1);
}

TEST(StackRoots, APointerToACellKeepsNoContextBeforeIt) {
  with_scanned_stack([](Heap& heap) {
    const FixedArray* volatile held = create_after_a_context(heap);
    clear_dead_stack();
    clear_preserved_registers();
    heap.collect(Collection::Major, "test");
    heap.for_each_cell([&](const Cell* cell) {
      const auto* context = Value(cell).try_as<Context>(heap);
      EXPECT_TRUE(context == nullptr || context->length() != telling_length);
    });
    EXPECT_EQ(held->length(), 1U);
  });
}

}  // namespace
}  // namespace i6::internal

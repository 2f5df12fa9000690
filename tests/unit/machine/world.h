// All that a function's run depends on: its arguments, its memory, and what its callees do. It follows from a
// seed, so the evaluator and the compiled code can each be given the same world.
#pragma once

#include <vector>

#include "arithmetic.h"
#include "random.h"
#include "sandbox.h"

namespace i6::internal::mir {

// Often a number at the edge of some range, or one that is special as a float.
Datum random_datum(Random& random, Type type);

class World {
 public:
  // Fills the sandbox's data, and the client's parts of the frame.
  World(const Sandbox& sandbox, const Function& function, uint32_t frame_size, uint64_t seed);

  uint64_t base_pointer() const { return sandbox_.base_pointer(); }
  uint64_t frame_pointer() const { return sandbox_.frame_pointer(); }
  uint64_t stack_pointer() const { return frame_pointer() - frame_size_; }

  // The next argument of the function, or result of a call.
  Datum next_input(Type type) { return random_datum(random_, type); }
  // Each callee writes to the data, so that a load which has moved past a call is noticed.
  void run_callee();
  // The data, the header of the frame, and its outgoing arguments.
  std::vector<uint64_t> copy_memory() const;

 private:
  const Sandbox& sandbox_;
  uint32_t frame_size_;
  Random random_;
  std::array<std::span<uint64_t>, 3> memory_;
};

}  // namespace i6::internal::mir

#include "runtime/numbers/random.h"

#include <sys/random.h>

#include "heap/forbidding_scopes.h"

namespace i6::internal {
namespace {

// SplitMix64, which turns any seed into a state that is well mixed and not all zero.
uint64_t next_seed_word(uint64_t& seed) {
  uint64_t word = seed += 0x9e3779b97f4a7c15;
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

class RandomState {
 public:
  explicit RandomState(const Isolate& isolate) {
    uint64_t seed = isolate.flags.random_seed;
    if (seed == 0 && getentropy(&seed, sizeof(seed)) != 0) seed = isolate.hash_seed;
    older_ = next_seed_word(seed);
    newer_ = next_seed_word(seed);
  }

  uint64_t next() {
    const uint64_t mixed = older_ ^ (older_ << 23);
    older_ = newer_;
    newer_ ^= mixed ^ (mixed >> 17) ^ (newer_ >> 26);
    return older_ + newer_;
  }

 private:
  uint64_t older_;
  uint64_t newer_;
};

}  // namespace

double next_random(Isolate& isolate) {
  const NoCollectionScope no_collection(isolate);
  return static_cast<double>(isolate.service<RandomState>(Service::Random).next() >> 11) * 0x1p-53;
}

}  // namespace i6::internal

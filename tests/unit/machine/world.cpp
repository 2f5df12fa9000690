#include "world.h"

#include <bit>
#include <limits>

namespace i6::internal::mir {
namespace {

std::span<uint64_t> words_at(uint64_t address, size_t size) {
  return {pointer_to<uint64_t>(address), size / sizeof(uint64_t)};
}

uint64_t random_integer(Random& random) {
  switch (random.below(5)) {
    case 0: return random.below(4);
    case 1: return uint64_t{random.below(80)} - 8;
    case 2: {
      // The limits of bytes, halves and words are all next to a power of two.
      const int exponent = random.percent(70) ? random.one_of({7, 8, 15, 16, 31, 32, 63}) : random.below(64);
      const uint64_t near_power = (uint64_t{1} << exponent) + random.below(3) - 1;
      return random.percent(30) ? -near_power : near_power;
    }
    case 3: return static_cast<int32_t>(random.next());
    default: return random.next();
  }
}

double random_number(Random& random) {
  using Limits = std::numeric_limits<double>;
  switch (random.below(4)) {
    case 0: return random.one_of({0.0, -0.0, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
    case 1: return static_cast<double>(static_cast<int64_t>(random_integer(random)));
    default: return (random.below(64) / 4.0) - 8;
  }
}

}  // namespace

Datum random_datum(Random& random, Type type) {
  if (type == Type::V128) {
    const uint64_t low = random.next();
    return {type, low, random.next()};
  }
  if (is_integer(type) || random.percent(5)) return {type, random_integer(random)};
  if (type == Type::F64) return {type, std::bit_cast<uint64_t>(random_number(random))};
  return {type, std::bit_cast<uint32_t>(static_cast<float>(random_number(random)))};
}

World::World(const Sandbox& sandbox, const Function& function, uint32_t frame_size, uint64_t seed)
    : sandbox_(sandbox),
      frame_size_(frame_size),
      random_(seed),
      memory_{words_at(base_pointer(), Sandbox::data_size),
              words_at(frame_pointer() - function.header_size, function.header_size),
              words_at(stack_pointer(), function.outgoing_size)} {
  // What an earlier run left in the slots might pass for the right values.
  for (uint64_t& word : words_at(stack_pointer(), frame_size)) word = random_.next();
  for (const std::span<uint64_t> part : memory_) {
    for (uint64_t& word : part) word = next_input(random_.percent(25) ? Type::F64 : Type::I64).low;
  }
}

void World::run_callee() {
  constexpr size_t written_words = 32;
  const uint64_t flipped = random_.next();
  for (uint64_t& word : memory_[0].first(written_words)) word ^= flipped & 0x0000'0003'0000'0003;
}

std::vector<uint64_t> World::copy_memory() const {
  std::vector<uint64_t> words;
  for (const std::span<uint64_t> part : memory_) words.insert(words.end(), part.begin(), part.end());
  return words;
}

}  // namespace i6::internal::mir

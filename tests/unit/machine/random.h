// Random numbers that are the same with every standard library, which those of <random> are not.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace i6::internal::mir {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // SplitMix64.
  uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint32_t below(size_t limit) { return static_cast<uint32_t>(next() % limit); }
  bool percent(uint32_t chance) { return below(100) < chance; }

  template <typename Items>
  auto among(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  template <typename T>
  T one_of(std::initializer_list<T> items) {
    return among(items);
  }

 private:
  uint64_t state_;
};

}  // namespace i6::internal::mir

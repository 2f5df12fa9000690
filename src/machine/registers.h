// Registers, by number. Which ones there are is each CPU's business (target.h).
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "machine/ir/operations.h"

namespace i6::internal::mir {

enum class Register : uint8_t {};
inline constexpr Register no_register{0xff};
inline constexpr size_t max_register_count = 64;

constexpr size_t number_of(Register reg) { return static_cast<size_t>(reg); }

enum class Bank : uint8_t { General, Float };
constexpr Bank bank_for(Type type) { return is_integer(type) ? Bank::General : Bank::Float; }

class RegisterSet {
 public:
  class Iterator {
   public:
    constexpr explicit Iterator(uint64_t rest) : rest_(rest) {}
    constexpr Register operator*() const { return static_cast<Register>(std::countr_zero(rest_)); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    uint64_t rest_;
  };

  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Register> registers) {
    for (const Register reg : registers) add(reg);
  }
  static constexpr RegisterSet from_bits(uint64_t bits) {
    RegisterSet set;
    set.bits_ = bits;
    return set;
  }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool is_empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  // `no_register` is in no set.
  constexpr bool contains(Register reg) const {
    return reg != no_register && ((bits_ >> number_of(reg)) & 1) != 0;
  }
  constexpr void add(Register reg) { bits_ |= uint64_t{1} << number_of(reg); }
  constexpr void remove(Register reg) { bits_ &= ~(uint64_t{1} << number_of(reg)); }

  constexpr RegisterSet operator|(RegisterSet other) const { return from_bits(bits_ | other.bits_); }
  constexpr RegisterSet operator&(RegisterSet other) const { return from_bits(bits_ & other.bits_); }
  constexpr RegisterSet operator-(RegisterSet other) const { return from_bits(bits_ & ~other.bits_); }

  // Over the registers that were in the set when the loop began.
  constexpr Iterator begin() const { return Iterator(bits_); }
  static constexpr Iterator end() { return Iterator(0); }

 private:
  uint64_t bits_ = 0;
};

}  // namespace i6::internal::mir

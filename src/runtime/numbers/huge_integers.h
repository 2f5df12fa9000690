// Arithmetic on integers so large that one call of GMP, which cannot be interrupted, would take too long.
//
// Each operation here halves its problem until GMP solves a piece in some tens of milliseconds, and can stop
// between pieces. Numbers of up to a million digits are one piece, and lose nothing.
#pragma once

#include <gmp.h>

#include "base/text/text.h"
#include "heap/heap.h"
#include "objects/completion.h"

namespace i6::internal::huge {

// An integer outside the heap.
class Integer {
 public:
  Integer() { mpz_init(number_); }
  Integer(const Integer&) = delete;
  Integer& operator=(const Integer&) = delete;
  ~Integer() { mpz_clear(number_); }

  operator mpz_ptr() { return number_; }

 private:
  mpz_t number_;
};

// No result may be one of the operands.
Completion<void> multiply(Heap& heap, mpz_ptr product, mpz_srcptr left, mpz_srcptr right);
// Rounds toward zero.
Completion<void> divide(Heap& heap, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend,
                        mpz_srcptr divisor);
Completion<void> raise(Heap& heap, mpz_ptr power, mpz_srcptr base, uint64_t exponent);

// Fills `digits`, which is long enough, with the magnitude and leading zeros.
Completion<void> write_digits(Heap& heap, mpz_srcptr number, uint32_t radix, std::span<char> digits);
// There is at least one digit, and all are valid.
Completion<void> read_digits(Heap& heap, mpz_ptr number, uint32_t radix, Text digits);

}  // namespace i6::internal::huge

#include "runtime/numbers/huge_integers.h"

#include <array>
#include <bit>

#include "objects/long_work.h"

namespace i6::internal::huge {
namespace {

// The largest pieces: the limbs of a product, the limbs of a dividend, and the digits of a text.
constexpr size_t product_piece = size_t{1} << 18;
constexpr size_t dividend_piece = size_t{1} << 17;
constexpr size_t digits_piece = size_t{1} << 19;

// Some limbs of a number's magnitude, in place.
class Part {
 public:
  explicit Part(mpz_srcptr number, size_t begin = 0, size_t end = SIZE_MAX) {
    end = std::min(end, mpz_size(number));
    begin = std::min(begin, end);
    mpz_roinit_n(part_, mpz_limbs_read(number) + (begin < end ? begin : 0),
                 static_cast<mp_size_t>(end - begin));
  }

  operator mpz_srcptr() const { return part_; }

 private:
  mpz_t part_;
};

// Puts `number` above so many limbs, and adds `low`.
void shift_and_add(mpz_ptr number, size_t limbs, mpz_srcptr low) {
  mpz_mul_2exp(number, number, limbs * GMP_NUMB_BITS);
  mpz_add(number, number, low);
}

// Karatsuba's method, if both are long.
Completion<void> multiply_magnitudes(Heap& heap, mpz_ptr product, mpz_srcptr left, mpz_srcptr right) {
  TRY(check_stop(heap));
  if (mpz_size(left) < mpz_size(right)) std::swap(left, right);
  if (mpz_size(left) + mpz_size(right) <= product_piece || mpz_size(right) <= 1) {
    mpz_mul(product, left, right);
    return {};
  }
  const size_t half = (mpz_size(left) + 1) / 2;
  Integer low;
  TRY(multiply_magnitudes(heap, low, Part(left, 0, half), Part(right, 0, half)));
  if (mpz_size(right) <= half) {
    TRY(multiply_magnitudes(heap, product, Part(left, half), right));
  } else {
    Integer middle;
    {
      Integer left_sum;
      Integer right_sum;
      // GMP squares more quickly than it multiplies.
      const bool is_square = mpz_cmp(left, right) == 0;
      mpz_add(left_sum, Part(left, half), Part(left, 0, half));
      if (!is_square) mpz_add(right_sum, Part(right, half), Part(right, 0, half));
      TRY(multiply_magnitudes(heap, middle, left_sum, is_square ? left_sum : right_sum));
    }
    TRY(multiply_magnitudes(heap, product, Part(left, half), Part(right, half)));
    mpz_sub(middle, middle, product);
    mpz_sub(middle, middle, low);
    shift_and_add(product, half, middle);
    TRY(check_stop(heap));
  }
  shift_and_add(product, half, low);
  return {};
}

Completion<void> divide_magnitudes(Heap& heap, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend,
                                   mpz_srcptr divisor) {
  TRY(check_stop(heap));
  if (mpz_size(dividend) <= dividend_piece || mpz_size(dividend) < mpz_size(divisor)) {
    mpz_tdiv_qr(quotient, remainder, dividend, divisor);
    return {};
  }
  const size_t quotient_limbs = mpz_size(dividend) - mpz_size(divisor) + 1;
  if (mpz_size(divisor) > quotient_limbs + 2) {
    // The leading limbs alone give a quotient that is right, or one too high.
    const size_t dropped = mpz_size(divisor) - quotient_limbs - 2;
    TRY(divide_magnitudes(heap, quotient, remainder, Part(dividend, dropped), Part(divisor, dropped)));
    Integer excess;
    TRY(multiply_magnitudes(heap, excess, quotient, Part(divisor, 0, dropped)));
    shift_and_add(remainder, dropped, Part(dividend, 0, dropped));
    mpz_sub(remainder, remainder, excess);
    for (; mpz_sgn(remainder) < 0; mpz_add(remainder, remainder, divisor)) mpz_sub_ui(quotient, quotient, 1);
    return {};
  }
  // Long division, where a digit is half the quotient.
  const size_t half = quotient_limbs / 2;
  Integer rest;
  TRY(divide_magnitudes(heap, quotient, rest, Part(dividend, half), divisor));
  shift_and_add(rest, half, Part(dividend, 0, half));
  Integer low;
  TRY(divide_magnitudes(heap, low, remainder, rest, divisor));
  shift_and_add(quotient, half, low);
  return {};
}

// Converts by splitting off `digits_piece << level` digits, for the highest level that leaves some.
class Converter {
 public:
  Converter(Heap& heap, uint32_t radix) : heap_(heap), radix_(radix) {}

  Completion<void> write(mpz_srcptr number, std::span<char> digits) {
    TRY(check_stop(heap_));
    if (digits.size() <= digits_piece) {
      std::string text(mpz_sizeinbase(number, static_cast<int>(radix_)) + 1, 0);
      const std::string_view written = mpz_get_str(text.data(), static_cast<int>(radix_), number);
      std::ranges::copy(written, std::fill_n(digits.data(), digits.size() - written.size(), '0'));
      return {};
    }
    const size_t count = low_count(digits.size());
    Integer high;
    Integer low;
    if (std::has_single_bit(radix_)) {
      mpz_tdiv_q_2exp(high, number, count * std::countr_zero(radix_));
      mpz_tdiv_r_2exp(low, number, count * std::countr_zero(radix_));
    } else {
      TRY(divide_magnitudes(heap_, high, low, number, TRY(power_for(count))));
    }
    TRY(write(high, digits.first(digits.size() - count)));
    return write(low, digits.last(count));
  }

  Completion<void> read(mpz_ptr number, Text digits) {
    TRY(check_stop(heap_));
    if (digits.length() <= digits_piece) {
      std::string text(digits.length(), 0);
      digits.copy_to(reinterpret_cast<uint8_t*>(text.data()));
      mpz_set_str(number, text.c_str(), static_cast<int>(radix_));
      return {};
    }
    const size_t count = low_count(digits.length());
    const auto split = static_cast<uint32_t>(digits.length() - count);
    Integer part;
    TRY(read(part, digits.slice(0, split)));
    if (std::has_single_bit(radix_)) {
      mpz_mul_2exp(number, part, count * std::countr_zero(radix_));
    } else {
      TRY(multiply_magnitudes(heap_, number, part, TRY(power_for(count))));
    }
    TRY(read(part, digits.slice(split, digits.length())));
    mpz_add(number, number, part);
    return {};
  }

 private:
  static constexpr size_t max_levels = std::bit_width(UINT32_MAX / digits_piece);

  static size_t low_count(size_t digits) { return std::bit_floor(digits - 1); }

  // The radix to the power of what `low_count` gave.
  Completion<mpz_ptr> power_for(size_t count) {
    mpz_ptr power = powers_[std::countr_zero(count / digits_piece)];
    if (mpz_sgn(power) != 0) return power;
    if (count == digits_piece) {
      mpz_ui_pow_ui(power, radix_, count);
    } else {
      mpz_srcptr root = TRY(power_for(count / 2));
      TRY(multiply_magnitudes(heap_, power, root, root));
    }
    return power;
  }

  Heap& heap_;
  uint32_t radix_;
  std::array<Integer, max_levels> powers_;
};

}  // namespace

Completion<void> multiply(Heap& heap, mpz_ptr product, mpz_srcptr left, mpz_srcptr right) {
  TRY(multiply_magnitudes(heap, product, Part(left), Part(right)));
  if (mpz_sgn(left) != mpz_sgn(right)) mpz_neg(product, product);
  return {};
}

Completion<void> divide(Heap& heap, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend,
                        mpz_srcptr divisor) {
  TRY(divide_magnitudes(heap, quotient, remainder, Part(dividend), Part(divisor)));
  if (mpz_sgn(dividend) != mpz_sgn(divisor)) mpz_neg(quotient, quotient);
  if (mpz_sgn(dividend) < 0) mpz_neg(remainder, remainder);
  return {};
}

Completion<void> raise(Heap& heap, mpz_ptr power, mpz_srcptr base, uint64_t exponent) {
  const mp_bitcnt_t twos = mpz_scan1(base, 0);
  if (exponent <= 1 || (mpz_sizeinbase(base, 2) - twos - 1) * exponent <= product_piece * GMP_NUMB_BITS / 2) {
    mpz_pow_ui(power, base, exponent);
    return {};
  }
  Integer odd;
  mpz_tdiv_q_2exp(odd, base, twos);
  Integer root;
  TRY(raise(heap, root, odd, exponent / 2));
  TRY(multiply(heap, power, root, root));
  if (exponent % 2 == 1) {
    mpz_swap(root, power);
    TRY(multiply(heap, power, root, odd));
  }
  mpz_mul_2exp(power, power, twos * exponent);
  return {};
}

Completion<void> write_digits(Heap& heap, mpz_srcptr number, uint32_t radix, std::span<char> digits) {
  return Converter(heap, radix).write(Part(number), digits);
}

Completion<void> read_digits(Heap& heap, mpz_ptr number, uint32_t radix, Text digits) {
  return Converter(heap, radix).read(number, digits);
}

}  // namespace i6::internal::huge

// Values that fit a machine word, as most do, are computed in 128-bit arithmetic. The rest go to GMP, which
// reads the limbs in the cage and writes its result outside it, to be copied into a cell of the exact size.
#include "runtime/numbers/bigint.h"

#include <gmp.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>

#include "base/system/system_memory.h"
#include "objects/long_work.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/huge_integers.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal {
namespace {

constexpr uint64_t limb_bits = 64;
constexpr uint64_t max_bits = uint64_t{1} << 30;
static_assert(std::is_same_v<mp_limb_t, uint64_t>);

uint64_t bit_length(const BigInt* value) {
  if (value->is_zero()) return 0;
  return (value->length() * limb_bits) - std::countl_zero(value->limbs()[value->length() - 1].get());
}

bool exceeds_every_double(const BigInt* value) { return bit_length(value) > DBL_MAX_EXP; }
bool fits_int64(const BigInt* value) { return bit_length(value) < limb_bits; }
int64_t to_int64(const BigInt* value) { return static_cast<int64_t>(bigint_to_uint64(value)); }

constexpr uint32_t signed_bits = 127;  // Of the magnitude of an __int128.

__int128 to_int128(const BigInt* value) {
  const auto limb = [&](uint32_t index) -> __int128 {
    return index < value->length() ? value->limbs()[index].get() : 0;
  };
  const __int128 magnitude = limb(0) | (limb(1) << limb_bits);
  return value->is_negative != 0 ? -magnitude : magnitude;
}

template <uint32_t Length>
I6_INLINE BigInt* from_limbs(Heap& heap, bool is_negative, const std::array<uint64_t, Length>& limbs) {
  auto* result = heap.allocate<BigInt>(BigInt::own_map, BigInt::cell_layout.size_for(Length));
  result->length_word = Value::smi(Length);
  result->is_negative = is_negative ? 1 : 0;
  for (uint32_t i = 0; i < Length; ++i) result->limbs()[i] = limbs[i];
  return result;
}

I6_INLINE BigInt* from_magnitude(Heap& heap, bool is_negative, unsigned __int128 magnitude) {
  const auto low = static_cast<uint64_t>(magnitude);
  const auto high = static_cast<uint64_t>(magnitude >> limb_bits);
  if (high != 0) return from_limbs<2>(heap, is_negative, {low, high});
  return low != 0 ? from_limbs<1>(heap, is_negative, {low}) : from_limbs<0>(heap, false, {});
}

I6_INLINE BigInt* from_int128(Heap& heap, __int128 value) {
  return from_magnitude(heap, value < 0, value < 0 ? -static_cast<unsigned __int128>(value) : value);
}

I6_INLINE uint64_t low_limb(const BigInt* value) { return value->is_zero() ? 0 : value->limbs()[0].get(); }

// For a value of at most one limb.
I6_INLINE __int128 limb_to_int128(const BigInt* value) {
  const __int128 magnitude = low_limb(value);
  return value->is_negative != 0 ? -magnitude : magnitude;
}

// A BigInt as GMP reads it. Its assembly may count on limbs being aligned, so those that are not are copied.
class Operand {
 public:
  explicit Operand(const BigInt* value) : cell_(value) {
    const mp_size_t length = value->length();
    const auto* limbs = reinterpret_cast<const mp_limb_t*>(value->limbs());
    if (reinterpret_cast<uintptr_t>(limbs) % alignof(mp_limb_t) != 0) {
      if (length > short_length) long_copy_.reset(new mp_limb_t[length]);
      mp_limb_t* copy = length > short_length ? long_copy_.get() : short_copy_;
      std::memcpy(copy, value->limbs(), length * sizeof(mp_limb_t));
      limbs = copy;
    }
    mpz_roinit_n(number_, limbs, value->is_negative != 0 ? -length : length);
  }
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;
  ~Operand() { keep_alive(cell_); }

  operator mpz_srcptr() const { return number_; }
  std::span<const uint64_t> limbs() const { return {mpz_limbs_read(number_), cell_->length()}; }

 private:
  static constexpr mp_size_t short_length = 64;

  const BigInt* cell_;
  mpz_t number_;
  mp_limb_t short_copy_[short_length];
  std::unique_ptr<mp_limb_t[]> long_copy_;
};

Thrown throw_too_big(Isolate& isolate) { return throw_range_error(isolate, "Maximum BigInt size exceeded"); }

// GMP cannot fail. So whether there is room for numbers of this size is settled before.
Completion<void> check_resources(Isolate& isolate, uint64_t bits) {
  constexpr uintptr_t gmp_stack_size = 128 << 10;
  constexpr uint64_t copies_in_scratch_space = 6;
  if (bits <= max_quick_limbs * limb_bits) return {};
  if (bits > max_bits + 1) return throw_too_big(isolate);
  TRY(isolate.check_stack());
  if (Poll::stack_position() < isolate.poll.stack_limit + gmp_stack_size)
    return throw_stack_overflow(isolate);
  const size_t bytes = bits / CHAR_BIT * copies_in_scratch_space;
  TRY(require_room(isolate, bytes));
  // That is the usual need. At its peak a conversion takes 7 copies, and those of its operands.
  if (!system_has_room(bytes * 2)) return fail_for_memory(isolate);
  return {};
}

// Calls `write(mpz_ptr)`, which works with numbers of up to `bits` bits, and returns what it wrote. If it can
// fail, it returns a Completion<void>.
template <typename Write>
Completion<BigInt*> compute(Isolate& isolate, uint64_t bits, Write&& write,
                            Generation generation = Generation::Young) {
  TRY(check_resources(isolate, bits));
  huge::Integer scratch;
  mpz_ptr number = scratch;
  if constexpr (std::is_void_v<decltype(write(number))>) {
    write(number);
  } else {
    TRY(write(number));
  }
  const size_t length = mpz_size(number);
  if (length > max_bits / limb_bits) return throw_too_big(isolate);
  BigInt* result = TRY(BigInt::allocate(isolate, length, generation));
  result->is_negative = mpz_sgn(number) < 0 ? 1 : 0;
  TRY(move_in_chunks(isolate, result->limbs(), mpz_limbs_read(number), length * sizeof(mp_limb_t)));
  return result;
}

Completion<BigInt*> divide(Isolate& isolate, Opcode operation, const BigInt* left, const BigInt* right) {
  if (right->is_zero()) return throw_range_error(isolate, "Division by zero");
  const bool wants_quotient = operation == Opcode::Divide;
  return compute(isolate, std::max(bit_length(left), bit_length(right)),
                 [&](mpz_ptr result) -> Completion<void> {
                   // GMP is quicker for one result than for both.
                   if (left->length() <= chunk_length) {
                     const auto operation = wants_quotient ? mpz_tdiv_q : mpz_tdiv_r;
                     operation(result, Operand(left), Operand(right));
                     return {};
                   }
                   huge::Integer other;
                   mpz_ptr unwanted = other;
                   return huge::divide(isolate, wants_quotient ? result : unwanted,
                                       wants_quotient ? unwanted : result, Operand(left), Operand(right));
                 });
}

// For operands of at most one limb, where nothing overflows. Null if the operation needs a longer path.
I6_INLINE BigInt* try_limb_arithmetic(Heap& heap, Opcode operation, const BigInt* first,
                                      const BigInt* second) {
  const uint64_t left = low_limb(first);
  const uint64_t right = low_limb(second);
  const bool signs_differ = first->is_negative != second->is_negative;
  switch (operation) {
    case Opcode::Add: return from_int128(heap, limb_to_int128(first) + limb_to_int128(second));
    case Opcode::Subtract: return from_int128(heap, limb_to_int128(first) - limb_to_int128(second));
    case Opcode::Multiply:
      return from_magnitude(heap, signs_differ, static_cast<unsigned __int128>(left) * right);
    case Opcode::Divide: return right == 0 ? nullptr : from_magnitude(heap, signs_differ, left / right);
    case Opcode::Remainder:
      return right == 0 ? nullptr : from_magnitude(heap, first->is_negative != 0, left % right);
    default: return nullptr;
  }
}

// The same for operands of up to two limbs.
BigInt* try_word_arithmetic(Heap& heap, Opcode operation, const BigInt* first, const BigInt* second) {
  const uint64_t first_bits = bit_length(first);
  const uint64_t second_bits = bit_length(second);
  if (std::max(first_bits, second_bits) > signed_bits) return nullptr;
  const __int128 left = to_int128(first);
  const __int128 right = to_int128(second);
  const bool is_short_shift = right >= 0 && right < signed_bits;
  __int128 exact = 0;
  switch (operation) {
    case Opcode::Add: return __builtin_add_overflow(left, right, &exact) ? nullptr : from_int128(heap, exact);
    case Opcode::Subtract:
      return __builtin_sub_overflow(left, right, &exact) ? nullptr : from_int128(heap, exact);
    case Opcode::Multiply:
      return first_bits + second_bits > signed_bits ? nullptr : from_int128(heap, left * right);
    case Opcode::Divide: return right == 0 ? nullptr : from_int128(heap, left / right);
    case Opcode::Remainder: return right == 0 ? nullptr : from_int128(heap, left % right);
    case Opcode::BitAnd: return from_int128(heap, left & right);
    case Opcode::BitOr: return from_int128(heap, left | right);
    case Opcode::BitXor: return from_int128(heap, left ^ right);
    case Opcode::ShiftLeft:
      return is_short_shift && first_bits + right <= signed_bits ? from_int128(heap, left << right) : nullptr;
    case Opcode::ShiftRight: return is_short_shift ? from_int128(heap, left >> right) : nullptr;
    default: return nullptr;
  }
}

// The magnitude, or else a number that is too large for any shift or exponent.
uint64_t clamped_magnitude(const BigInt* value) {
  constexpr uint64_t too_large = max_bits * 2;
  return value->is_zero()      ? 0
         : value->length() > 1 ? too_large
                               : std::min(value->limbs()[0].get(), too_large);
}

Completion<BigInt*> shift(Isolate& isolate, Opcode direction, const BigInt* value, const BigInt* count) {
  const uint64_t distance = clamped_magnitude(count);
  const bool grows = (direction == Opcode::ShiftLeft) == (count->is_negative == 0) && !value->is_zero();
  return compute(isolate, bit_length(value) + (grows ? distance : 0), [&](mpz_ptr result) {
    const auto operation = grows ? mpz_mul_2exp : mpz_fdiv_q_2exp;
    operation(result, Operand(value), distance);
  });
}

Completion<BigInt*> power(Isolate& isolate, const BigInt* base, const BigInt* exponent) {
  if (exponent->is_negative != 0) return throw_range_error(isolate, "Exponent must be non-negative");
  if (exponent->is_zero()) return from_int128(isolate, 1);
  if (bit_length(base) <= 1) {
    const int64_t unit = to_int64(base);
    return from_int128(isolate, exponent->limbs()[0] % 2 == 1 ? unit : unit * unit);
  }
  const uint64_t count = clamped_magnitude(exponent);
  TRY(require_room(isolate, base->size()));  // For the Operand.
  long base_bits = 0;
  const double leading = std::fabs(mpz_get_d_2exp(&base_bits, Operand(base)));
  const double bits = (static_cast<double>(base_bits) + std::log2(leading)) * static_cast<double>(count);
  return compute(isolate, static_cast<uint64_t>(bits) + 1,
                 [&](mpz_ptr result) { return huge::raise(isolate, result, Operand(base), count); });
}

I6_NOINLINE Completion<BigInt*> apply_generally(Isolate& isolate, Opcode operation, const BigInt* left,
                                                const BigInt* right) {
  if (BigInt* result = try_word_arithmetic(isolate, operation, left, right)) return result;

  const auto apply = [&](void (*function)(mpz_ptr, mpz_srcptr, mpz_srcptr), uint64_t bits) {
    return compute(isolate, bits, [&](mpz_ptr result) { function(result, Operand(left), Operand(right)); });
  };
  const uint64_t longer = std::max(bit_length(left), bit_length(right));
  switch (operation) {
    case Opcode::Add: return apply(mpz_add, longer + 1);
    case Opcode::Subtract: return apply(mpz_sub, longer + 1);
    case Opcode::Multiply:
      return compute(isolate, bit_length(left) + bit_length(right), [&](mpz_ptr result) -> Completion<void> {
        if (left->length() + right->length() > chunk_length)
          return huge::multiply(isolate, result, Operand(left), Operand(right));
        mpz_mul(result, Operand(left), Operand(right));
        return {};
      });
    case Opcode::Divide:
    case Opcode::Remainder: return divide(isolate, operation, left, right);
    case Opcode::Power: return power(isolate, left, right);
    case Opcode::BitAnd: return apply(mpz_and, longer + 1);
    case Opcode::BitOr: return apply(mpz_ior, longer);
    case Opcode::BitXor: return apply(mpz_xor, longer + 1);
    case Opcode::ShiftLeft:
    case Opcode::ShiftRight: return shift(isolate, operation, left, right);
    case Opcode::ShiftRightUnsigned:
      return throw_type_error(isolate, "BigInts have no unsigned right shift, use >> instead");
    default: I6_UNREACHABLE();
  }
}

Ordering ordering_of(int difference) {
  return difference < 0 ? Ordering::Less : difference > 0 ? Ordering::Greater : Ordering::Equal;
}

}  // namespace

Completion<BigInt*> to_bigint(Isolate& isolate, Value value) {
  if (value.is<BigInt>(isolate)) return value.as<BigInt>(isolate);
  const Value primitive = TRY(to_primitive(isolate, value, PreferredType::Number));
  if (primitive.is<BigInt>(isolate)) return primitive.as<BigInt>(isolate);
  if (primitive.is_boolean()) return from_int128(isolate, primitive.is_true() ? 1 : 0);
  if (!primitive.is<String>(isolate))
    return throw_type_error(isolate, "Cannot convert {} to a BigInt", primitive);
  BigInt* parsed = TRY(parse_bigint(isolate, TRY(primitive.as<String>(isolate)->flatten())));
  if (parsed == nullptr) return throw_syntax_error(isolate, "Cannot convert {} to a BigInt", primitive);
  return parsed;
}

Completion<BigInt*> parse_bigint(Isolate& isolate, Text text, Generation generation) {
  text = trim_number_text(text);
  const uint32_t radix = radix_of_prefix(text);
  const bool has_sign = !text.empty() && (text[0] == '-' || text[0] == '+');
  const uint32_t start = radix != 10 ? 2 : has_sign ? 1 : 0;
  if (start != 0 && start == text.length()) return nullptr;

  const auto is_invalid = [&](size_t index) { return digit_in_any_radix(text[index]) >= radix; };
  if (TRY(find_in_chunks(isolate, start, text.length(), is_invalid)) != text.length()) return nullptr;
  const size_t first =
      TRY(find_in_chunks(isolate, start, text.length(), [&](size_t index) { return text[index] != '0'; }));
  const Text digits = first == text.length() ? Text("0") : text.slice(first, text.length());
  const auto read = [&](mpz_ptr result) -> Completion<void> {
    TRY(huge::read_digits(isolate, result, radix, digits));
    if (has_sign && text[0] == '-') mpz_neg(result, result);
    return {};
  };
  return compute(isolate, static_cast<uint64_t>(digits.length() * std::log2(radix)), read, generation);
}

Completion<String*> bigint_to_string(Isolate& isolate, const BigInt* value, uint32_t radix) {
  I6_ASSERT(radix >= 2 && radix <= 36);
  TRY(check_resources(isolate, bit_length(value)));
  const Operand number(value);
  if (value->length() <= max_quick_limbs) {
    char digits[(max_quick_limbs * limb_bits) + 2];
    return String::create(isolate, mpz_get_str(digits, static_cast<int>(radix), number));
  }
  // The estimate may be one too high, and a sign comes before it.
  const size_t room = mpz_sizeinbase(number, static_cast<int>(radix)) + 1;
  String* padded = TRY(String::allocate<uint8_t>(isolate, room));
  char* text = reinterpret_cast<char*>(padded->units<uint8_t>());
  TRY(huge::write_digits(isolate, number, radix, {text + 1, room - 1}));
  uint32_t begin = text[1] == '0' ? 2 : 1;
  if (value->is_negative != 0) text[--begin] = '-';
  return padded->substring(begin, padded->length());
}

std::string bigint_to_decimal(const BigInt* value) {
  I6_ASSERT(value->length() <= max_quick_limbs);
  const Operand number(value);
  std::string digits(mpz_sizeinbase(number, 10) + 2, 0);
  return mpz_get_str(digits.data(), 10, number);
}

double limbs_to_double(std::span<const uint64_t> limbs, int64_t exponent) {
  constexpr int64_t infinite_exponent = 2048;
  while (!limbs.empty() && limbs.back() == 0) limbs = limbs.first(limbs.size() - 1);
  if (limbs.empty()) return 0;
  // The top two limbs hold over 64 bits. Of the rest, only whether any is set matters, to break a tie.
  const size_t dropped = limbs.size() - std::min<size_t>(limbs.size(), 2);
  unsigned __int128 top = limbs[dropped];
  if (limbs.size() > 1) top |= static_cast<unsigned __int128>(limbs.back()) << limb_bits;
  if (std::any_of(limbs.begin(), limbs.begin() + dropped, [](uint64_t limb) { return limb != 0; })) top |= 1;
  exponent += static_cast<int64_t>(dropped * limb_bits);
  return std::ldexp(static_cast<double>(top), static_cast<int>(std::min(exponent, infinite_exponent)));
}

double bigint_to_double(const BigInt* value) {
  if (fits_int64(value)) return static_cast<double>(to_int64(value));
  const double magnitude =
      exceeds_every_double(value) ? HUGE_VAL : limbs_to_double(Operand(value).limbs(), 0);
  return value->is_negative != 0 ? -magnitude : magnitude;
}

Completion<BigInt*> bigint_from_double(Isolate& isolate, double integer) {
  I6_ASSERT(std::isfinite(integer) && std::trunc(integer) == integer);
  if (std::fabs(integer) < 0x1p63) return from_int128(isolate, static_cast<int64_t>(integer));
  return compute(isolate, std::ilogb(integer), [&](mpz_ptr result) { mpz_set_d(result, integer); });
}

BigInt* bigint_from_int64(Heap& heap, int64_t value) { return from_int128(heap, value); }
BigInt* bigint_from_uint64(Heap& heap, uint64_t value) { return from_int128(heap, value); }
BigInt* bigint_from_int128(Heap& heap, __int128 value) { return from_int128(heap, value); }

std::optional<__int128> bigint_to_int128(const BigInt* value) {
  if (bit_length(value) > signed_bits) return std::nullopt;
  return to_int128(value);
}

uint64_t bigint_to_uint64(const BigInt* value) {
  const uint64_t low = low_limb(value);
  return value->is_negative != 0 ? -low : low;
}

Ordering compare_bigints(const BigInt* first, const BigInt* second) {
  if (first->is_negative != second->is_negative)
    return first->is_negative != 0 ? Ordering::Less : Ordering::Greater;
  if (first->is_negative != 0) std::swap(first, second);
  if (first->length() != second->length())
    return first->length() < second->length() ? Ordering::Less : Ordering::Greater;
  for (uint32_t i = first->length(); i-- > 0;) {
    const uint64_t limb = first->limbs()[i];
    if (limb != second->limbs()[i]) return limb < second->limbs()[i] ? Ordering::Less : Ordering::Greater;
  }
  return Ordering::Equal;
}

Ordering compare_bigint_with_number(const BigInt* first, double second) {
  if (std::isnan(second)) return Ordering::Unordered;
  if (std::isinf(second)) return ordering_of(second < 0 ? 1 : -1);
  if (exceeds_every_double(first)) return ordering_of(first->is_negative != 0 ? -1 : 1);
  return ordering_of(mpz_cmp_d(Operand(first), second));
}

Completion<BigInt*> bigint_binary(Isolate& isolate, Opcode operation, const BigInt* left,
                                  const BigInt* right) {
  if (left->length() <= 1 && right->length() <= 1) {
    if (BigInt* result = try_limb_arithmetic(isolate, operation, left, right)) return result;
  }
  return apply_generally(isolate, operation, left, right);
}

Completion<BigInt*> bigint_unary(Isolate& isolate, Opcode operation, const BigInt* operand) {
  if (operand->length() <= 1 && (operation == Opcode::Increment || operation == Opcode::Decrement))
    return from_int128(isolate, limb_to_int128(operand) + (operation == Opcode::Increment ? 1 : -1));
  switch (operation) {
    case Opcode::Negate: return bigint_binary(isolate, Opcode::Subtract, from_int128(isolate, 0), operand);
    case Opcode::BitNot: return bigint_binary(isolate, Opcode::Subtract, from_int128(isolate, -1), operand);
    case Opcode::Increment: return bigint_binary(isolate, Opcode::Add, operand, from_int128(isolate, 1));
    case Opcode::Decrement: return bigint_binary(isolate, Opcode::Subtract, operand, from_int128(isolate, 1));
    default: I6_UNREACHABLE();
  }
}

Completion<BigInt*> truncate_bigint(Isolate& isolate, const BigInt* value, uint64_t bits,
                                    Signedness signedness) {
  const bool is_signed = signedness == Signedness::Signed;
  if (bits == 0) return from_int128(isolate, 0);
  if (bits <= limb_bits) {
    const uint64_t unused = limb_bits - bits;
    const uint64_t at_top = bigint_to_uint64(value) << unused;
    return is_signed ? from_int128(isolate, static_cast<int64_t>(at_top) >> unused)
                     : from_int128(isolate, at_top >> unused);
  }
  if (bit_length(value) < bits && (is_signed || value->is_negative == 0)) return const_cast<BigInt*>(value);
  TRY(require_room(isolate, value->size()));  // For the Operand.
  return compute(isolate, bits, [&](mpz_ptr result) {
    const Operand number(value);
    // Rounding the quotient up leaves a negative remainder.
    const bool wraps_to_negative = is_signed && mpz_tstbit(number, bits - 1) != 0;
    const auto operation = wraps_to_negative ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp;
    operation(result, number, bits);
  });
}

}  // namespace i6::internal

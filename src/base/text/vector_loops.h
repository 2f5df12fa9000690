// Loops over text that take many characters at a step, written once for all CPUs with the compiler's vector
// types. Operators work on each lane, and a comparison gives all ones in the lanes where it holds.
//
// Every x86-64 has 16-byte vectors, but only later ones can rearrange their bytes. So a loop is an inline
// function, and `run_vector_loop` compiles it a second time for AVX2, and chooses. Vectors are passed by
// reference, since the two compilations would not agree on how to pass one by value.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "base/check.h"

namespace i6::internal {

inline constexpr size_t vector_bytes = 32;

template <typename Lane, size_t Count = vector_bytes / sizeof(Lane)>
struct VectorOf {
  using Integer = std::conditional_t<std::is_same_v<Lane, char16_t>, uint16_t, Lane>;
  using Type [[gnu::vector_size(Count * sizeof(Lane))]] = Integer;
};
template <typename Lane, size_t Count = vector_bytes / sizeof(Lane)>
using Vector = typename VectorOf<Lane, Count>::Type;

// At any alignment.
template <typename Lanes>
I6_INLINE void load_vector(Lanes& lanes, const void* address) {
  std::memcpy(&lanes, address, sizeof(lanes));
}
template <typename Lanes>
I6_INLINE void store_vector(void* address, const Lanes& lanes) {
  std::memcpy(address, &lanes, sizeof(lanes));
}

template <typename Lanes>
I6_INLINE bool has_any_bit(const Lanes& lanes) {
  uint64_t words[sizeof(lanes) / sizeof(uint64_t)];
  store_vector(words, lanes);
  uint64_t bits = 0;
  for (const uint64_t word : words) bits |= word;
  return bits != 0;
}

// A group of units of one or two bytes, in the widest vector whose bytes every CPU can rearrange at will.
inline constexpr size_t group_length = 8;
using Group = Vector<uint8_t, 16>;

// For each set of the units of a group, as bits: the positions of the bytes of those units, in order.
template <typename Unit>
inline constexpr auto bytes_of_kept_units = [] {
  std::array<std::array<uint8_t, sizeof(Group)>, 1U << group_length> table{};
  for (size_t kept = 0; kept < table.size(); ++kept) {
    size_t count = 0;
    for (size_t byte = 0; byte < group_length * sizeof(Unit); ++byte) {
      if (((kept >> (byte / sizeof(Unit))) & 1) != 0) table[kept][count++] = static_cast<uint8_t>(byte);
    }
  }
  return table;
}();

// Appends those units of a group whose byte in `are_kept` is 1, with no branch. It reads and writes a whole
// Group in any case.
template <typename Unit>
I6_INLINE Unit* append_kept(const Unit* group, uint64_t are_kept, Unit* output) {
  // Each product gathers the eight bytes in its highest one: side by side as bits, or added up.
  const size_t kept = (are_kept * 0x0102040810204080) >> 56;
  const size_t count = (are_kept * 0x0101010101010101) >> 56;
  Group bytes;
  Group sources;
  load_vector(bytes, group);
  load_vector(sources, bytes_of_kept_units<Unit>[kept].data());
#ifdef __clang__
  store_vector(output, __builtin_shufflevector(bytes, sources));
#else
  store_vector(output, __builtin_shuffle(bytes, sources));
#endif
  return output + count;
}

#ifdef __x86_64__
template <auto Loop, typename... Arguments>
[[gnu::target("avx2")]] auto run_with_avx2(Arguments... arguments) {
  return Loop(arguments...);
}
#endif

// `Loop` must be I6_INLINE, as must all that it passes vectors to.
template <auto Loop, typename... Arguments>
auto run_vector_loop(Arguments... arguments) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return run_with_avx2<Loop>(arguments...);
#endif
  return Loop(arguments...);
}

}  // namespace i6::internal

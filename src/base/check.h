// Assertions. A failed check is a fault in the engine, never a reaction to a script's input.
#pragma once

namespace i6::internal {

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

#ifdef NDEBUG
inline constexpr bool debug_build = false;
#else
inline constexpr bool debug_build = true;
#endif

}  // namespace i6::internal

#define I6_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define I6_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define I6_INLINE [[gnu::always_inline]] inline
#define I6_NOINLINE [[gnu::noinline]]

// Checked in every build.
#define I6_CHECK(condition) \
  (I6_LIKELY(condition) ? void() : ::i6::internal::check_failed(#condition, __FILE__, __LINE__))
// Checked in debug builds.
#define I6_ASSERT(condition) (::i6::internal::debug_build ? I6_CHECK(condition) : void())
#define I6_UNREACHABLE() ::i6::internal::check_failed("unreachable", __FILE__, __LINE__)

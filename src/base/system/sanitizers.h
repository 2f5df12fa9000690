// Tells the sanitizers what they cannot see for themselves. In other builds all this compiles to nothing.
#pragma once

#include <cstddef>

#ifdef __has_feature
#define I6_HAS_FEATURE(name) __has_feature(name)
#else
#define I6_HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || I6_HAS_FEATURE(address_sanitizer)
#define I6_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

#if defined(__SANITIZE_THREAD__) || I6_HAS_FEATURE(thread_sanitizer)
#define I6_THREAD_SANITIZER
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void AnnotateBenignRaceSized(const char* file, int line, const volatile void* address, size_t size,
                                        const char* description);
#endif

// AddressSanitizer knows only malloc and the stack, so the engine's own allocators say what is free. It
// tracks eight bytes at a time, and gives the benefit of the doubt to a word that is free beside one in use.
namespace i6::internal::address_sanitizer {

#ifdef I6_ADDRESS_SANITIZER
inline constexpr bool is_on = true;
inline void poison(const void* address, size_t size) { __asan_poison_memory_region(address, size); }
inline void unpoison(const void* address, size_t size) { __asan_unpoison_memory_region(address, size); }
#else
inline constexpr bool is_on = false;
inline void poison(const void* /*address*/, size_t /*size*/) {}
inline void unpoison(const void* /*address*/, size_t /*size*/) {}
#endif

}  // namespace i6::internal::address_sanitizer

namespace i6::internal::thread_sanitizer {

// For memory that one thread reads, by design, while another writes it.
#ifdef I6_THREAD_SANITIZER
inline void allow_races(const void* address, size_t size) {
  AnnotateBenignRaceSized("", 0, address, size, "");
}
#else
inline void allow_races(const void* /*address*/, size_t /*size*/) {}
#endif

}  // namespace i6::internal::thread_sanitizer

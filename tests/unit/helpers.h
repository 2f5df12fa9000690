// What tests in several files need.
#pragma once

#include <gtest/gtest.h>
#include <i6/options.h>
#include <pthread.h>

namespace i6 {

inline Options with_flags(std::initializer_list<const char*> names) {
  Options options;
  for (const char* name : names) EXPECT_TRUE(options.flags.set(name)) << name;
  return options;
}

// Runs `body` on a thread with a stack of this size, and waits for it.
inline void run_with_stack(size_t size, void (*body)()) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  const auto enter = [](void* function) -> void* {
    reinterpret_cast<void (*)()>(function)();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, enter, reinterpret_cast<void*>(body)), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace i6

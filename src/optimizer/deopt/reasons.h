// Why optimized code gives up.
#pragma once

#include <cstddef>
#include <cstdint>

namespace i6::internal {

#define I6_DEOPT_REASONS(X)                                  \
  X(NeverRun, "this code has never run before")              \
  X(WrongMap, "wrong hidden class")                          \
  X(WrongValue, "not the expected value")                    \
  X(WrongCallee, "another function is called")               \
  X(WrongClosure, "another closure of the function")         \
  X(WrongContext, "another outer context")                   \
  X(WrongType, "wrong type")                                 \
  X(NotASmi, "not a Smi")                                    \
  X(NotAnInteger, "not an int32")                            \
  X(NotANumber, "not a number")                              \
  X(LoopEntry, "a loop variable does not start as a number") \
  X(Overflow, "overflow, or negative zero")                  \
  X(Inexact, "a product is negative, or too large")          \
  X(OutOfBounds, "out of bounds")                            \
  X(Hole, "a hole")                                          \
  X(Proxy, "a proxy")                                        \
  X(NotData, "not a data property")                          \
  X(NoMemory, "no memory")                                   \
  X(Forced, "--deopt-every-n-times")                         \
  X(DeletedKey, "a key was deleted during for-in")           \
  X(Invalidated, "an assumption changed during a call")      \
  X(Exception, "an exception is caught")

enum class DeoptReason : uint8_t {
#define I6_DECLARE(name, text) name,
  I6_DEOPT_REASONS(I6_DECLARE)
#undef I6_DECLARE
};

// What is left to the interpreter on purpose. No guess was wrong, so the code stays.
constexpr bool is_detour(DeoptReason reason) {
  return reason == DeoptReason::Exception || reason == DeoptReason::DeletedKey;
}

constexpr const char* name_of(DeoptReason reason) {
  constexpr const char* texts[] = {
#define I6_TEXT(name, text) text,
      I6_DEOPT_REASONS(I6_TEXT)
#undef I6_TEXT
  };
  return texts[static_cast<size_t>(reason)];
}

}  // namespace i6::internal

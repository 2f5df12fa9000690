// Why optimized code gives up.
#pragma once

#include <cstddef>
#include <cstdint>

namespace i6::internal {

// What the next compilation learns from a deoptimization.
enum class Lesson : uint8_t {
  InFeedback,     // The interpreter records the new case. The site's history counts the failure.
  InHistory,      // The site's history records the reason, and the optimizer has a remedy for it.
  AboutFunction,  // It is no one site's fault.
  None,           // No guess was wrong: this is left to the interpreter on purpose, and the code stays.
};

// X(name, lesson, text)
// clang-format off
#define I6_DEOPT_REASONS(X) \
  X(NeverRun, InHistory, "this code has never run before") \
  X(WrongMap, InFeedback, "wrong hidden class") \
  X(WrongValue, InFeedback, "not the expected value") \
  X(WrongCallee, InFeedback, "another function is called") \
  X(WrongType, InFeedback, "wrong type") \
  X(NotASmi, InFeedback, "not a Smi") \
  X(NotAnInteger, InFeedback, "not an int32") \
  X(NotANumber, InFeedback, "not a number") \
  X(Overflow, InFeedback, "overflow, or negative zero") \
  X(OutOfBounds, InFeedback, "out of bounds") \
  X(Hole, InFeedback, "a hole") \
  X(Box, InFeedback, "a variable holds a boxed number") \
  X(NoMemory, InFeedback, "no memory") \
  X(Uninitialized, InHistory, "a variable is not initialized") \
  X(NotCallable, InHistory, "not a function") \
  X(LoopEntry, InHistory, "a loop variable does not start as a number") \
  X(Hoisted, InHistory, "a check that was moved out of a loop") \
  X(Inexact, InHistory, "a product is negative, or too large") \
  X(Proxy, InHistory, "a proxy") \
  X(NotData, InHistory, "not a data property") \
  X(ResultType, InHistory, "a call that was to give a number has not") \
  X(WrongClosure, AboutFunction, "another closure of the function") \
  X(WrongContext, AboutFunction, "another outer context") \
  X(FirstException, AboutFunction, "a handler has never run before") \
  X(Forced, AboutFunction, "--deopt-every-n-times") \
  X(Invalidated, AboutFunction, "an assumption changed during a call") \
  X(DeletedKey, None, "a key was deleted during for-in") \
  X(Exception, None, "an exception passes a generator")
// clang-format on

enum class DeoptReason : uint8_t {
#define I6_DECLARE(name, lesson, text) name,
  I6_DEOPT_REASONS(I6_DECLARE)
#undef I6_DECLARE
};

struct DeoptReasonInfo {
  Lesson lesson;
  const char* text;
};

inline constexpr DeoptReasonInfo deopt_reasons[] = {
#define I6_DEFINE(name, lesson, text) {Lesson::lesson, text},
    I6_DEOPT_REASONS(I6_DEFINE)
#undef I6_DEFINE
};
inline constexpr size_t deopt_reason_count = sizeof(deopt_reasons) / sizeof(DeoptReasonInfo);

constexpr const char* name_of(DeoptReason reason) { return deopt_reasons[static_cast<size_t>(reason)].text; }
constexpr Lesson lesson_of(DeoptReason reason) { return deopt_reasons[static_cast<size_t>(reason)].lesson; }
constexpr bool has_remedy(DeoptReason reason) { return lesson_of(reason) == Lesson::InHistory; }

}  // namespace i6::internal

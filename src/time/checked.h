// The result of arithmetic that can be refused: a T, or else the reason. It is to this folder what a
// Completion is to the runtime, and the built-ins turn a refusal into a RangeError.
#pragma once

#include "base/check.h"

namespace i6::internal::temporal {

struct [[nodiscard]] Refusal {
  const char* reason;
};

template <typename T>
class [[nodiscard]] Checked {
 public:
  Checked(T value) : value_(value) {}
  Checked(Refusal refusal) : reason_(refusal.reason) {}

  // Null if there is a value.
  const char* reason() const { return reason_; }
  T value() const {
    I6_ASSERT(reason_ == nullptr);
    return value_;
  }

 private:
  T value_{};
  const char* reason_ = nullptr;
};

}  // namespace i6::internal::temporal

// The value, or else a return from the calling function with the same refusal.
#define OR_REFUSE(...)                                                                \
  ({                                                                                  \
    const auto checked_ = (__VA_ARGS__);                                              \
    if (I6_UNLIKELY(checked_.reason() != nullptr)) return Refusal{checked_.reason()}; \
    checked_.value();                                                                 \
  })

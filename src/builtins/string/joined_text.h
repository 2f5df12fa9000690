// Builds a string from pieces. A long one is linked rather than copied, so that a string that grows by being
// joined with a little more takes linear time.
#pragma once

#include "objects/string_builder.h"
#include "runtime/isolate.h"

namespace i6::internal {

class JoinedText {
 public:
  explicit JoinedText(Isolate& isolate)
      : isolate_(isolate), head_(names::empty.value.as<String>(isolate)), tail_(isolate) {}

  // For short pieces.
  StringBuilder& tail() { return tail_; }

  I6_INLINE Completion<void> append(String* string) {
    constexpr uint32_t min_linked_length = 1024;
    if (I6_LIKELY(string->length() < min_linked_length)) {
      tail_.append(string);
      return {};
    }
    head_ = TRY(String::concat(isolate_, TRY(finish()), string));
    tail_.truncate(0);
    return {};
  }

  Completion<String*> finish() { return String::concat(isolate_, head_, TRY(tail_.finish())); }

 private:
  Isolate& isolate_;
  String* head_;
  StringBuilder tail_;
};

}  // namespace i6::internal

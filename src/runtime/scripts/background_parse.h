// The first parse of a module, on the compiler's thread, while the script's own thread does other work.
#pragma once

#include <optional>
#include <string>

#include "base/system/background_thread.h"
#include "runtime/isolate.h"
#include "syntax/syntax.h"

namespace i6::internal {

class BackgroundParse final : BackgroundTask {
 public:
  // It has a copy of the source, since the collector may move a string.
  BackgroundParse(const Isolate& isolate, Text source, size_t memory_limit);
  BackgroundParse(const BackgroundParse&) = delete;
  BackgroundParse& operator=(const BackgroundParse&) = delete;
  ~BackgroundParse();

  void start();
  // Waits for the parse if that has begun. Null if it has not, or if it has failed: the caller then parses
  // under its own limits, and so reports what it would have reported anyway.
  const SyntaxTree* finish();

 private:
  bool work() override;

  std::string latin1_;
  std::u16string utf16_;
  ParseRequest request_;
  Poll poll_;
  std::optional<SyntaxTree> tree_;
};

}  // namespace i6::internal

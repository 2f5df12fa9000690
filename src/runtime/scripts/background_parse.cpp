#include "runtime/scripts/background_parse.h"

#include <algorithm>

#include "base/system/native_stack.h"

namespace i6::internal {

BackgroundParse::BackgroundParse(const Isolate& isolate, Text source, size_t memory_limit)
    : request_{.goal = ParseGoal::Module, .memory_limit = memory_limit} {
  if (source.is_latin1()) {
    request_.source = Text(latin1_.assign(static_cast<const char*>(source.data()), source.length()));
  } else {
    request_.source = Text(utf16_.assign(source.utf16().data(), source.length()));
  }
  request_.traits.allows_intrinsics = isolate.flags.allow_natives_syntax;
  poll_.working_memory = std::min(isolate.poll.working_memory, memory_limit);
}

BackgroundParse::~BackgroundParse() {
  poll_.request(Interrupt::Terminate);
  BackgroundThread::for_compiling().withdraw(*this);
}

void BackgroundParse::start() {
  // Without a thread, it never begins.
  static_cast<void>(BackgroundThread::for_compiling().offer(*this));
}

const SyntaxTree* BackgroundParse::finish() {
  BackgroundThread::for_compiling().withdraw(*this);
  return tree_ && !tree_->error ? &*tree_ : nullptr;
}

bool BackgroundParse::work() {
  // Source that nests more deeply is rare, and is left to the script's thread.
  constexpr size_t usable_stack = 256 << 10;
  const uintptr_t position = stack_pointer();
  if (!thread_stack().contains(position - (2 * usable_stack))) return false;
  poll_.set_stack_limit(position - usable_stack);
  tree_.emplace(request_, poll_);
  return false;
}

}  // namespace i6::internal

// libFuzzer's entry points. One program serves every target, and `--target=NAME` picks it: libFuzzer ignores
// options with two dashes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "targets.h"

namespace {

const i6::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const char* argument : std::span(*arguments, *count)) {
    for (const i6::fuzz::Target& target : i6::fuzz::targets()) {
      if (argument == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::fputs("Usage: fuzzer --target=NAME [LIBFUZZER_OPTION...] [FOLDER or FILE...]\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)

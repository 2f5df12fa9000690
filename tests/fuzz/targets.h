// The fuzz targets: one for each parser. A target takes any bytes, and ends the process if the engine gives a
// wrong answer for them. libFuzzer runs them in `./dev fuzz --parsers`, and tests/unit/fuzz_test.cpp runs
// them briefly without it.
//
// To add one, write its function and its row in targets.cpp, and some inputs in seeds/NAME.txt, one a line.
#pragma once

#include <span>
#include <string_view>

namespace i6::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
};

std::span<const Target> targets();

}  // namespace i6::fuzz

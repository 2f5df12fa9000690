// Modules that are parsed on another thread behave as those that are not.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <i6/i6.h>

#include <map>

namespace i6 {
namespace {

// Makes a module large enough to be parsed ahead.
std::string padded(const std::string& source) {
  std::string text = source + "\n";
  for (int index = 0; index < 1000; ++index)
    text += fmt::format("function pad{0}() {{ return /a{0}/; }}\n", index);
  return text;
}

class ReadAhead : public testing::TestWithParam<bool> {
 public:
  ReadAhead() {
    js.set_module_loader({.read = [this](const std::string& name) -> Result<std::string> {
      ++reads[name];
      if (name == "stop") js.terminate();
      if (!sources.contains(name)) return Error("No " + name);
      return sources[name];
    }});
  }

  Isolate js{{.allows_background_work = GetParam()}};
  std::map<std::string, std::string> sources = {
      {"a", padded("import {c} from 'c'; import 'd'; export const a = () => 'a' + c(); order.push('a')")},
      {"b", padded("export const b = () => 'Ω'; order.push('b')")},
      {"c", padded("import 'a'; export const c = () => 'c'; order.push('c')")},
      {"d", padded("order.push('d')")},
      {"deep", padded("export default " + std::string(1000, '(') + "7" + std::string(1000, ')'))},
      {"wrong", padded("\nlet twice, twice;")}};
  std::map<std::string, int> reads;
};

TEST_P(ReadAhead, EachModuleIsReadOnceAndRunsInOrder) {
  sources["main"] = R"(import {a} from 'a'; import {b} from 'b'; import 'c'; import deep from 'deep';
                       export default [a(), b(), deep, order].join())";
  ASSERT_TRUE(js.eval("var order = []"));
  EXPECT_EQ(*js.import_module("main")->get<std::string>("default"), "ac,Ω,7,c,d,a,b");
  for (const auto& [name, count] : reads) EXPECT_EQ(count, 1) << name;
}

TEST_P(ReadAhead, TheFirstErrorInTheGraphIsReported) {
  sources["syntax"] = "import 'a'; import 'wrong'; import 'b'; import 'missing';";
  const Error error = js.import_module("syntax").error();
  EXPECT_EQ(error.message(), "SyntaxError: Identifier 'twice' has already been declared");
  EXPECT_EQ(error.location()->line, 2U);
  sources["inner"] = "import 'absent';";
  sources["absence"] = "import 'inner'; import 'wrong'; import 'b'; import 'missing';";
  EXPECT_EQ(js.import_module("absence").error().message(), "Error: No absent");
}

TEST_P(ReadAhead, TerminationAbandonsTheParses) {
  sources["inner"] = "import 'stop'; import 'd';";
  sources["main"] = "import 'inner'; import 'a'; import 'b'; import 'c';";
  EXPECT_EQ(js.import_module("main").error().kind(), Error::Kind::Terminated);
  ASSERT_TRUE(js.eval("var order = []"));
  EXPECT_TRUE(js.import_module("a"));
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutThread, ReadAhead, testing::Bool());

}  // namespace
}  // namespace i6

// What scripts cannot see: the shape of programs, and the matcher's limits. tests/js/regexp/ tests what
// patterns match.
#include "regexp/regexp.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "regexp/matcher.h"
#include "syntax/regexp_parser.h"

namespace i6::internal::regexp {
namespace {

Compilation compile_latin1(const char* pattern) { return compile(pattern, {}, Encoding::Latin1, Poll()); }

size_t count(const char* pattern, Opcode opcode) {
  return std::ranges::count(compile_latin1(pattern).program().instructions(), opcode, &Instruction::opcode);
}

MatchResult run(const char* pattern, std::string_view subject, size_t stack_budget, const Poll& poll = {}) {
  const Compilation compilation = compile_latin1(pattern);
  std::vector<int32_t> registers(compilation.program().register_count);
  return Matcher(compilation.program(), subject, registers, poll, stack_budget).match(0);
}

TEST(RegExpSyntax, ReportsErrorsInV8Words) {
  const Poll poll;
  EXPECT_EQ(regexp_syntax_error("a{1,2}", "dgimsy", poll), std::nullopt);
  EXPECT_EQ(regexp_syntax_error("(a", "ig", poll), "Invalid regular expression: /(a/gi: Unterminated group");
  EXPECT_EQ(regexp_syntax_error("a", "uv", poll), "Invalid regular expression flags");
}

TEST(RegExpSyntax, StopsAtTheStackLimit) {
  Poll poll;
  poll.set_stack_limit(Poll::stack_position() - 100'000);
  const std::string nested(30'000, '[');
  Arena arena;
  EXPECT_STREQ(
      parse_regexp(std::string_view(nested), *RegExpFlags::parse("v"), RegExpDetail::Full, arena, poll).error,
      regexp_stack_overflow);
}

TEST(RegExpProgram, NeedsNoStackWhereTheNextCharacterDecides) {
  for (const char* pattern : {R"("(?:[^"\\]|\\.)*")", R"(\w+@\w+\.com)", "if|in|int|else", R"(^\s*(\d+)$)"}) {
    EXPECT_EQ(compile_latin1(pattern).program().stack_slack, 0U) << pattern;
  }
}

TEST(RegExpProgram, GivesBackOnlyWhereThatCanHelp) {
  EXPECT_EQ(count("a+b", Opcode::GiveBack), 0U);
  EXPECT_EQ(count("[ab]+b", Opcode::GiveBack), 1U);
}

TEST(RegExpProgram, ComparesFourCharactersAtOnce) { EXPECT_EQ(count("(?i:abcdefgh)", Opcode::Literal), 2U); }

TEST(RegExpProgram, SearchesForTheRarestCharacter) {
  EXPECT_EQ(compile_latin1("teXt").program().prefilters[0].offset, 2U);
  EXPECT_EQ(count("^a|^b", Opcode::Search), 0U);
}

TEST(RegExpMatcher, GrowsItsStackUpToTheBudget) {
  const std::string subject(1'000'000, 'a');
  EXPECT_EQ(run("^(?:aa|a)*a$", subject, size_t{64} << 20), MatchResult::Match);
  EXPECT_EQ(run("^(?:aa|a)*a$", subject, size_t{64} << 10), MatchResult::OutOfMemory);
}

TEST(RegExpMatcher, ScansTenMegabytesInConstantSpace) {
  const std::string subject = '"' + std::string(10'000'000, 'a');  // NOLINT(bugprone-string-constructor)
  EXPECT_EQ(run(R"("(?:[^"\\]|\\.)*")", subject, 0), MatchResult::NoMatch);
  EXPECT_EQ(run(".*b", subject, 0), MatchResult::NoMatch);
}

TEST(RegExpMatcher, StopsWhenInterrupted) {
  Poll poll;
  poll.request(Interrupt::Terminate);
  EXPECT_EQ(run("(a*)*b", std::string(100, 'a'), size_t{1} << 20, poll), MatchResult::Interrupted);
}

}  // namespace
}  // namespace i6::internal::regexp

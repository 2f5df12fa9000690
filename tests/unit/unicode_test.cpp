#include "base/unicode.h"

#include <gtest/gtest.h>

#include "base/code_point_set.h"
#include "base/text_search.h"

namespace i6::internal {

using namespace std::string_view_literals;

TEST(Unicode, ClassifiesIdentifiers) {
  EXPECT_TRUE(is_identifier_start(U'é'));
  EXPECT_TRUE(is_identifier_start(0x10940));  // Sidetic, new in Unicode 17.
  EXPECT_FALSE(is_identifier_start(U'\u200d'));
  EXPECT_TRUE(is_identifier_part(U'\u200d'));
  EXPECT_FALSE(is_identifier_part(U'€'));
}

TEST(Unicode, FindsTheFirstBadByteOfUtf8) {
  EXPECT_EQ(decode_utf8("aé€😀").units, u"aé€😀");
  EXPECT_EQ(decode_utf8("aé€😀").first_error, std::nullopt);
  for (const char* bad :
       {"ab\xc0\x80", "ab\xed\xa0\x80", "ab\xf4\x90\x80\x80", "ab\xe2\x82", "ab\xe9z\xff"}) {
    EXPECT_EQ(decode_utf8(bad).first_error, 2U);
  }
  EXPECT_EQ(decode_utf8("\xf0\x9f\x98z").units, u"\ufffdz");
}

TEST(Unicode, MapsCase) {
  EXPECT_EQ(to_upper_case(u"straße ǆ ΐ 𐐨"sv), u"STRASSE Ǆ \u0399\u0308\u0301 𐐀");
  EXPECT_EQ(to_lower_case(u"ΟΔΟΣ Σ İ"sv), u"οδος σ i\u0307");
  EXPECT_EQ(canonical_case(U'\u212a', CaseRule::SimpleFolding), U'K');
  EXPECT_EQ(canonical_case(U'\u212a', CaseRule::UpperCase), U'\u212a');
}

TEST(CodePointSet, KeepsRangesApart) {
  CodePointSet set('a', 'c');
  set.add('e', 'g');
  set.add('d');
  ASSERT_EQ(set.ranges().size(), 1U);
  set.remove(CodePointSet('b', 'f').ranges());
  set.add_case_variants(CaseRule::UpperCase);
  const std::vector<CodePointRange> expected = {{'A', 'A'}, {'G', 'G'}, {'a', 'a'}, {'g', 'g'}};
  EXPECT_EQ(std::vector(set.ranges().begin(), set.ranges().end()), expected);
}

TEST(TextSearch, FindsAtEveryOffsetInEveryEncoding) {
  for (int32_t offset = 0; offset < 40; ++offset) {
    const std::string narrow = std::string(offset, 'a') + "abca" + std::string(40 - offset, 'a');
    const std::u16string wide(narrow.begin(), narrow.end());
    for (const Text text : {Text(std::string_view(narrow)), Text(std::u16string_view(wide))}) {
      EXPECT_EQ(TextSearch(text, "abca").find(0), offset);
      EXPECT_EQ(TextSearch(text, u"c"sv).find(0), offset + 2);
      EXPECT_EQ(TextSearch(text, "abca").find(offset + 1), TextSearch::not_found);
      EXPECT_EQ(TextSearch(text, u"\u0161"sv).find(0), TextSearch::not_found);
    }
  }
}

TEST(TextSearch, TakesLinearTimeOnRepetitiveText) {
  const std::u16string pattern = std::u16string(100'000, 'a') + u"ba";
  const std::u16string text = std::u16string(2'000'000, 'a') + pattern;
  EXPECT_EQ(TextSearch(std::u16string_view(text), std::u16string_view(pattern)).find(0), 2'000'000);
}

}  // namespace i6::internal

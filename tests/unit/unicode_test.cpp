#include "base/unicode/unicode.h"

#include <gtest/gtest.h>

#include "base/unicode/code_point_set.h"

namespace i6::internal {

using namespace std::string_view_literals;

TEST(Unicode, ClassifiesIdentifiers) {
  EXPECT_TRUE(is_identifier_start(U'é'));
  EXPECT_TRUE(is_identifier_start(0x10940));  // Sidetic, new in Unicode 17.
  EXPECT_FALSE(is_identifier_start(U'\u200d'));
  EXPECT_TRUE(is_identifier_part(U'\u200d'));
  EXPECT_FALSE(is_identifier_part(U'€'));
}

TEST(Unicode, RefusesBadSequencesOfUtf8) {
  EXPECT_EQ(decode_utf8_sequence("😀a").point, U'😀');
  for (const char* bad : {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\xe9z\xff"})
    EXPECT_FALSE(decode_utf8_sequence(bad).is_valid);
  EXPECT_EQ(decode_utf8_sequence("\xf0\x9f\x98z").length, 3);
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

}  // namespace i6::internal

#include "base/text/text.h"

#include <gtest/gtest.h>

#include "base/text/text_search.h"

namespace i6::internal {

using namespace std::string_view_literals;

TEST(Text, EqualityIgnoresStorage) {
  EXPECT_TRUE(Text("caf\xe9") == Text(std::u16string_view(u"café")));
  EXPECT_LT(Text("ab").compare(Text(std::u16string_view(u"abc"))), 0);
}

TEST(Text, EncodesUtf8) {
  EXPECT_EQ(Text(std::u16string_view(u"aé€😀")).to_utf8(), "aé€😀");
  const char16_t lone = 0xd800;
  EXPECT_EQ(Text(&lone, 1).to_utf8(), "\xef\xbf\xbd");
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

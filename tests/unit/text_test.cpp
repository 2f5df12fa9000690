#include "base/text.h"

#include <gtest/gtest.h>

namespace i6::internal {

TEST(Text, EqualityIgnoresStorage) {
  EXPECT_TRUE(Text("caf\xe9") == Text(std::u16string_view(u"café")));
  EXPECT_LT(Text("ab").compare(Text(std::u16string_view(u"abc"))), 0);
}

TEST(Text, EncodesUtf8) {
  EXPECT_EQ(Text(std::u16string_view(u"aé€😀")).to_utf8(), "aé€😀");
  const char16_t lone = 0xd800;
  EXPECT_EQ(Text(&lone, 1).to_utf8(), "\xef\xbf\xbd");
}

}  // namespace i6::internal

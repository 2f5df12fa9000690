// Strings in and out: text.h.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <i6/text.h>

namespace i6 {
namespace {

TEST(TextApi, BorrowsTheUnitsAsTheyAreStored) {
  Isolate js;
  const Value rope = *js.eval("'é'.repeat(60) + 'a'.repeat(60)");
  const CodeUnits narrow = *borrow_code_units(rope);
  ASSERT_TRUE(narrow.is_latin1);
  EXPECT_EQ(narrow.length, 120U);
  EXPECT_EQ(narrow.latin1().front(), 0xe9);
  EXPECT_EQ(narrow.latin1().back(), 'a');

  const Value slice = *js.eval("'the price is 5 € or \\ud800 more'.slice(4)");
  const CodeUnits wide = *borrow_code_units(slice);
  ASSERT_FALSE(wide.is_latin1);
  EXPECT_EQ(wide.utf16(), u"price is 5 € or \xd800 more");
}

TEST(TextApi, MakesStringsFromLatin1AndUtf16) {
  Isolate js;
  constexpr uint8_t latin1[] = {'a', 0, 0xe9};
  EXPECT_EQ(*make_latin1_string(js, latin1), *js.eval("'a\\0é'"));
  EXPECT_EQ(*make_latin1_string(js, {}), *js.eval("''"));
  EXPECT_EQ(*make_utf16_string(js, u"😀\xdc00"), *js.eval("'😀\\udc00'"));
  EXPECT_EQ(*make_utf16_string(js, std::u16string(100'000, u'é')), *js.eval("'é'.repeat(1e5)"));
}

TEST(TextApi, WritesOnlyWholeCharacters) {
  Isolate js;
  const Value string = *js.eval("'aé😀\\ud800'");
  EXPECT_EQ(*utf8_size(string), 10U);
  std::string output(6, '.');
  const Utf8Progress progress = *write_utf8(string, output);
  EXPECT_EQ(progress.read, 2U);
  EXPECT_EQ(progress.written, 3U);
  EXPECT_EQ(output, "aé...");
}

TEST(TextApi, LongStringsHaveNoSeams) {
  Isolate js;
  for (const char* piece : {"a", "é", "€", "😀"}) {
    std::string text = "a";
    for (int count = 0; count < 100'000; ++count) text += piece;
    const Value string = *js.make_string(text);
    EXPECT_EQ(*utf8_size(string), text.size());
    EXPECT_TRUE(*string.to_string() == text) << piece;
  }
}

TEST(TextApi, TakesNothingButStrings) {
  Isolate js;
  EXPECT_EQ(borrow_code_units(7).error().message(), "TypeError: 7 is not a string");
  EXPECT_TRUE(utf8_size(*js.eval("['a']")).error().message().ends_with("is not a string"));
}

TEST(TextApi, AStringMustFitTheHeap) {
  Isolate js({.heap_limit = 16 << 20});
  EXPECT_FALSE(make_latin1_string(js, std::vector<uint8_t>(size_t{20} << 20)));
  EXPECT_TRUE(make_latin1_string(js, std::vector<uint8_t>(size_t{1} << 20)));
}

}  // namespace
}  // namespace i6

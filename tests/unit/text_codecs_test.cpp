// The vector loops must agree with reading and writing one character at a time, wherever their blocks begin.
#include <gtest/gtest.h>

#include <random>

#include "base/text/base64.h"
#include "base/unicode/unicode.h"
#include "base/unicode/utf8.h"
#include "base/unicode/utf8_encoding.h"

namespace i6::internal {
namespace {

constexpr int rounds = 5000;
constexpr uint8_t untouched = 0xaa;

// A few of the pieces, each many times, so that some texts have long runs of one kind.
template <typename Char, size_t Count>
std::basic_string<Char> make_text(std::mt19937& random, const Char* const (&pieces)[Count]) {
  const Char* chosen[] = {pieces[0], pieces[random() % Count], pieces[random() % Count],
                          pieces[random() % Count]};
  const size_t variety = 1 + (random() % std::size(chosen));
  std::basic_string<Char> text;
  for (size_t count = random() % 100; count > 0; --count)
    text += chosen[std::size(chosen) - 1 - (random() % variety)];
  return text;
}

TEST(Utf8, DecodesAsOneSequenceAtATime) {
  constexpr const char* pieces[] = {"a",      "plain words", "é", "\xc2\x80", "Ā",  "\u07ff",
                                    "\u0800", "\ud7ff",      "€", "\uffff",   "😀", "\U0010ffff"};
  constexpr const char* faults[] = {"\x80",
                                    "\xc1\xbf",
                                    "\xc3",
                                    "\xe0\x9f\xbf",
                                    "\xed\xa0\x80",
                                    "\xe2\x82",
                                    "\xf0\x8f\xbf\xbf",
                                    "\xf4\x90\x80\x80",
                                    "\xf0\x9f\x98",
                                    "\xf5\x80\x80\x80",
                                    "\xff"};
  std::mt19937 random(1);
  for (int round = 0; round < rounds; ++round) {
    std::string bytes = make_text(random, pieces);
    if (round % 2 == 0) bytes.insert(random() % (bytes.size() + 1), faults[random() % std::size(faults)]);
    std::u16string expected;
    bool is_valid = true;
    for (std::string_view rest = bytes; !rest.empty();) {
      const Utf8Sequence sequence = decode_utf8_sequence(rest);
      append_code_point(expected, sequence.point);
      is_valid = is_valid && sequence.is_valid;
      rest.remove_prefix(sequence.length);
    }

    const Utf8Measure measure = measure_utf8(bytes);
    ASSERT_EQ(measure.is_valid, is_valid) << bytes;
    ASSERT_EQ(measure.length, expected.size()) << bytes;
    ASSERT_EQ(measure.fits_latin1, Text(std::u16string_view(expected)).fits_latin1()) << bytes;
    std::u16string units(measure.length + 1, untouched);
    read_utf8(bytes, measure, units.data());
    ASSERT_EQ(units, expected + char16_t{untouched}) << bytes;
    if (!measure.fits_latin1) continue;
    std::vector<uint8_t> latin1(measure.length + 1, untouched);
    read_utf8(bytes, measure, latin1.data());
    ASSERT_TRUE(std::ranges::equal(latin1, units)) << bytes;
  }
}

TEST(Utf8, StaysInsideItsOutputIfTheBytesChange) {
  std::string measured;
  for (int count = 0; count < 100; ++count) measured += "€";
  const Utf8Measure measure = measure_utf8(measured);
  for (const char byte : {'a', '\xc3', '\xf0', '\x80'}) {
    std::u16string units(measured.size() * 2, untouched);
    read_utf8(std::string(measured.size(), byte), measure, units.data());
    EXPECT_EQ(units.find_first_not_of(untouched, measure.length), std::u16string::npos);
  }
}

// Fills an output of this size one character at a time.
Utf8Progress write_slowly(Text text, std::vector<uint8_t>& output) {
  Utf8Progress progress;
  while (progress.read < text.length()) {
    const char32_t point = code_point_at(text, static_cast<uint32_t>(progress.read));
    std::vector<uint8_t> bytes;
    encode_utf8_sequence(is_surrogate(point) ? replacement_character : point,
                         [&](uint8_t byte) { bytes.push_back(byte); });
    if (progress.written + bytes.size() > output.size()) break;
    std::ranges::copy(bytes, &output[progress.written]);
    progress = {progress.read + utf16_length(point), progress.written + bytes.size()};
  }
  return progress;
}

TEST(Utf8, EncodesAsOneCharacterAtATime) {
  constexpr const char16_t* pieces[] = {u"a",      u"plain words", u"\x7f", u"\x80",   u"ÿ",     u"\u07ff",
                                        u"\u0800", u"\uffff",      u"😀",   u"\xd800", u"\xdfff"};
  std::mt19937 random(2);
  for (int round = 0; round < rounds; ++round) {
    const std::u16string units = make_text(random, pieces);
    const std::vector<uint8_t> narrow(units.begin(), units.end());
    for (const Text text :
         {Text(std::u16string_view(units)), Text(narrow.data(), static_cast<uint32_t>(narrow.size()))}) {
      const size_t room = round % 2 == 0 ? size_t{text.length()} * 4 : random() % (text.length() + 1);
      std::vector<uint8_t> expected(room, untouched);
      std::vector<uint8_t> output = expected;
      const Utf8Progress wanted = write_slowly(text, expected);
      const Utf8Progress progress = write_utf8(text, output);
      ASSERT_EQ(std::pair(progress.read, progress.written), std::pair(wanted.read, wanted.written));
      ASSERT_EQ(output, expected);
      ASSERT_EQ(utf8_size(text.slice(0, static_cast<uint32_t>(wanted.read))), wanted.written);
    }
  }
}

TEST(Base64, HasEachDigitInEachPlace) {
  for (const base64::Alphabet& alphabet : {base64::standard_alphabet, base64::url_alphabet}) {
    for (size_t shift = 0; shift < alphabet.digits.size(); ++shift) {
      const std::string digits =
          (std::string(alphabet.digits) + std::string(alphabet.digits)).substr(shift, 64);
      std::vector<uint8_t> bytes(48);
      ASSERT_EQ(base64::decode_chunks(Text(digits), alphabet, bytes.data()), 16U);
      ASSERT_EQ(bytes[0] >> 2, static_cast<int>(shift));
      // A chunk by itself is too short for a vector.
      std::vector<uint8_t> by_chunk(48);
      for (size_t chunk = 0; chunk < 16; ++chunk)
        base64::decode_chunks(Text(digits.substr(chunk * 4, 4)), alphabet, &by_chunk[chunk * 3]);
      ASSERT_EQ(bytes, by_chunk);
      std::vector<uint8_t> encoded(64);
      base64::encode(bytes, alphabet, encoded.data());
      ASSERT_TRUE(std::ranges::equal(encoded, digits));
    }
  }
}

TEST(Base64, StopsAtTheChunkThatHasNoDigit) {
  const base64::Alphabet& alphabet = base64::standard_alphabet;
  for (int byte = 0; byte <= UINT8_MAX; ++byte) {
    std::string digits(80, 'A');
    const size_t position = byte % digits.size();
    digits[position] = static_cast<char>(byte);
    const bool is_digit = alphabet.digits.find(digits[position]) != std::string_view::npos;
    uint8_t bytes[60];
    EXPECT_EQ(base64::decode_chunks(Text(digits), alphabet, bytes), is_digit ? 20 : position / 4) << byte;
  }
}

}  // namespace
}  // namespace i6::internal

#include "encodings.h"

#include <i6/hosting.h>
#include <i6/text.h>

#include <array>
#include <bit>

#include "host.h"
#include "text_buffer.h"

namespace i6::host {
namespace {

constexpr char16_t replacement_character = u'\ufffd';

// The arguments that every decoder takes.
struct DecoderInput {
  std::span<const uint8_t> bytes;
  bool is_fatal;
};

// `mark` is the encoding's byte order mark.
[[gnu::always_inline]] inline Result<DecoderInput> read_input(const Call& call, std::string_view mark) {
  std::span<const uint8_t> bytes = I6_TRY(argument(call, 0).bytes());
  const bool has_mark =
      std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()).starts_with(mark);
  if (has_mark && argument(call, 2).to_boolean()) bytes = bytes.subspan(mark.size());
  return DecoderInput{bytes, argument(call, 1).to_boolean()};
}

Result<std::span<char16_t>> allocate_units(TextBuffer& buffer, size_t count) {
  char* room = buffer.extend(count * sizeof(char16_t));
  if (room == nullptr) return buffer.status().error();
  return std::span(reinterpret_cast<char16_t*>(room), count);
}

// UTF-16.

constexpr bool is_surrogate(char16_t unit) { return (unit & 0xf800) == 0xd800; }
constexpr bool is_lead_surrogate(char16_t unit) { return (unit & 0xfc00) == 0xd800; }
constexpr bool is_trail_surrogate(char16_t unit) { return (unit & 0xfc00) == 0xdc00; }

// Returns whether there is any surrogate. The loop has no branch, so that it vectorizes.
template <std::endian Order>
bool read_units(const uint8_t* bytes, std::span<char16_t> units) {
  uint16_t has_surrogate = 0;
  for (size_t index = 0; index < units.size(); ++index) {
    uint16_t unit;
    std::memcpy(&unit, bytes + (index * sizeof(unit)), sizeof(unit));
    if (Order != std::endian::native) unit = std::rotl(unit, 8);
    units[index] = unit;
    has_surrogate |= is_surrogate(unit) ? 1 : 0;
  }
  return has_surrogate != 0;
}

// Does so in [begin, end), and returns whether there were any.
bool replace_lone_surrogates(std::span<char16_t> units, size_t begin, size_t end) {
  bool has_replaced = false;
  for (size_t index = begin; index < end; ++index) {
    if (!is_surrogate(units[index])) continue;
    const bool is_paired = is_lead_surrogate(units[index])
                               ? index + 1 < units.size() && is_trail_surrogate(units[index + 1])
                               : index > 0 && is_lead_surrogate(units[index - 1]);
    if (is_paired) continue;
    units[index] = replacement_character;
    has_replaced = true;
  }
  return has_replaced;
}

// Windows-1252, which differs from Latin-1 only in these bytes.

constexpr uint8_t first_differing_byte = 0x80;
constexpr std::u16string_view differing_characters = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

constexpr auto windows_1252 = [] {
  std::array<char16_t, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = static_cast<char16_t>(byte);
  std::ranges::copy(differing_characters, &table[first_differing_byte]);
  return table;
}();

bool has_differing_byte(std::span<const uint8_t> bytes) {
  uint8_t lowest = UINT8_MAX;
  for (const uint8_t byte : bytes)
    lowest = std::min(lowest, static_cast<uint8_t>(byte - first_differing_byte));
  return lowest < differing_characters.size();
}

}  // namespace

Result<Value> encode_utf8_into(const Call& call) {
  const std::span<uint8_t> output = I6_TRY(argument(call, 1).bytes());
  const Utf8Progress progress =
      I6_TRY(write_utf8(argument(call, 0), {reinterpret_cast<char*>(output.data()), output.size()}));
  const uint32_t counts[] = {static_cast<uint32_t>(progress.read), static_cast<uint32_t>(progress.written)};
  I6_TRY(write_record(argument(call, 2), counts));
  return Value();
}

Result<Value> decode_utf8(const Call& call) {
  const auto [bytes, is_fatal] = I6_TRY(read_input(call, "\xef\xbb\xbf"));
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return is_fatal ? decode_valid_utf8(call.isolate, text) : call.isolate.make_string(text);
}

Result<Value> decode_utf16(const Call& call) {
  const bool is_big_endian = argument(call, 3).to_boolean();
  const DecoderInput input = I6_TRY(read_input(call, is_big_endian ? "\xfe\xff" : "\xff\xfe"));
  const size_t count = input.bytes.size() / sizeof(char16_t);
  TextBuffer buffer(call.isolate);
  std::span<char16_t> units = I6_TRY(allocate_units(buffer, count + 1));

  const auto read = is_big_endian ? read_units<std::endian::big> : read_units<std::endian::little>;
  bool has_surrogate = false;
  I6_TRY(in_chunks(call.isolate, count, [&](size_t begin, size_t end) {
    has_surrogate |= read(&input.bytes[begin * sizeof(char16_t)], units.subspan(begin, end - begin));
  }));

  // An odd byte at the end is an error. After a lead surrogate, the two are one error together.
  bool has_error = input.bytes.size() % sizeof(char16_t) != 0;
  const bool ends_in_lead = count > 0 && is_lead_surrogate(units[count - 1]);
  units.back() = replacement_character;
  if (!has_error || ends_in_lead) units = units.first(count);
  if (has_surrogate) {
    I6_TRY(in_chunks(call.isolate, count, [&](size_t begin, size_t end) {
      has_error |= replace_lone_surrogates(units, begin, end);
    }));
  }
  if (has_error && input.is_fatal) return Value();
  return make_utf16_string(call.isolate, {units.data(), units.size()});
}

Result<Value> decode_windows_1252(const Call& call) {
  const std::span<const uint8_t> bytes = I6_TRY(argument(call, 0).bytes());
  bool is_latin1 = true;
  I6_TRY(in_chunks(call.isolate, bytes.size(), [&](size_t begin, size_t end) {
    is_latin1 = is_latin1 && !has_differing_byte(bytes.subspan(begin, end - begin));
  }));
  if (is_latin1) return make_latin1_string(call.isolate, bytes);

  TextBuffer buffer(call.isolate);
  const std::span<char16_t> units = I6_TRY(allocate_units(buffer, bytes.size()));
  I6_TRY(in_chunks(call.isolate, bytes.size(), [&](size_t begin, size_t end) {
    std::ranges::transform(bytes.subspan(begin, end - begin), &units[begin],
                           [](uint8_t byte) { return windows_1252[byte]; });
  }));
  return make_utf16_string(call.isolate, {units.data(), units.size()});
}

}  // namespace i6::host

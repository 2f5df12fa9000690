#include "time/zone_file.h"

#include <algorithm>
#include <climits>
#include <vector>

#include "base/check.h"
#include "time/posix_rule.h"

namespace i6::internal {
namespace {

// Reading past the end gives nothing, and is remembered.
class ByteReader {
 public:
  ByteReader() = default;
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  bool is_overrun() const { return is_overrun_; }

  std::string_view take(uint64_t size) {
    if (size > rest_.size()) {
      is_overrun_ = true;
      return {};
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  // Numbers are big-endian.
  uint64_t take_unsigned(size_t size) {
    uint64_t number = 0;
    for (const char byte : take(size)) number = (number << CHAR_BIT) | static_cast<uint8_t>(byte);
    return number;
  }

  int64_t take_signed(size_t size) {
    const size_t unused_bits = (sizeof(int64_t) - size) * CHAR_BIT;
    return static_cast<int64_t>(take_unsigned(size) << unused_bits) >> unused_bits;
  }

 private:
  std::string_view rest_;
  bool is_overrun_ = false;
};

constexpr std::string_view magic = "TZif";
constexpr size_t word_size = 4;

// A header and its data block, cut into their arrays.
struct Block {
  bool has_magic = false;
  bool is_version_1 = false;
  size_t time_size = 0;
  ByteReader transition_times;
  ByteReader transition_types;
  ByteReader types;
  std::string_view abbreviations;
  ByteReader leap_seconds;
};

Block read_block(ByteReader& file, size_t time_size) {
  constexpr size_t reserved_size = 15;
  constexpr size_t type_size = word_size + 2;
  Block block{.has_magic = file.take(magic.size()) == magic,
              .is_version_1 = file.take_unsigned(1) == 0,
              .time_size = time_size};
  file.take(reserved_size);
  const uint64_t ut_indicator_count = file.take_unsigned(word_size);
  const uint64_t standard_indicator_count = file.take_unsigned(word_size);
  const uint64_t leap_second_count = file.take_unsigned(word_size);
  const uint64_t transition_count = file.take_unsigned(word_size);
  const uint64_t type_count = file.take_unsigned(word_size);
  const uint64_t abbreviations_size = file.take_unsigned(word_size);

  block.transition_times = ByteReader(file.take(transition_count * time_size));
  block.transition_types = ByteReader(file.take(transition_count));
  block.types = ByteReader(file.take(type_count * type_size));
  block.abbreviations = file.take(abbreviations_size);
  block.leap_seconds = ByteReader(file.take(leap_second_count * (time_size + word_size)));
  file.take(standard_indicator_count + ut_indicator_count);
  return block;
}

// The files under right/ count leap seconds in their times, which instants here do not.
class LeapSeconds {
 public:
  explicit LeapSeconds(const Block& block) : records_(block.leap_seconds), time_size_(block.time_size) {}

  // The times must be given in ascending order.
  Seconds remove_from(Seconds time) {
    while (!records_.rest().empty()) {
      ByteReader ahead = records_;
      if (ahead.take_signed(time_size_) > time) break;
      correction_ = ahead.take_signed(word_size);
      records_ = ahead;
    }
    return time - correction_;
  }

 private:
  ByteReader records_;
  size_t time_size_;
  Seconds correction_ = 0;
};

class TableZone final : public TimeZone {
 public:
  Period period_at(Seconds instant) const override {
    const auto next = std::ranges::upper_bound(begins_, instant);
    I6_ASSERT(next != begins_.begin());
    const Seconds begin = next[-1];
    const LocalTimeType& type = types_[type_indexes_[next - begins_.begin() - 1]];
    if (next != begins_.end()) return {begin, *next, type};
    if (rule_ == nullptr) return {begin, end_of_time, type};
    Period period = rule_->period_at(instant);
    period.begin = std::max(period.begin, begin);
    return period;
  }

  // Each of these returns what is wrong with its part of the file, or else an empty text.

  std::string read_types(Block& block) {
    abbreviations_ = block.abbreviations;
    while (!block.types.rest().empty()) {
      const Seconds offset = block.types.take_signed(word_size);
      const uint64_t is_dst = block.types.take_unsigned(1);
      const uint64_t start = block.types.take_unsigned(1);
      if (!is_valid_offset(offset)) return "an offset is a day or more";
      if (is_dst > 1) return "a daylight saving flag is neither 0 nor 1";
      if (abbreviations_.find('\0', start) == std::string::npos) return "an abbreviation has no end";
      types_.push_back({offset, is_dst == 1, abbreviations_.c_str() + start});
    }
    return types_.empty() ? "it has no local time type" : "";
  }

  std::string read_transitions(Block& block) {
    LeapSeconds leap_seconds(block);
    while (!block.transition_types.rest().empty()) {
      // Some files start with a transition at the lowest number that there is.
      const Seconds time = std::clamp(block.transition_times.take_signed(block.time_size),
                                      beginning_of_time / 2, end_of_time / 2);
      const Seconds instant = leap_seconds.remove_from(time);
      const auto type_index = static_cast<uint8_t>(block.transition_types.take_unsigned(1));
      if (instant <= begins_.back()) return "its transitions are out of order";
      if (type_index >= types_.size()) return "a transition has no local time type";
      begins_.push_back(instant);
      type_indexes_.push_back(type_index);
    }
    return {};
  }

  std::string read_footer(std::string_view footer) {
    const size_t end = footer.find('\n', 1);
    if (!footer.starts_with('\n') || end == std::string_view::npos) return "its footer is not a whole line";
    const std::string_view text = footer.substr(1, end - 1);
    if (text.empty()) return {};
    const ZoneResult rule = parse_posix_rule(text);
    if (rule.zone == nullptr) return "in its footer, " + rule.error;
    rule_ = rule.zone;
    return {};
  }

 private:
  std::string abbreviations_;
  std::vector<LocalTimeType> types_;
  // For each period. The first has type 0.
  std::vector<Seconds> begins_ = {beginning_of_time};
  std::vector<uint8_t> type_indexes_ = {0};
  ZonePointer rule_;  // From the last transition on. It may be null.
};

}  // namespace

ZoneResult parse_zone_file(std::string_view bytes) {
  ByteReader file(bytes);
  Block block = read_block(file, sizeof(int32_t));
  if (!block.has_magic) return ZoneResult::failure("it does not start with \"TZif\"");
  // Later versions say everything again with wider times, and add a footer.
  const bool has_footer = !block.is_version_1;
  if (has_footer) block = read_block(file, sizeof(int64_t));
  if (file.is_overrun()) return ZoneResult::failure("it is cut short");
  if (!block.has_magic) return ZoneResult::failure("its second header does not start with \"TZif\"");

  const auto zone = std::make_shared<TableZone>();
  std::string error = zone->read_types(block);
  if (error.empty()) error = zone->read_transitions(block);
  if (error.empty() && has_footer) error = zone->read_footer(file.rest());
  if (!error.empty()) return ZoneResult::failure(error);
  return {zone};
}

}  // namespace i6::internal

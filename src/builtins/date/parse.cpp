// Date.parse. The standard defines only its ISO format. What else must be accepted is whatever V8 accepts,
// since programs depend on it: a loose run of numbers and words, in which a colon marks a time, a sign after
// a time marks an offset, and any other numbers are the date. Text that starts as ISO and then strays, before
// a "T", continues under the loose rules.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/unicode/unicode.h"
#include "builtins/date/date.h"

namespace i6::internal::date {
namespace {

struct Token {
  enum class Kind : uint8_t { End, Number, Punctuation, Space, Month, Meridiem, ZoneName, TimeMark, Word };

  Kind kind = Kind::End;
  int32_t value = 0;  // The number, the character, the month from 1, or the hours that the word adds.
  uint32_t length = 0;
  int32_t thousandths = 0;  // A number's digits, read as a fraction.

  bool is(char punctuation) const { return kind == Kind::Punctuation && value == punctuation; }
  bool is_sign() const { return is('+') || is('-'); }
  bool is_z() const { return kind == Kind::ZoneName && length == 1; }
  bool is_number(uint32_t digits, int32_t min, int32_t max) const {
    return kind == Kind::Number && length == digits && value >= min && value <= max;
  }
};
using Kind = Token::Kind;

struct Keyword {
  std::string_view text;
  Kind kind;
  int32_t value;
};

constexpr Keyword keywords[] = {
    {"am", Kind::Meridiem, 0},   {"pm", Kind::Meridiem, 12},  {"t", Kind::TimeMark, 0},
    {"z", Kind::ZoneName, 0},    {"ut", Kind::ZoneName, 0},   {"utc", Kind::ZoneName, 0},
    {"gmt", Kind::ZoneName, 0},  {"edt", Kind::ZoneName, -4}, {"est", Kind::ZoneName, -5},
    {"cdt", Kind::ZoneName, -5}, {"cst", Kind::ZoneName, -6}, {"mdt", Kind::ZoneName, -6},
    {"mst", Kind::ZoneName, -7}, {"pdt", Kind::ZoneName, -7}, {"pst", Kind::ZoneName, -8},
};

class Tokens {
 public:
  explicit Tokens(Text text) : text_(text), next_(scan()) {}

  const Token& peek() const { return next_; }
  Token take() { return std::exchange(next_, scan()); }
  bool skip(char punctuation) {
    if (!next_.is(punctuation)) return false;
    take();
    return true;
  }

 private:
  // Zero at the end.
  char16_t current() const { return position_ < text_.length() ? text_[position_] : 0; }

  Token scan() {
    const char16_t first = current();
    if (first == 0) return {};
    if (is_decimal_digit(first)) return scan_number();
    if (first >= 'A' && !is_white_space(first)) return scan_word();
    ++position_;
    if (is_white_space_or_line_terminator(first)) return {Kind::Space};
    // Parentheses hold a comment, and nest.
    for (int depth = first == '(' ? 1 : 0; depth > 0 && current() != 0; ++position_) {
      depth += current() == '(' ? 1 : current() == ')' ? -1 : 0;
    }
    return {Kind::Punctuation, first};
  }

  Token scan_number() {
    constexpr int32_t nine_digits = 100'000'000;
    Token token{Kind::Number};
    for (int32_t weight = 100; is_decimal_digit(current()); ++position_, ++token.length, weight /= 10) {
      if (token.value < nine_digits) token.value = (token.value * 10) + (current() - '0');
      token.thousandths += weight * (current() - '0');
    }
    return token;
  }

  Token scan_word() {
    const uint32_t start = position_;
    while (current() >= 'A' && !is_white_space(current())) ++position_;
    const uint32_t length = position_ - start;
    const auto starts_with = [&](std::string_view prefix) {
      uint32_t at = start;
      return length >= prefix.size() && std::all_of(prefix.begin(), prefix.end(), [&](char letter) {
               return (text_[at++] | ascii_case_bit) == (letter | ascii_case_bit);
             });
    };
    for (const Keyword& keyword : keywords) {
      if (length == keyword.text.size() && starts_with(keyword.text))
        return {keyword.kind, keyword.value, length};
    }
    for (int32_t month = 0; month < std::ssize(month_names); ++month) {
      if (starts_with(month_names[month])) return {Kind::Month, month + 1, length};
    }
    return {Kind::Word};
  }

  Text text_;
  uint32_t position_ = 0;
  Token next_;
};

// Numbers in the order they came.
template <size_t Capacity>
struct Numbers {
  std::array<int32_t, Capacity> values;
  size_t count = 0;

  bool empty() const { return count == 0; }
  bool add(int32_t value) {
    if (count == Capacity) return false;
    values[count++] = value;
    return true;
  }
  void close() { count = Capacity; }
};

constexpr int32_t max_day = 31;
constexpr int32_t max_sexagesimal = 59;
constexpr int32_t max_millisecond = 999;

bool is_day(int32_t number) { return number >= 1 && number <= max_day; }

// Each `read_` method returns false if the text is no date.
class Parser {
 public:
  explicit Parser(Text text) : tokens_(text) {}

  double parse(Isolate& isolate) {
    is_iso_ = read_iso_date() && (tokens_.peek().kind == Kind::End || tokens_.peek().kind == Kind::TimeMark);
    if (!(is_iso_ ? read_iso_time() : read_loosely())) return NAN;
    LooseParts parts;
    if (!resolve_date(parts) || !resolve_time(parts)) return NAN;
    if (!offset_) return join_in(isolate, Zone::Local, parts);
    const double minutes = (offset_->hours * 60.0) + offset_->minutes.value_or(0);
    if (minutes * 60 > INT32_MAX) return NAN;
    return clip(join(parts) - (offset_->sign * minutes * ms_per_minute));
  }

 private:
  struct Offset {
    int32_t sign = 1;
    int32_t hours = 0;
    std::optional<int32_t> minutes = 0;  // Empty while they are awaited.
  };

  template <size_t Capacity>
  bool read_two_digits(Numbers<Capacity>& numbers, int32_t min, int32_t max) {
    return tokens_.peek().is_number(2, min, max) && numbers.add(tokens_.take().value);
  }

  // Here false only means that the loose rules take over.
  bool read_iso_date() {
    if (tokens_.peek().is_sign()) {
      const int32_t sign = tokens_.take().is('-') ? -1 : 1;
      if (!tokens_.peek().is_number(6, 0, INT32_MAX)) return false;
      const int32_t year = tokens_.take().value;
      if (year == 0 && sign < 0) return false;
      date_.add(sign * year);
    } else {
      if (!tokens_.peek().is_number(4, 0, INT32_MAX)) return false;
      date_.add(tokens_.take().value);
    }
    if (!tokens_.skip('-')) return true;
    return read_two_digits(date_, 1, 12) && (!tokens_.skip('-') || read_two_digits(date_, 1, max_day));
  }

  bool read_iso_time() {
    if (tokens_.take().kind == Kind::End) {
      offset_ = Offset();
      return true;
    }
    if (!read_two_digits(time_, 0, 24) || !tokens_.skip(':') || !read_two_digits(time_, 0, max_sexagesimal))
      return false;
    if (tokens_.skip(':') &&
        (!read_two_digits(time_, 0, max_sexagesimal) || (tokens_.skip('.') && !read_fraction())))
      return false;
    const Token zone = tokens_.take();
    if (zone.is_z()) {
      offset_ = Offset();
    } else if (!zone.is_sign()) {
      return zone.kind == Kind::End;
    } else if (!read_iso_offset(zone)) {
      return false;
    }
    return tokens_.peek().kind == Kind::End;
  }

  bool read_iso_offset(const Token& sign) {
    Numbers<2> parts{};
    if (tokens_.peek().is_number(4, 0, 2359)) {
      const int32_t joined = tokens_.take().value;
      parts.values = {joined / 100, joined % 100};
    } else if (!read_two_digits(parts, 0, 23) || !tokens_.skip(':') ||
               !read_two_digits(parts, 0, max_sexagesimal)) {
      return false;
    }
    offset_ = Offset{sign.is('-') ? -1 : 1, parts.values[0], parts.values[1]};
    return parts.values[1] <= max_sexagesimal;
  }

  bool read_fraction() {
    const Token digits = tokens_.take();
    time_.add(digits.thousandths);
    time_.close();
    return digits.kind == Kind::Number;
  }

  bool read_loosely() {
    has_seen_number_ = !date_.empty();
    while (tokens_.peek().kind != Kind::End) {
      if (!read_loose_token(tokens_.take())) return false;
    }
    return true;
  }

  bool read_loose_token(const Token& token) {
    if (token.kind == Kind::Number) return read_loose_number(token.value);
    if (token.kind == Kind::Space) return true;
    if (token.kind != Kind::Punctuation) return read_loose_word(token);
    const bool is_utc = offset_ && offset_->hours == 0 && offset_->minutes == 0;
    if (token.is_sign() && (is_utc || !time_.empty())) return read_loose_offset(token);
    return !has_seen_number_ || (!token.is_sign() && !token.is(')'));
  }

  bool continues_time(int32_t number) const {
    return time_.count == 3 ? number <= max_millisecond
                            : time_.count > 0 && time_.count < 3 && number <= max_sexagesimal;
  }

  bool read_loose_number(int32_t number) {
    has_seen_number_ = true;
    if (tokens_.skip(':')) {
      if (tokens_.skip(':')) return time_.empty() && time_.add(number) && time_.add(0);
      tokens_.skip('.');
      return time_.add(number);
    }
    if (tokens_.skip('.') && continues_time(number)) return time_.add(number) && read_fraction();
    if (offset_ && !offset_->minutes && number <= max_sexagesimal) {
      offset_->minutes = number;
      return true;
    }
    if (continues_time(number)) {
      time_.add(number);
      time_.close();
      const Token& next = tokens_.peek();
      return next.kind == Kind::End || next.kind == Kind::Space || next.is_z() || next.is_sign();
    }
    tokens_.skip('-');
    return date_.add(number);
  }

  bool read_loose_word(const Token& word) {
    if (word.kind == Kind::Meridiem && !time_.empty()) {
      meridiem_hours_ = word.value;
    } else if (word.kind == Kind::Month) {
      named_month_ = word.value;
      tokens_.skip('-');
    } else if (word.kind == Kind::ZoneName && has_seen_number_) {
      offset_ = Offset{word.value < 0 ? -1 : 1, std::abs(word.value)};
    } else {
      // Other words, such as weekdays, may only lead.
      return !has_seen_number_ && tokens_.peek().kind != Kind::Number;
    }
    return true;
  }

  bool read_loose_offset(const Token& sign) {
    const Token number = tokens_.peek().kind == Kind::Number ? tokens_.take() : Token();
    offset_ = Offset{sign.is('-') ? -1 : 1, number.value};
    if (tokens_.peek().is(':')) {
      offset_->minutes.reset();
      return true;
    }
    if (number.length > 2) offset_ = Offset{offset_->sign, number.value / 100, number.value % 100};
    return number.length >= 1 && number.length <= 4;
  }

  bool resolve_date(LooseParts& parts) const {
    constexpr int32_t first_year_of_1900s = 50;
    const auto [first, second, third] = date_.values;
    const bool leads_with_year = is_iso_ || !is_day(first);
    int32_t year = leads_with_year ? first : named_month_ ? second : third;
    const int32_t month = named_month_.value_or(leads_with_year ? second : first);
    const int32_t day =
        named_month_ ? (leads_with_year ? second : first) : (leads_with_year ? third : second);
    if (!is_iso_ && year >= 0 && year < 100) year += year < first_year_of_1900s ? 2000 : 1900;
    parts[Year] = year;
    parts[Month] = month - 1;
    parts[Day] = day;
    return !date_.empty() && month >= 1 && month <= 12 && is_day(day);
  }

  bool resolve_time(LooseParts& parts) const {
    std::copy(time_.values.begin(), time_.values.end(), parts.begin() + Hour);
    const auto [hour, minute, second, millisecond] = time_.values;
    if (meridiem_hours_) {
      if (hour > 12) return false;
      parts[Hour] = (hour % 12) + *meridiem_hours_;
    }
    if (hour == 24) return minute == 0 && second == 0 && millisecond == 0;
    return hour < 24 && minute <= max_sexagesimal && second <= max_sexagesimal &&
           millisecond <= max_millisecond;
  }

  Tokens tokens_;
  Numbers<3> date_{{1, 1, 1}};
  Numbers<4> time_{};
  std::optional<int32_t> named_month_;
  std::optional<int32_t> meridiem_hours_;
  std::optional<Offset> offset_;  // Empty for local time.
  bool is_iso_ = false;
  bool has_seen_number_ = false;
};

}  // namespace

double parse(Isolate& isolate, Text text) { return Parser(text).parse(isolate); }

}  // namespace i6::internal::date

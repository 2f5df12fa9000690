#include "time/iso_parser.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/unicode/unicode.h"

namespace i6::internal::temporal {
namespace {

constexpr bool is_digit(char letter) { return is_decimal_digit(letter); }
constexpr bool is_lower_case(char letter) { return 'a' <= letter && letter <= 'z'; }

// The grammar's productions. Each returns whether it has matched. If not, `problem` says why, and the
// position is where that was found.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  Refusal problem() const { return {problem_}; }
  size_t remaining() const { return rest_.size(); }
  char peek() const { return rest_.empty() ? '\0' : rest_.front(); }
  bool has_sign() const { return peek() == '+' || peek() == '-'; }

  bool fail(const char* problem) {
    problem_ = problem;
    return false;
  }
  bool end() { return rest_.empty() || fail("there is unexpected text at its end"); }

  bool accept(char wanted) {
    if (peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }
  bool accept_either_case(char capital) {
    return accept(capital) || accept(static_cast<char>(capital | ascii_case_bit));
  }

  // -1 for a minus. A sign is optional.
  int sign() { return !accept('+') && accept('-') ? -1 : 1; }

  std::string_view take_while(auto is_wanted) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, is_wanted));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  I6_INLINE bool digits(size_t count, int least, int most, int& number, const char* problem) {
    if (rest_.size() < count) return fail(problem);
    number = 0;
    for (size_t index = 0; index < count; ++index) {
      if (!is_digit(rest_[index])) return fail(problem);
      number = (number * 10) + (rest_[index] - '0');
    }
    if (number < least || number > most) return fail(problem);
    rest_.remove_prefix(count);
    return true;
  }

  bool has_fraction() const { return peek() == '.' || peek() == ','; }
  // TemporalDecimalFraction, in billionths.
  bool fraction(int64_t& billionths) {
    constexpr size_t max_digits = 9;
    rest_.remove_prefix(1);
    const std::string_view given = take_while(is_digit);
    if (given.empty() || given.size() > max_digits) return fail("a fraction must have from 1 to 9 digits");
    billionths = 0;
    for (size_t index = 0; index < max_digits; ++index)
      billionths = (billionths * 10) + (index < given.size() ? given[index] - '0' : 0);
    return true;
  }

  bool year(int& number) {
    constexpr const char* problem = "the year must have four digits, or a sign and six";
    if (!has_sign()) return digits(4, 0, 9999, number, problem);
    const int factor = sign();
    if (!digits(6, 0, 999'999, number, problem)) return false;
    number *= factor;
    return number != 0 || factor > 0 || fail("the year zero cannot be negative");
  }
  bool month(int& number) { return digits(2, 1, 12, number, "the month must be from 01 to 12"); }
  bool day(int in_year, int in_month, IsoDate& result) {
    int number = 0;
    if (!digits(2, 1, 31, number, "the day must be from 01 to 31")) return false;
    result = IsoDate::of(in_year, in_month, number);
    return number <= iso_days_in_month(in_year, in_month) || fail("the month has no such day");
  }

  bool date(IsoDate& result) {
    int its_year = 0;
    int its_month = 0;
    if (!year(its_year)) return false;
    const bool is_extended = accept('-');
    if (!month(its_month)) return false;
    if (rest_.empty()) return fail("the day is missing");
    if (accept('-') != is_extended) return fail("a date must have both hyphens or neither");
    return day(its_year, its_month, result);
  }

  // DateSpecYearMonth
  bool year_month(IsoDate& result) {
    int its_year = 0;
    int its_month = 0;
    if (!year(its_year)) return false;
    accept('-');
    if (!month(its_month)) return false;
    result = IsoDate::of(its_year, its_month, 1);
    return true;
  }

  // DateSpecMonthDay
  bool month_day(IsoDate& result) {
    int its_month = 0;
    if (rest_.starts_with("--")) rest_.remove_prefix(2);
    if (!month(its_month)) return false;
    accept('-');
    return day(reference_year, its_month, result);
  }

  // Hours, then perhaps minutes, seconds and a fraction, as both a time and an offset have them.
  bool clock(int64_t& nanoseconds, bool& has_seconds, int max_second) {
    int number = 0;
    if (!digits(2, 0, 23, number, "the hour must be from 00 to 23")) return false;
    nanoseconds = number * ns_per_hour;
    const bool is_extended = peek() == ':';
    const auto has_more = [&] { return is_extended ? accept(':') : is_digit(peek()); };
    if (!has_more()) return true;
    if (!digits(2, 0, 59, number, "the minute must be from 00 to 59")) return false;
    nanoseconds += number * ns_per_minute;
    has_seconds = has_more();
    if (!has_seconds) return true;
    int64_t billionths = 0;
    if (!digits(2, 0, max_second, number, "the second must be from 00 to 59")) return false;
    if (has_fraction() && !fraction(billionths)) return false;
    // A leap second is read as the one before it.
    nanoseconds += (std::min(number, 59) * ns_per_second) + billionths;
    return true;
  }

  // UTCOffset
  bool offset(GivenOffset& result) {
    if (!has_sign()) return fail("an offset must start with + or -");
    const int factor = sign();
    bool has_seconds = false;
    if (!clock(result.nanoseconds, has_seconds, 59)) return false;
    result.nanoseconds *= factor;
    result.kind = has_seconds ? GivenOffset::Kind::Exact : GivenOffset::Kind::Minutes;
    return true;
  }

  bool time_and_offset(ParsedIso& result) {
    bool has_seconds = false;
    if (!clock(result.time.emplace(), has_seconds, 60)) return false;
    if (accept_either_case('Z')) result.offset.kind = GivenOffset::Kind::Utc;
    return result.offset.kind == GivenOffset::Kind::Utc || !has_sign() || offset(result.offset);
  }

  bool date_time(ParsedIso& result) {
    if (!date(result.date)) return false;
    return !(accept_either_case('T') || accept(' ')) || time_and_offset(result);
  }

 private:
  std::string_view rest_;
  const char* problem_ = nullptr;
};

// Whether the text is parts with a separator between each two.
bool is_list_of(std::string_view text, char separator, auto is_first, auto is_further) {
  Scanner scanner(text);
  do {
    if (!is_first(scanner.peek())) return false;
    scanner.take_while(is_further);
  } while (scanner.accept(separator));
  return scanner.end();
}

bool is_zone_name(std::string_view text) {
  const auto is_first = [](char letter) { return is_ascii_letter(letter) || letter == '.' || letter == '_'; };
  return is_list_of(text, '/', is_first, [&](char letter) {
    return is_first(letter) || is_digit(letter) || letter == '-' || letter == '+';
  });
}

bool is_annotation(std::string_view key, std::string_view value) {
  const auto starts_key = [](char letter) { return is_lower_case(letter) || letter == '_'; };
  const auto is_in_key = [&](char letter) { return starts_key(letter) || is_digit(letter) || letter == '-'; };
  const auto is_in_value = [](char letter) { return is_ascii_letter(letter) || is_digit(letter); };
  return !key.empty() && starts_key(key.front()) && std::ranges::all_of(key, is_in_key) &&
         is_list_of(value, '-', is_in_value, is_in_value);
}

Checked<ZoneIdentifier> zone_of_offset(GivenOffset offset) {
  if (offset.kind == GivenOffset::Kind::Exact)
    return Refusal{"an offset that names a time zone cannot have seconds"};
  return ZoneIdentifier{.offset_minutes = static_cast<int32_t>(offset.nanoseconds / ns_per_minute)};
}

Checked<GivenOffset> parse_whole_offset(std::string_view text) {
  Scanner scanner(text);
  GivenOffset offset;
  if (!scanner.offset(offset) || !scanner.end()) return scanner.problem();
  return offset;
}

// Adds what the brackets at the end of a string say.
Checked<ParsedIso> add_annotations(std::string_view text, ParsedIso result) {
  Scanner scanner(text);
  bool has_critical_calendar = false;
  for (bool is_first = true; scanner.accept('['); is_first = false) {
    const bool is_critical = scanner.accept('!');
    const std::string_view key =
        scanner.take_while([](char letter) { return letter != ']' && letter != '='; });
    if (is_first && scanner.accept(']')) {
      result.zone = OR_REFUSE(parse_zone_identifier(key));
      continue;
    }
    const bool has_value = scanner.accept('=');
    const std::string_view value = scanner.take_while([](char letter) { return letter != ']'; });
    if (!scanner.accept(']')) return Refusal{"a bracket is not closed"};
    if (!has_value || !is_annotation(key, value))
      return Refusal{"an annotation must be [key=value], with its key in lower case"};
    if (key != "u-ca") {
      if (is_critical) return Refusal{"it has an unknown annotation that is marked as critical"};
    } else if (result.calendar.empty()) {
      result.calendar = value;
      has_critical_calendar = is_critical;
    } else if (is_critical || has_critical_calendar) {
      return Refusal{"it has several calendars, and one is marked as critical"};
    }
  }
  if (!scanner.end()) return scanner.problem();
  return result;
}

// The forms of what comes before the annotations.
enum class Form : uint8_t { DateTime, Time, MonthDay, YearMonth };

bool is_allowed(Form form, Goal goal) {
  return goal == Goal::Any || (form == Form::Time && goal == Goal::Time) ||
         (form == Form::MonthDay && goal == Goal::MonthDay) ||
         (form == Form::YearMonth && goal == Goal::YearMonth);
}

bool scan(Form form, Scanner& scanner, ParsedIso& result) {
  const auto is_also = [start = scanner](Form other) {
    Scanner again = start;
    ParsedIso ignored;
    return scan(other, again, ignored);
  };
  switch (form) {
    case Form::DateTime: return scanner.date_time(result) && scanner.end();
    case Form::MonthDay: return scanner.month_day(result.date) && scanner.end();
    case Form::YearMonth: return scanner.year_month(result.date) && scanner.end();
    case Form::Time: {
      const bool has_designator = scanner.accept_either_case('T');
      if (!scanner.time_and_offset(result) || !scanner.end()) return false;
      if (result.offset.kind == GivenOffset::Kind::Utc)
        return scanner.fail("a time without a date cannot have Z");
      if (has_designator || !(is_also(Form::MonthDay) || is_also(Form::YearMonth))) return true;
      return scanner.fail("it could be a date too, so it needs a T in front");
    }
  }
  I6_UNREACHABLE();
}

// Null if the string has all that the goal needs.
const char* find_lack(const ParsedIso& parsed, Form form, Goal goal) {
  const bool is_partial_date = form == Form::MonthDay || form == Form::YearMonth;
  if (is_partial_date && !parsed.calendar.empty() && find_calendar(parsed.calendar) != Calendar::Iso)
    return "a calendar other than iso8601 needs a whole date";
  if ((goal == Goal::Time || goal == Goal::Instant) && !parsed.time) return "it has no time";
  if (goal == Goal::Instant)
    return parsed.offset.kind == GivenOffset::Kind::None ? "it has no offset or Z" : nullptr;
  if (goal == Goal::ZonedDateTime) return parsed.zone ? nullptr : "it has no time zone in brackets";
  const bool may_be_exact = goal == Goal::Any || (goal == Goal::RelativeTo && parsed.zone);
  if (parsed.offset.kind == GivenOffset::Kind::Utc && !may_be_exact)
    return "with Z it is an instant, whose date and time depend on a time zone";
  return nullptr;
}

double to_number(std::string_view digits) {
  constexpr size_t max_exact_digits = 15;
  double number = 0;
  if (digits.size() <= max_exact_digits) {
    for (const char digit : digits) number = (number * 10) + (digit - '0');
    return number;
  }
  const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
  return fits ? number : HUGE_VAL;
}

// Reads numbers with these designators, in this order, into the units from `first` on. There must be one.
bool scan_duration_part(Scanner& scanner, std::string_view designators, Unit first, Duration& duration) {
  size_t next = 0;
  do {
    const std::string_view digits = scanner.take_while(is_digit);
    if (digits.empty()) return scanner.fail("a number is missing");
    int64_t billionths = 0;
    const bool has_fraction = scanner.has_fraction();
    if (has_fraction && !scanner.fraction(billionths)) return false;
    while (next < designators.size() && !scanner.accept_either_case(designators[next])) ++next;
    if (next == designators.size())
      return scanner.fail("the units must be Y, M, W, D, then T and H, M, S, in that order");
    const size_t index = index_of(first) + next++;
    duration.fields[index] = to_number(digits);
    if (!has_fraction) continue;

    if (is_date_unit(first) || !scanner.end())
      return scanner.fail("only the last unit of time can have a fraction");
    int64_t rest = billionths * (unit_specs[index].length / ns_per_second);
    for (size_t smaller = index + 1; smaller < unit_count; ++smaller) {
      const int64_t count = rest / unit_specs[smaller].length;
      duration.fields[smaller] = static_cast<double>(count);
      rest -= count * unit_specs[smaller].length;
    }
  } while (is_digit(scanner.peek()));
  return true;
}

}  // namespace

Checked<ParsedIso> parse_iso(std::string_view text, Goal goal) {
  const std::string_view body = text.substr(0, text.find('['));
  ParsedIso result;
  Form matched = Form::DateTime;
  Scanner best(body);
  bool has_matched = scan(matched, best, result);
  for (const Form form : {Form::Time, Form::MonthDay, Form::YearMonth}) {
    if (has_matched || !is_allowed(form, goal)) continue;
    Scanner scanner(body);
    result = {};
    matched = form;
    has_matched = scan(form, scanner, result);
    // The form that has got furthest is likely the one that was meant.
    if (scanner.remaining() <= best.remaining()) best = scanner;
  }
  if (!has_matched) return best.problem();
  if (body.size() < text.size()) result = OR_REFUSE(add_annotations(text.substr(body.size()), result));
  if (const char* lack = find_lack(result, matched, goal)) return Refusal{lack};
  return result;
}

Checked<Duration> parse_duration(std::string_view text) {
  Scanner scanner(text);
  const int sign = scanner.sign();
  if (!scanner.accept_either_case('P')) return Refusal{"it must start with P"};
  Duration duration;
  bool has_time = scanner.accept_either_case('T');
  if (!has_time) {
    if (!scan_duration_part(scanner, "YMWD", Unit::Year, duration)) return scanner.problem();
    has_time = scanner.accept_either_case('T');
  }
  if ((has_time && !scan_duration_part(scanner, "HMS", Unit::Hour, duration)) || !scanner.end())
    return scanner.problem();
  return sign < 0 ? duration.negated() : duration;
}

Checked<int64_t> parse_offset(std::string_view text) {
  return OR_REFUSE(parse_whole_offset(text)).nanoseconds;
}

Checked<ZoneIdentifier> parse_zone_identifier(std::string_view text) {
  if (Scanner(text).has_sign()) return zone_of_offset(OR_REFUSE(parse_whole_offset(text)));
  if (!is_zone_name(text)) return Refusal{"a time zone must be a name or an offset"};
  return ZoneIdentifier{.name = text};
}

Checked<ZoneIdentifier> parse_zone(std::string_view text) {
  const Checked<ZoneIdentifier> identifier = parse_zone_identifier(text);
  if (identifier.reason() == nullptr) return identifier;
  const Checked<ParsedIso> date_time = parse_iso(text, Goal::Any);
  if (date_time.reason() != nullptr) return identifier;
  const ParsedIso parsed = date_time.value();
  if (parsed.zone) return *parsed.zone;
  if (parsed.offset.kind == GivenOffset::Kind::Utc) return ZoneIdentifier{.name = "UTC"};
  if (parsed.offset.kind == GivenOffset::Kind::None) return Refusal{"it has no time zone and no offset"};
  return zone_of_offset(parsed.offset);
}

Checked<MonthCode> parse_month_code(std::string_view text) {
  constexpr Refusal malformed{"it must be M and two digits, and then L for a leap month"};
  Scanner scanner(text);
  MonthCode code;
  if (!scanner.accept('M') || !scanner.digits(2, 0, 99, code.number, malformed.reason)) return malformed;
  code.is_leap = scanner.accept('L');
  if (!scanner.end()) return malformed;
  if (code.number == 0 && !code.is_leap) return Refusal{"months are counted from M01"};
  return code;
}

}  // namespace i6::internal::temporal

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <i6/i6.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "time/icu_zones.h"
#include "time/posix_rule.h"
#include "time/zone_database.h"
#include "time/zone_file.h"

namespace i6::internal {
namespace {

using namespace std::string_literals;

Seconds utc(int year, int month, int day, int hour = 0, int minute = 0) {
  std::tm fields{
      .tm_min = minute, .tm_hour = hour, .tm_mday = day, .tm_mon = month - 1, .tm_year = year - 1900};
  return timegm(&fields);
}

ZonePointer named(const std::string& name) { return ZoneDatabase::system().open(name).zone; }

struct Sample {
  Seconds instant;
  Seconds offset;
  bool is_dst;
  std::string abbreviation;
};

// zdump prints two lines for each transition: for the second before it, and for the one at it.
std::vector<Sample> ask_zdump(const std::string& zone, int first_year, int last_year) {
  std::FILE* output = popen(fmt::format("zdump -V -c {},{} '{}'", first_year, last_year, zone).c_str(), "r");
  std::vector<Sample> samples;
  char line[256];
  while (std::fgets(line, sizeof(line), output) != nullptr) {
    std::tm fields{};
    const char* rest = strptime(line + zone.size(), " %a %b %d %T %Y UT =", &fields);
    char abbreviation[16] = "";
    int is_dst = 0;
    long offset = 0;
    const bool is_read = rest != nullptr && std::sscanf(rest, "%*s %*s %*s %*s %*s %15s isdst=%d gmtoff=%ld",
                                                        abbreviation, &is_dst, &offset) == 3;
    EXPECT_TRUE(is_read) << line;
    samples.push_back({timegm(&fields), offset, is_dst != 0, abbreviation});
  }
  EXPECT_EQ(pclose(output), 0) << "zdump failed";
  return samples;
}

// Checks that the zone has zdump's transitions, and no others.
void expect_as_in_zdump(const TimeZone& zone, const std::string& name, int first_year, int last_year) {
  SCOPED_TRACE(name);
  std::vector<Seconds> transitions;
  for (Period period = zone.period_at(utc(first_year, 1, 1)); period.end < utc(last_year, 1, 1);) {
    const Period next = zone.period_at(period.end);
    ASSERT_EQ(next.begin, period.end);
    if (next.type != period.type) transitions.push_back(next.begin);
    period = next;
  }
  const std::vector<Sample> samples = ask_zdump(name, first_year, last_year);
  ASSERT_EQ(samples.size(), 2 * transitions.size());
  for (size_t index = 0; index < samples.size(); ++index) {
    const Sample& sample = samples[index];
    ASSERT_EQ(sample.instant, transitions[index / 2] - (index % 2 == 0 ? 1 : 0));
    const LocalTimeType expected{sample.offset, sample.is_dst, sample.abbreviation};
    ASSERT_TRUE(zone.period_at(sample.instant).type == expected) << "at " << sample.instant;
  }
}

TEST(TimeZones, EveryZoneFileAgreesWithZdump) {
  const std::vector<std::string> names = ZoneDatabase::system().names_in_region({});
  ASSERT_GT(names.size(), 400U);
  // Files list transitions up to 2037 at most, unless no rule can describe them.
  for (const std::string& name : names) expect_as_in_zdump(*named(name), name, 1910, 2041);
  for (const std::string name : {"Africa/Casablanca", "America/Nuuk", "Asia/Gaza", "Asia/Manila"})
    expect_as_in_zdump(*named(name), name, 1800, 2500);
}

TEST(TimeZones, RulesAgreeWithZdump) {
  for (const std::string rule :
       {"CET-1CEST,M3.5.0,M10.5.0/3", "AEST-10AEDT,M10.1.0,M4.1.0/3", "IST-1GMT0,M10.5.0,M3.5.0/1",
        "<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "EET-2EEST,M3.4.4/50,M10.4.4/50",
        "AAA+3:25:45BBB2:10,J59/1:02:03,J60", "AAA3BBB,59,300/167", "<+0545>-5:45"}) {
    const ZoneResult parsed = parse_posix_rule(rule);
    ASSERT_EQ(parsed.error, "");
    expect_as_in_zdump(*parsed.zone, rule, 1971, 2110);
  }
}

TEST(TimeZones, IcuAgreesWithTheFilesOnThePast) {
  const ZonePointer from_icu = open_icu_zone("America/New_York");
  const ZonePointer from_file = named("America/New_York");
  for (Seconds instant = utc(1800, 1, 1); instant < utc(2020, 1, 1); instant += 100 * seconds_per_day) {
    EXPECT_EQ(from_icu->period_at(instant).type.offset, from_file->period_at(instant).type.offset);
  }
  const Period summer = from_icu->period_at(utc(2021, 3, 14, 7));
  EXPECT_EQ(summer.begin, utc(2021, 3, 14, 7));
  EXPECT_EQ(summer.end, utc(2021, 11, 7, 6));
  EXPECT_EQ(open_icu_zone("Mars/Base"), nullptr);
}

TEST(TimeZones, RulesForAllYearAndWithoutDates) {
  const ZonePointer always = parse_posix_rule("EST5EDT,0/0,J365/25").zone;
  for (const Seconds instant : {utc(2024, 1, 1, 4, 59), utc(2024, 1, 1, 5), utc(2024, 7, 1)})
    EXPECT_EQ(always->period_at(instant).type.abbreviation, "EDT");
  EXPECT_EQ(parse_posix_rule("AAA5BBB").zone->period_at(utc(2021, 7, 1)).begin, utc(2021, 3, 14, 7));
}

TEST(TimeZones, RepeatedAndSkippedTimesHaveTheEarlierOffset) {
  const ZonePointer new_york = named("America/New_York");
  EXPECT_EQ(new_york->instant_of(utc(2021, 3, 14, 2, 30)), utc(2021, 3, 14, 7, 30));
  EXPECT_EQ(new_york->instant_of(utc(2021, 3, 14, 3)), utc(2021, 3, 14, 7));
  EXPECT_EQ(new_york->instant_of(utc(2021, 11, 7, 1, 59)), utc(2021, 11, 7, 5, 59));
  EXPECT_EQ(new_york->instant_of(utc(2021, 11, 7, 2)), utc(2021, 11, 7, 7));
  // Samoa left out a whole day.
  EXPECT_EQ(named("Pacific/Apia")->instant_of(utc(2011, 12, 30, 12)), utc(2011, 12, 30, 22));
}

TEST(TimeZones, SummerTimeIsTheLaterOneInIrelandToo) {
  const ZonePointer dublin = named("Europe/Dublin");
  EXPECT_TRUE(dublin->is_summer_time(dublin->period_at(utc(2024, 7, 1))));
  EXPECT_FALSE(dublin->is_summer_time(dublin->period_at(utc(2024, 1, 1))));
  EXPECT_FALSE(dublin->is_summer_time(dublin->period_at(utc(1970, 1, 1))));
}

TEST(TimeZones, MalformedRulesAreRefusedWithTheirCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "a name of three or more characters after \"\""},
      {"AB1", "a name of three or more characters after \"\""},
      {"<+03-3", "'>' after \"<+03-3\""},
      {"CET", "hours from 0 to 23 after \"CET\""},
      {"CET--1", "hours from 0 to 23 after \"CET-\""},
      {"CET24", "hours from 0 to 23 after \"CET\""},
      {"CET99999999999999999999", "hours from 0 to 23 after \"CET\""},
      {"CET1:60", "minutes from 0 to 59 after \"CET1:\""},
      {"AAA-23BBB", "an offset of less than a day after \"AAA-23BBB\""},
      {"AAA1BBB,M3.5.0", "',' after \"AAA1BBB,M3.5.0\""},
      {"AAA1BBB,M13.5.0,0", "a month from 1 to 12 after \"AAA1BBB,M\""},
      {"AAA1BBB,M3.6.0,0", "a week from 1 to 5 after \"AAA1BBB,M3.\""},
      {"AAA1BBB,M3.5.7,0", "a weekday from 0 to 6 after \"AAA1BBB,M3.5.\""},
      {"AAA1BBB,M3,0", "'.' after \"AAA1BBB,M3\""},
      {"AAA1BBB,J0,0", "a day from 1 to 365 after \"AAA1BBB,J\""},
      {"AAA1BBB,366,0", "a day from 0 to 365 after \"AAA1BBB,\""},
      {"AAA1BBB,0/168,0", "hours from 0 to 167 after \"AAA1BBB,0/\""},
      {"AAA1BBB,0,1 ", "the end of the rule after \"AAA1BBB,0,1\""},
  };
  for (const auto& [rule, cause] : cases) {
    const ZoneResult parsed = parse_posix_rule(rule);
    EXPECT_EQ(parsed.zone, nullptr) << rule;
    EXPECT_EQ(parsed.error, "expected "s + cause);
  }
}

std::string big_endian(int64_t number, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(number >> (8 * size));
  return bytes;
}

// A small zone file, whose parts a test can change.
struct ZoneFile {
  char version = '2';
  std::vector<int64_t> times = {1000, 2000};
  std::string type_indexes = "\1\0"s;
  std::string types = big_endian(0, 4) + "\0\0"s + big_endian(3600, 4) + "\1\4";
  std::string abbreviations = "AAA\0BBB\0"s;
  std::vector<int64_t> leap_seconds = {};
  std::string footer = "\nAAA0\n";

  std::string block(int time_size) const {
    std::string bytes = "TZif"s + version + std::string(15 + 8, '\0');
    for (const size_t count : {leap_seconds.size(), times.size(), types.size() / 6, abbreviations.size()})
      bytes += big_endian(static_cast<int64_t>(count), 4);
    for (const int64_t time : times) bytes += big_endian(time, time_size);
    bytes += type_indexes + types + abbreviations;
    int64_t correction = 0;
    for (const int64_t time : leap_seconds)
      bytes += big_endian(time, time_size) + big_endian(++correction, 4);
    return bytes;
  }
  std::string bytes() const { return version == 0 ? block(4) : block(4) + block(8) + footer; }
  ZoneResult parse() const { return parse_zone_file(bytes()); }
};

TEST(TimeZones, EveryFormOfZoneFileIsRead) {
  for (const ZoneFile& file : {ZoneFile{}, ZoneFile{.version = 0}, ZoneFile{.footer = "\n\n"},
                               ZoneFile{.times = {1001, 2002}, .leap_seconds = {500, 1500, 2500}}}) {
    const ZonePointer zone = file.parse().zone;
    ASSERT_NE(zone, nullptr);
    EXPECT_EQ(zone->period_at(999).begin, beginning_of_time);
    EXPECT_EQ(zone->period_at(999).end, 1000);
    EXPECT_TRUE((zone->period_at(1000).type == LocalTimeType{3600, true, "BBB"}));
    EXPECT_EQ(zone->period_at(5000).begin, 2000);
    EXPECT_EQ(zone->period_at(5000).end, end_of_time);
  }
  const ZoneFile only_a_rule{.times = {}, .type_indexes = "", .footer = "\nCCC-2\n"};
  EXPECT_EQ(only_a_rule.parse().zone->period_at(0).type.abbreviation, "CCC");
}

TEST(TimeZones, MalformedFilesAreRefusedWithTheirCause) {
  const std::pair<ZoneFile, const char*> cases[] = {
      {{.times = {2000, 1000}}, "its transitions are out of order"},
      {{.type_indexes = "\1\2"}, "a transition has no local time type"},
      {{.types = ""}, "it has no local time type"},
      {{.types = big_endian(-86400, 4) + "\0\0"s}, "an offset is a day or more"},
      {{.types = big_endian(0, 4) + "\2\0"s}, "a daylight saving flag is neither 0 nor 1"},
      {{.types = big_endian(0, 4) + "\0\77"s}, "an abbreviation has no end"},
      {{.abbreviations = "AAA\0BBB"s}, "an abbreviation has no end"},
      {{.footer = "\nAAA0"}, "its footer is not a whole line"},
      {{.footer = "\nAAA\n"}, "in its footer, expected hours from 0 to 23 after \"AAA\""},
  };
  for (const auto& [file, cause] : cases) EXPECT_EQ(file.parse().error, cause);
  EXPECT_EQ(parse_zone_file("# A text").error, "it does not start with \"TZif\"");
  EXPECT_EQ(parse_zone_file("TZif2" + std::string(39, '\xff')).error, "it is cut short");
}

TEST(TimeZones, ADamagedFileIsRefusedOrElseIsAZone) {
  const std::string whole = ZoneFile{.leap_seconds = {500}, .footer = "\nAAA0BBB,M3.5.0,J300/3\n"}.bytes();
  for (size_t position = 0; position < whole.size(); ++position) {
    EXPECT_EQ(parse_zone_file(whole.substr(0, position)).zone, nullptr) << position;
    for (const char byte : "\x01\x39\x7f\x80\xff") {
      std::string damaged = whole;
      damaged[position] = byte;
      const ZonePointer zone = parse_zone_file(damaged).zone;
      if (zone == nullptr) continue;
      for (const Seconds instant : {utc(-270000, 1, 1), Seconds{1500}, utc(270000, 1, 1)}) {
        EXPECT_TRUE(zone->period_at(instant).contains(instant));
        EXPECT_LT(std::abs(zone->instant_of(instant) - instant), seconds_per_day);
      }
    }
  }
}

TEST(TimeZones, EachIsolateKeepsTheZoneThatItFirstSaw) {
  constexpr const char* script =
      R"(var format = format ?? new Intl.DateTimeFormat('en-GB', { hour: 'numeric' });
    [new Date(0).getHours(), format.format(0), format.resolvedOptions().timeZone].join())";
  setenv("TZ", "Asia/Tokyo", 1);
  i6::Isolate first;
  EXPECT_EQ(*first.eval<std::string>(script), "9,09,Asia/Tokyo");
  setenv("TZ", "America/New_York", 1);
  EXPECT_EQ(*i6::Isolate().eval<std::string>(script), "19,19,America/New_York");
  EXPECT_EQ(*first.eval<std::string>(script), "9,09,Asia/Tokyo");
  EXPECT_EQ(*i6::Isolate(*first.take_snapshot()).eval<std::string>(script), "19,19,America/New_York");
  unsetenv("TZ");
}

}  // namespace
}  // namespace i6::internal

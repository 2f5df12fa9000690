// The series are those of Jean Meeus, "Astronomical Algorithms" and "Astronomical Formulae for Calculators".
// A *moment* counts days from 1970, with a fraction. Angles are in degrees. New moons are numbered from the
// first of the year 2000.
#include "time/chinese_years.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "time/iso_date_time.h"

namespace i6::internal::temporal {
namespace {

constexpr double noon_of_2000 = 10957.5;
constexpr double first_mean_new_moon = 10962.59766;
constexpr double mean_month = 29.530588861;
constexpr double mean_year = 365.24219;
constexpr double days_per_century = 36525;

double sine(double degrees) { return std::sin(std::fmod(degrees, 360) * (std::numbers::pi / 180)); }
double cosine(double degrees) { return sine(degrees + 90); }

// For the terms that describe slow changes. Those hold for some thousand years, and would then grow without
// bound, so they stop there. Every year in range then has months of 29 and 30 days.
double bounded_centuries(double moment) {
  return std::clamp((moment - noon_of_2000) / days_per_century, -30.0, 30.0);
}

// How far the earth's turning lags behind uniform time, in days.
double delta_t(double moment) {
  struct Sample {
    double year;
    double seconds;
  };
  constexpr Sample samples[] = {{-1000, 25400}, {0, 10580},   {1000, 1570}, {1600, 120}, {1700, 9},
                                {1850, 7},      {1900, -3},   {1920, 21},   {1940, 24},  {1960, 33},
                                {1980, 51},     {2000, 64},   {2020, 69},   {2050, 72},  {2100, 95},
                                {3000, 4400},   {5001, 32000}};
  const double year = 2000 + (100 * bounded_centuries(moment));
  const Sample* after = std::ranges::upper_bound(samples, year, {}, &Sample::year);
  const Sample* before = after - 1;
  return std::lerp(before->seconds, after->seconds, (year - before->year) / (after->year - before->year)) /
         86400;
}

// In uniform time.
double new_moon(int64_t number) {
  struct Term {
    double days;
    int sun;  // The multiples of three angles whose sum it takes the sine of.
    int moon;
    int latitude;
  };
  static constexpr Term terms[] = {
      {-0.40720, 0, 1, 0}, {0.17241, 1, 0, 0},    {0.01608, 0, 2, 0},  {0.01039, 0, 0, 2},
      {0.00739, -1, 1, 0}, {-0.00514, 1, 1, 0},   {0.00208, 2, 0, 0},  {-0.00111, 0, 1, -2},
      {-0.00057, 0, 1, 2}, {0.00056, 1, 2, 0},    {-0.00042, 0, 3, 0}, {0.00042, 1, 0, 2},
      {0.00038, 1, 0, -2}, {-0.00024, -1, 2, 0},  {-0.00007, 2, 1, 0}, {0.00004, 0, 2, -2},
      {0.00004, 3, 0, 0},  {0.00003, 1, 1, -2},   {0.00003, 0, 2, 2},  {-0.00003, 1, 1, 2},
      {0.00003, -1, 1, 2}, {-0.00002, -1, 1, -2}, {-0.00002, 1, 3, 0}, {0.00002, 0, 4, 0}};
  // The moon's node, and the pull of the planets.
  struct Cycle {
    double days;
    double phase;
    double degrees_per_month;
  };
  static constexpr Cycle cycles[] = {
      {-0.000170, 124.77, -1.563756}, {0.000325, 299.77, 0.107408},  {0.000165, 251.88, 0.016321},
      {0.000164, 251.83, 26.651886},  {0.000126, 349.42, 36.412478}, {0.000110, 84.66, 18.206239},
      {0.000062, 141.74, 53.303771},  {0.000060, 207.14, 2.453732},  {0.000056, 154.84, 7.306860},
      {0.000047, 34.52, 27.261239},   {0.000042, 207.19, 0.121824},  {0.000040, 291.34, 1.844379},
      {0.000037, 161.72, 24.198154},  {0.000035, 239.56, 25.513099}, {0.000023, 331.55, 3.592518}};

  const auto months = static_cast<double>(number);
  double moment = first_mean_new_moon + (mean_month * months);
  const double centuries = bounded_centuries(moment);
  const double squared = centuries * centuries;
  const double sun_anomaly = 2.5534 + (29.10535670 * months);
  const double moon_anomaly = 201.5643 + (385.81693528 * months) + (0.0107582 * squared);
  const double latitude = 160.7108 + (390.67050284 * months) - (0.0016118 * squared);
  const double eccentricity = 1 - (0.002516 * centuries);
  moment += 0.00015437 * squared;
  for (const Term& term : terms) {
    const double angle = (term.sun * sun_anomaly) + (term.moon * moon_anomaly) + (term.latitude * latitude);
    moment += term.days * (term.sun != 0 ? eccentricity : 1) * sine(angle);
  }
  for (const Cycle& cycle : cycles)
    moment += cycle.days * sine(cycle.phase + (cycle.degrees_per_month * months));
  return moment;
}

// The apparent longitude at a moment of uniform time. It runs on past 360 degrees, from the spring of 1999.
double solar_longitude(double moment) {
  const double since_1900 = ((moment - noon_of_2000) / days_per_century) + 1;
  const double slow = bounded_centuries(moment) + 1;
  const double mean = 279.69668 - 36000 + (36000.76892 * since_1900) + (0.0003025 * slow * slow);
  const double anomaly = 358.47583 + (35999.04975 * since_1900) - (0.000150 * slow * slow);
  const double center = ((1.919460 - (0.004789 * slow)) * sine(anomaly)) +
                        ((0.020094 - (0.000100 * slow)) * sine(2 * anomaly)) + (0.000293 * sine(3 * anomaly));
  const double venus = (0.00134 * cosine(153.23 + (22518.7541 * since_1900))) +
                       (0.00154 * cosine(216.57 + (45037.5082 * since_1900)));
  const double jupiter = 0.00200 * cosine(312.69 + (32964.3577 * since_1900));
  const double moon = 0.00179 * sine(350.74 + (445267.1142 * since_1900));
  const double long_period = 0.00178 * sine(231.19 + (20.20 * since_1900));
  const double aberration_and_nutation = -0.00569 - (0.00479 * sine(259.18 - (1934.142 * since_1900)));
  return mean + center + venus + jupiter + moon + long_period + aberration_and_nutation;
}

// The published calendars since 1900 differ from these series twice, by minutes around a midnight. They have
// no new moon until the day after the first of these days, and no new twelfth before the second begins.
constexpr int64_t late_new_moon = IsoDate::of(1906, 4, 23).epoch_day();
constexpr int64_t late_twelfth = IsoDate::of(1917, 4, 21).epoch_day();

// The sky as it is seen by one country's clocks.
class Almanac {
 public:
  explicit Almanac(Calendar calendar) : calendar_(calendar) {}

  int64_t first_day_of(int64_t month) const {
    const double moment = new_moon(month);
    const auto day = static_cast<int64_t>(std::floor(moment + clock_offset(moment)));
    return day == late_new_moon ? day + 1 : day;
  }

  // Month 11 of a year.
  int64_t solstice_month(int64_t year) const {
    constexpr double solstice_of_2000 = 11312.6;
    constexpr int64_t twelfths_to_solstice = 9;
    const int64_t solstice = (12 * (year - 1999)) + twelfths_to_solstice;
    const double moment = solstice_of_2000 + (mean_year * static_cast<double>(year - 2000));
    auto month = static_cast<int64_t>(std::floor((moment - first_mean_new_moon) / mean_month)) + 1;
    while (twelfth_at_start_of(month) >= solstice) --month;
    return month;
  }

  // Between two months 11, or else `end`.
  int64_t leap_month(int64_t start, int64_t end) const {
    if (end - start == gregorian::months_per_year) return end;
    int64_t month = start + 1;
    while (month < end - 1 && twelfth_at_start_of(month) != twelfth_at_start_of(month + 1)) ++month;
    return month;
  }

 private:
  // Local time minus uniform time, in days.
  double clock_offset(double moment) const { return (hours_east(moment) / 24) - delta_t(moment); }

  double hours_east(double moment) const {
    const auto is_before = [&](int year, int month, int day) {
      return moment < static_cast<double>(IsoDate::of(year, month, day).epoch_day());
    };
    constexpr double beijing = 1397.0 / 180;
    if (calendar_ == Calendar::Chinese) return is_before(1929, 1, 1) ? beijing : 8;
    // Korea took its calendar from China until 1912.
    if (is_before(1912, 1, 1)) return beijing;
    return !is_before(1954, 3, 21) && is_before(1961, 8, 10) ? 8.5 : 9;
  }

  int64_t twelfth_at_start_of(int64_t month) const {
    const int64_t day = first_day_of(month);
    const auto midnight = static_cast<double>(day == late_twelfth ? day - 1 : day);
    return static_cast<int64_t>(std::floor(solar_longitude(midnight - clock_offset(midnight)) / 30));
  }

  Calendar calendar_;
};

}  // namespace

YearLayout chinese_year(Calendar calendar, int64_t year) {
  const Almanac almanac(calendar);
  const int64_t before = almanac.solstice_month(year - 1);
  const int64_t within = almanac.solstice_month(year);
  const int64_t early_leap = almanac.leap_month(before, within);
  const int64_t late_leap = almanac.leap_month(within, almanac.solstice_month(year + 1));
  // A year starts two months after month 11, not counting a leap month.
  const auto new_year = [](int64_t eleventh, int64_t leap) {
    return eleventh + (leap <= eleventh + 2 ? 3 : 2);
  };

  YearLayout layout{.year = year, .first_month = new_year(before, early_leap)};
  layout.first_day = almanac.first_day_of(layout.first_month);
  layout.month_count = static_cast<int>(new_year(within, late_leap) - layout.first_month);
  I6_CHECK(layout.month_count <= YearLayout::max_months);
  if (layout.month_count == YearLayout::max_months)
    layout.leap_month =
        static_cast<int>((late_leap <= within + 2 ? late_leap : early_leap) - layout.first_month) + 1;
  for (int month = 1; month <= layout.month_count; ++month)
    layout.month_lengths[month - 1] =
        almanac.first_day_of(layout.first_month + month) - layout.epoch_day_of(month, 1);
  return layout;
}

}  // namespace i6::internal::temporal

// The conventions of ICU's C API, in C++: status codes, ownership, output buffers and enumerations.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/unicode/icu.h"
#include "objects/long_work.h"
#include "runtime/isolate.h"

namespace i6::internal::intl {

// Every way into Intl that leads to ICU passes through this first.
Completion<void> require_icu(Isolate& isolate);
inline const icu::Library& api() { return *icu::library(); }

// An ICU function does nothing if its status is a failure already, so a run of calls needs one check.
class Status {
 public:
  operator UErrorCode*() { return &code_; }
  UErrorCode code() const { return code_; }
  bool failed() const { return U_FAILURE(code_) != 0; }
  Completion<void> check(Isolate& isolate) const;

 private:
  UErrorCode code_ = U_ZERO_ERROR;
};

template <auto Close>
struct Closer {
  void operator()(auto* object) const { (api().*Close)(object); }
};
template <typename T, auto Close>
using Owned = std::unique_ptr<T, Closer<Close>>;

using Calendar = Owned<UCalendar, &icu::Library::ucal_close>;
using DateFormat = Owned<UDateFormat, &icu::Library::udat_close>;
using PatternGenerator = Owned<UDateTimePatternGenerator, &icu::Library::udatpg_close>;

// Calls `write(buffer, capacity)`, which returns a length, and again if the buffer was too short.
template <typename Unit = char16_t, typename Write>
std::basic_string<Unit> output_of(Status& status, Write&& write) {
  constexpr int32_t usual_capacity = 128;
  Unit buffer[usual_capacity];
  const int32_t length = write(buffer, usual_capacity);
  if (status.code() != U_BUFFER_OVERFLOW_ERROR)
    return {buffer, status.failed() ? 0 : static_cast<size_t>(length)};
  status = {};
  std::basic_string<Unit> output(length, Unit{});
  write(output.data(), length);
  return output;
}

inline std::u16string widen(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }
inline std::string narrow(std::u16string_view ascii) { return {ascii.begin(), ascii.end()}; }
inline int32_t size_of(const auto& text) { return static_cast<int32_t>(text.size()); }

// ICU's formatters of dates are opened in this zone, whose rules cannot be out of date.
inline constexpr std::u16string_view utc_zone = u"UTC";
DateFormat open_date_format(std::u16string_view pattern, const std::string& locale, Status& status);
// Formats the time that the calendar is set to, in the calendar's zone.
std::u16string format_calendar(const DateFormat& format, const Calendar& calendar, Status& status);

using Names = std::vector<std::string>;
// Closes the enumeration, which may be null.
Names names_in(UEnumeration* enumeration);
void sort_uniquely(Names& names);
bool contains(const Names& names, std::string_view name);

// A string in ICU's data, or else an empty one. A null package is the main one.
std::u16string resource_text(const char* package, const char* bundle,
                             std::initializer_list<const char*> path);

}  // namespace i6::internal::intl

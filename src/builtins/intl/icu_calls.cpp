#include "builtins/intl/icu_calls.h"

#include <algorithm>

#include "runtime/errors/errors.h"

namespace i6::internal::intl {

Completion<void> require_icu(Isolate& isolate) {
  // ICU checks for no overflow, and some of its frames hold several buffers.
  constexpr uintptr_t icu_stack_size = 32 << 10;
  if (Poll::stack_position() < isolate.poll.stack_limit + icu_stack_size)
    return throw_stack_overflow(isolate);
  if (icu::library()) return {};
  return throw_type_error(isolate,
                          "Intl and the locale methods need the ICU library ({}), which could not be loaded",
                          icu::library_name);
}

Completion<void> Status::check(Isolate& isolate) const {
  if (!failed()) return {};
  return throw_range_error(isolate, "ICU failed with {}", api().u_errorName(code_));
}

DateFormat open_date_format(std::u16string_view pattern, const std::string& locale, Status& status) {
  return DateFormat(api().udat_open(UDAT_PATTERN, UDAT_PATTERN, locale.c_str(), utc_zone.data(),
                                    size_of(utc_zone), pattern.data(), size_of(pattern), status));
}

std::u16string format_calendar(const DateFormat& format, const Calendar& calendar, Status& status) {
  return output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return api().udat_formatCalendar(format.get(), calendar.get(), buffer, capacity, nullptr, status);
  });
}

Names names_in(UEnumeration* enumeration) {
  const Owned<UEnumeration, &icu::Library::uenum_close> owner(enumeration);
  Names names;
  Status status;
  while (const char* name = api().uenum_next(enumeration, nullptr, status)) names.emplace_back(name);
  return names;
}

void sort_uniquely(Names& names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::u16string resource_text(const char* package, const char* bundle,
                             std::initializer_list<const char*> path) {
  Status status;
  // Only the bundles of locales have parents to fall back on.
  Owned<UResourceBundle, &icu::Library::ures_close> resource(
      package == nullptr ? api().ures_openDirect(package, bundle, status)
                         : api().ures_open(package, bundle, status));
  for (const char* key : path) resource.reset(api().ures_getByKey(resource.get(), key, nullptr, status));
  int32_t length = 0;
  const char16_t* text = api().ures_getString(resource.get(), &length, status);
  return status.failed() ? std::u16string() : std::u16string(text, length);
}

}  // namespace i6::internal::intl

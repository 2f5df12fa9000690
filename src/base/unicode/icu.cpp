#include "base/unicode/icu.h"

#include <dlfcn.h>

#include <array>

namespace i6::internal::icu {
namespace {

#define I6_QUOTE(name) #name

constexpr const char* locale = "en_US";

std::optional<Library> load() {
  void* handle = dlopen(library_name, RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) return std::nullopt;
  Library loaded;
#define I6_LOAD(name)                                                                   \
  loaded.name = reinterpret_cast<decltype(loaded.name)>(dlsym(handle, I6_QUOTE(name))); \
  if (loaded.name == nullptr) return std::nullopt;
  I6_ICU_FUNCTIONS(I6_LOAD)
#undef I6_LOAD
  return loaded;
}

// Text as UTF-16, copied only if it is stored otherwise.
class WideText {
 public:
  explicit WideText(Text text) : size_(static_cast<int32_t>(text.length())) {
    if (!text.is_latin1()) {
      units_ = text.utf16().data();
      return;
    }
    if (text.length() > short_length) long_copy_.resize(text.length());
    char16_t* copy = text.length() > short_length ? long_copy_.data() : short_copy_;
    text.copy_to(copy);
    units_ = copy;
  }

  const char16_t* units() const { return units_; }
  int32_t size() const { return size_; }

 private:
  static constexpr uint32_t short_length = 128;

  const char16_t* units_;
  int32_t size_;
  char16_t short_copy_[short_length];
  std::u16string long_copy_;
};

// Calls `write(buffer, capacity, status)`, which returns a length, and again if the buffer was too short.
template <typename Write>
std::optional<std::u16string> collect_output(size_t expected_length, Write write) {
  std::u16string output(expected_length, u'\0');
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    output.resize(write(output.data(), static_cast<int32_t>(output.size()), &status));
  }
  if (U_FAILURE(status)) return std::nullopt;
  return output;
}

const UNormalizer2* normalizer_for(NormalForm form) {
  const Library& functions = *library();
  const std::array instances = {functions.unorm2_getNFCInstance, functions.unorm2_getNFDInstance,
                                functions.unorm2_getNFKCInstance, functions.unorm2_getNFKDInstance};
  UErrorCode status = U_ZERO_ERROR;
  return instances[static_cast<size_t>(form)](&status);
}

}  // namespace

const std::optional<Library>& library() {
  static const std::optional<Library> loaded = load();
  return loaded;
}

std::optional<std::u16string> normalize(Text text, NormalForm form) {
  if (!library()) return std::nullopt;
  const UNormalizer2* normalizer = normalizer_for(form);
  if (normalizer == nullptr) return std::nullopt;
  const WideText input(text);
  return collect_output(text.length(), [&](char16_t* buffer, int32_t capacity, UErrorCode* outcome) {
    return library()->unorm2_normalize(normalizer, input.units(), input.size(), buffer, capacity, outcome);
  });
}

bool starts_normalized_run(char32_t point, NormalForm form) {
  const UNormalizer2* normalizer = normalizer_for(form);
  return normalizer == nullptr ||
         library()->unorm2_hasBoundaryBefore(normalizer, static_cast<UChar32>(point)) != 0;
}

std::optional<std::string> canonical_zone_name(std::string_view zone) {
  if (!library()) return std::nullopt;
  const WideText given(zone);
  UBool is_named = 0;
  const auto name = collect_output(zone.size(), [&](char16_t* buffer, int32_t capacity, UErrorCode* outcome) {
    return library()->ucal_getCanonicalTimeZoneID(given.units(), given.size(), buffer, capacity, &is_named,
                                                  outcome);
  });
  if (!name || is_named == 0) return std::nullopt;
  return Text(*name).to_utf8();
}

UCalendar* open_calendar(std::string_view zone) {
  if (!library()) return nullptr;
  const WideText name(zone);
  UErrorCode status = U_ZERO_ERROR;
  return library()->ucal_open(name.units(), name.size(), locale, UCAL_GREGORIAN, &status);
}

std::optional<std::u16string> long_zone_name(std::string_view zone, Season season) {
  UCalendar* calendar = canonical_zone_name(zone) ? open_calendar(zone) : nullptr;
  if (calendar == nullptr) return std::nullopt;
  const UCalendarDisplayNameType type = season == Season::Daylight ? UCAL_DST : UCAL_STANDARD;
  auto name = collect_output(0, [&](char16_t* buffer, int32_t capacity, UErrorCode* outcome) {
    return library()->ucal_getTimeZoneDisplayName(calendar, type, locale, buffer, capacity, outcome);
  });
  library()->ucal_close(calendar);
  return name;
}

}  // namespace i6::internal::icu

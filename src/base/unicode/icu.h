// What the engine needs from ICU. The library is loaded on first use, since linking it would add a
// millisecond to every start. Each function returns nothing if ICU is not installed.
#pragma once

// Only the C API is used. From ICU 76 on, some C++ is inline in the C headers, and has a switch of its own.
#define U_SHOW_CPLUSPLUS_API 0
#define U_SHOW_CPLUSPLUS_HEADER_API 0
#include <unicode/ubrk.h>
#include <unicode/ucal.h>
#include <unicode/ucol.h>
#include <unicode/ucurr.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>
#include <unicode/uenum.h>
#include <unicode/ufieldpositer.h>
#include <unicode/uformattedvalue.h>
#include <unicode/uldnames.h>
#include <unicode/ulistformatter.h>
#include <unicode/uloc.h>
#include <unicode/unorm2.h>
#include <unicode/unumberformatter.h>
#include <unicode/unumberrangeformatter.h>
#include <unicode/unumsys.h>
#include <unicode/upluralrules.h>
#include <unicode/ureldatefmt.h>
#include <unicode/ures.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#include <cstdint>
#include <optional>
#include <string>

#include "base/text/text.h"

namespace i6::internal::icu {

// ICU's headers define each of these names as a macro that appends the library's version.
#define I6_ICU_FUNCTIONS(X)                                \
  X(u_errorName)                                           \
  X(u_strToLower)                                          \
  X(u_strToUpper)                                          \
  X(ubrk_close)                                            \
  X(ubrk_getRuleStatus)                                    \
  X(ubrk_next)                                             \
  X(ubrk_open)                                             \
  X(ubrk_setText)                                          \
  X(ucal_clone)                                            \
  X(ucal_close)                                            \
  X(ucal_get)                                              \
  X(ucal_getAttribute)                                     \
  X(ucal_getCanonicalTimeZoneID)                           \
  X(ucal_getDayOfWeekType)                                 \
  X(ucal_getKeywordValuesForLocale)                        \
  X(ucal_getTimeZoneDisplayName)                           \
  X(ucal_getTimeZoneTransitionDate)                        \
  X(ucal_open)                                             \
  X(ucal_openTimeZoneIDEnumeration)                        \
  X(ucal_setGregorianChange)                               \
  X(ucal_setMillis)                                        \
  X(ucal_setTimeZone)                                      \
  X(ucfpos_close)                                          \
  X(ucfpos_getCategory)                                    \
  X(ucfpos_getField)                                       \
  X(ucfpos_getIndexes)                                     \
  X(ucfpos_open)                                           \
  X(ucol_clone)                                            \
  X(ucol_close)                                            \
  X(ucol_getAttribute)                                     \
  X(ucol_getKeywordValues)                                 \
  X(ucol_getKeywordValuesForLocale)                        \
  X(ucol_getTailoredSet)                                   \
  X(ucol_open)                                             \
  X(ucol_setAttribute)                                     \
  X(ucol_strcoll)                                          \
  X(ucol_strcollIter)                                      \
  X(ucurr_getDefaultFractionDigits)                        \
  X(ucurr_getName)                                         \
  X(ucurr_openISOCurrencies)                               \
  X(udat_applyPattern)                                     \
  X(udat_close)                                            \
  X(udat_formatCalendar)                                   \
  X(udat_formatCalendarForFields)                          \
  X(udat_getCalendar)                                      \
  X(udat_open)                                             \
  X(udat_toPattern)                                        \
  X(udatpg_close)                                          \
  X(udatpg_getBestPatternWithOptions)                      \
  X(udatpg_getDefaultHourCycle)                            \
  X(udatpg_getFieldDisplayName)                            \
  X(udatpg_getSkeleton)                                    \
  X(udatpg_open)                                           \
  X(udtitvfmt_close)                                       \
  X(udtitvfmt_closeResult)                                 \
  X(udtitvfmt_formatCalendarToResult)                      \
  X(udtitvfmt_open)                                        \
  X(udtitvfmt_openResult)                                  \
  X(udtitvfmt_resultAsValue)                               \
  X(uenum_close)                                           \
  X(uenum_next)                                            \
  X(ufieldpositer_close)                                   \
  X(ufieldpositer_next)                                    \
  X(ufieldpositer_open)                                    \
  X(ufmtval_getString)                                     \
  X(ufmtval_nextPosition)                                  \
  X(uldn_close)                                            \
  X(uldn_keyValueDisplayName)                              \
  X(uldn_localeDisplayName)                                \
  X(uldn_openForContext)                                   \
  X(uldn_regionDisplayName)                                \
  X(uldn_scriptDisplayName)                                \
  X(ulistfmt_close)                                        \
  X(ulistfmt_closeResult)                                  \
  X(ulistfmt_formatStringsToResult)                        \
  X(ulistfmt_openForType)                                  \
  X(ulistfmt_openResult)                                   \
  X(ulistfmt_resultAsValue)                                \
  X(uloc_addLikelySubtags)                                 \
  X(uloc_forLanguageTag)                                   \
  X(uloc_getDefault)                                       \
  X(uloc_isRightToLeft)                                    \
  X(uloc_openAvailableByType)                              \
  X(uloc_toLanguageTag)                                    \
  X(uloc_toLegacyType)                                     \
  X(uloc_toUnicodeLocaleType)                              \
  X(unorm2_getNFCInstance)                                 \
  X(unorm2_getNFDInstance)                                 \
  X(unorm2_getNFKCInstance)                                \
  X(unorm2_getNFKDInstance)                                \
  X(unorm2_hasBoundaryBefore)                              \
  X(unorm2_normalize)                                      \
  X(unum_open)                                             \
  X(unum_setAttribute)                                     \
  X(unumf_close)                                           \
  X(unumf_closeResult)                                     \
  X(unumf_formatDecimal)                                   \
  X(unumf_formatDouble)                                    \
  X(unumf_openForSkeletonAndLocale)                        \
  X(unumf_openResult)                                      \
  X(unumf_resultAsValue)                                   \
  X(unumrf_close)                                          \
  X(unumrf_closeResult)                                    \
  X(unumrf_formatDecimalRange)                             \
  X(unumrf_openForSkeletonWithCollapseAndIdentityFallback) \
  X(unumrf_openResult)                                     \
  X(unumrf_resultAsValue)                                  \
  X(unumsys_close)                                         \
  X(unumsys_getName)                                       \
  X(unumsys_isAlgorithmic)                                 \
  X(unumsys_open)                                          \
  X(unumsys_openAvailableNames)                            \
  X(unumsys_openByName)                                    \
  X(uplrules_close)                                        \
  X(uplrules_getKeywords)                                  \
  X(uplrules_openForType)                                  \
  X(uplrules_selectForRange)                               \
  X(uplrules_selectFormatted)                              \
  X(ureldatefmt_close)                                     \
  X(ureldatefmt_closeResult)                               \
  X(ureldatefmt_formatNumericToResult)                     \
  X(ureldatefmt_formatToResult)                            \
  X(ureldatefmt_open)                                      \
  X(ureldatefmt_openResult)                                \
  X(ureldatefmt_resultAsValue)                             \
  X(ures_close)                                            \
  X(ures_getByKey)                                         \
  X(ures_getString)                                        \
  X(ures_open)                                             \
  X(ures_openDirect)                                       \
  X(uset_close)                                            \
  X(uset_getItem)                                          \
  X(uset_getItemCount)

struct Library {
#define I6_DECLARE(name) decltype(&::name) name = nullptr;
  I6_ICU_FUNCTIONS(I6_DECLARE)  // NOLINT(readability-identifier-naming)
#undef I6_DECLARE
};

inline constexpr const char* library_name = "libicui18n.so." U_ICU_VERSION_SHORT;
const std::optional<Library>& library();

enum class NormalForm : uint8_t { Nfc, Nfd, Nfkc, Nfkd };
std::optional<std::u16string> normalize(Text text, NormalForm form);
// Whether the text before this character and the text from it on can be normalized apart. It needs the
// library.
bool starts_normalized_run(char32_t point, NormalForm form);
// ICU puts a run of combining marks in order in quadratic time, so it is given no longer ones.
inline constexpr int32_t max_marks = 4096;

// The name that ICU prefers for a time zone. Nothing if it does not know the zone.
std::optional<std::string> canonical_zone_name(std::string_view zone);
// A Gregorian calendar in a zone, for the caller to close. Null if that fails.
UCalendar* open_calendar(std::string_view zone);
enum class Season : uint8_t { Standard, Daylight };
// In English, such as "Central European Summer Time". Nothing if ICU does not know the zone.
std::optional<std::u16string> long_zone_name(std::string_view zone, Season season);

}  // namespace i6::internal::icu

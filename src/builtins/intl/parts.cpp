#include "builtins/intl/parts.h"

#include <algorithm>

#include "builtins/intl/settings.h"
#include "builtins/string/string.h"

namespace i6::internal::intl {
namespace {

// A sign is taken for a minus, and an integer for a finite one. number_formatter.cpp knows better.
const char* number_part_type(int32_t field) {
  switch (field) {
    case UNUM_INTEGER_FIELD: return "integer";
    case UNUM_FRACTION_FIELD: return "fraction";
    case UNUM_DECIMAL_SEPARATOR_FIELD: return "decimal";
    case UNUM_EXPONENT_SYMBOL_FIELD: return "exponentSeparator";
    case UNUM_EXPONENT_SIGN_FIELD: return "exponentMinusSign";
    case UNUM_EXPONENT_FIELD: return "exponentInteger";
    case UNUM_GROUPING_SEPARATOR_FIELD: return "group";
    case UNUM_CURRENCY_FIELD: return "currency";
    case UNUM_PERCENT_FIELD: return "percentSign";
    case UNUM_SIGN_FIELD: return "minusSign";
    case UNUM_MEASURE_UNIT_FIELD: return "unit";
    case UNUM_COMPACT_FIELD: return "compact";
    case UNUM_APPROXIMATELY_SIGN_FIELD: return "approximatelySign";
    default: return literal_type;
  }
}

// The label of each code unit, or null.
std::vector<const char*> paint(std::vector<LabelledText::Span> spans, size_t length) {
  std::ranges::sort(spans, {}, [](const LabelledText::Span& span) { return span.begin - span.end; });
  std::vector<const char*> labels(length);
  for (const auto& [label, begin, end] : spans)
    std::fill(labels.begin() + begin, labels.begin() + end, label);
  return labels;
}

}  // namespace

const char* date_part_type(int32_t field) {
  // ICU's name for this one is internal.
  constexpr int32_t related_year_field = 34;
  switch (field) {
    case UDAT_ERA_FIELD: return "era";
    case UDAT_YEAR_FIELD:
    case UDAT_YEAR_WOY_FIELD:
    case UDAT_EXTENDED_YEAR_FIELD: return "year";
    case UDAT_YEAR_NAME_FIELD: return "yearName";
    case related_year_field: return "relatedYear";
    case UDAT_MONTH_FIELD:
    case UDAT_STANDALONE_MONTH_FIELD: return "month";
    case UDAT_DATE_FIELD: return "day";
    case UDAT_DAY_OF_WEEK_FIELD:
    case UDAT_DOW_LOCAL_FIELD:
    case UDAT_STANDALONE_DAY_FIELD: return "weekday";
    case UDAT_AM_PM_FIELD:
    case UDAT_AM_PM_MIDNIGHT_NOON_FIELD:
    case UDAT_FLEXIBLE_DAY_PERIOD_FIELD: return "dayPeriod";
    case UDAT_HOUR_OF_DAY0_FIELD:
    case UDAT_HOUR_OF_DAY1_FIELD:
    case UDAT_HOUR0_FIELD:
    case UDAT_HOUR1_FIELD: return "hour";
    case UDAT_MINUTE_FIELD: return "minute";
    case UDAT_SECOND_FIELD: return "second";
    case UDAT_FRACTIONAL_SECOND_FIELD: return "fractionalSecond";
    case UDAT_TIMEZONE_FIELD:
    case UDAT_TIMEZONE_GENERIC_FIELD:
    case UDAT_TIMEZONE_LOCALIZED_GMT_OFFSET_FIELD: return zone_name_type.data();
    default: return "unknown";
  }
}

LabelledText LabelledText::of(const UFormattedValue* value, Status& status) {
  LabelledText result{std::u16string(text_of(value, status))};
  const Owned<UConstrainedFieldPosition, &icu::Library::ucfpos_close> position(api().ucfpos_open(status));
  while (!status.failed() && api().ufmtval_nextPosition(value, position.get(), status) != 0) {
    const int32_t field = api().ucfpos_getField(position.get(), status);
    int32_t begin = 0;
    int32_t end = 0;
    api().ucfpos_getIndexes(position.get(), &begin, &end, status);
    switch (api().ucfpos_getCategory(position.get(), status)) {
      case UFIELD_CATEGORY_NUMBER: result.types.push_back({number_part_type(field), begin, end}); break;
      case UFIELD_CATEGORY_DATE: result.types.push_back({date_part_type(field), begin, end}); break;
      case UFIELD_CATEGORY_LIST_SPAN: result.types.push_back({"element", begin, end}); break;
      case UFIELD_CATEGORY_NUMBER_RANGE_SPAN:
      case UFIELD_CATEGORY_DATE_INTERVAL_SPAN:
        result.sources.push_back({field == 0 ? "startRange" : "endRange", begin, end});
        break;
      default: break;
    }
  }
  return result;
}

void LabelledText::replace(Span old, std::u16string_view replacement) {
  text.replace(old.begin, old.end - old.begin, replacement);
  const int32_t growth = size_of(replacement) - (old.end - old.begin);
  for (std::vector<Span>* spans : {&types, &sources}) {
    for (Span& span : *spans) {
      if (span.begin >= old.end) span.begin += growth;
      if (span.end >= old.end) span.end += growth;
    }
  }
}

Parts LabelledText::partition() const {
  const std::vector<const char*> type_at = paint(types, text.size());
  const std::vector<const char*> source_at = paint(sources, text.size());
  Parts parts;
  for (size_t index = 0; index < text.size(); ++index) {
    if (index == 0 || type_at[index] != type_at[index - 1] || source_at[index] != source_at[index - 1])
      parts.push_back({type_at[index] != nullptr ? type_at[index] : literal_type, {}, source_at[index]});
    parts.back().value += text[index];
  }
  return parts;
}

Parts LabelledText::partition_range() const {
  Parts parts = partition();
  for (Part& part : parts) {
    if (part.source == nullptr) part.source = "shared";
  }
  return parts;
}

std::u16string_view text_of(const UFormattedValue* value, Status& status) {
  if (status.failed()) return {};
  int32_t length = 0;
  const char16_t* text = api().ufmtval_getString(value, &length, status);
  return {text, static_cast<size_t>(length)};
}

Completion<Value> finish(Isolate& isolate, std::u16string_view text, const Status& status) {
  TRY(status.check(isolate));
  return string_from_units(isolate, text);
}

Completion<Value> finish(Isolate& isolate, const Parts& parts, Output output, const Status& status) {
  TRY(status.check(isolate));
  if (output == Output::String) {
    std::u16string text;
    for (const Part& part : parts) text += part.value;
    return finish(isolate, text, status);
  }
  JSArray* array = create_array(isolate);
  for (const Part& part : parts) {
    TRY(isolate.check_stack());
    JSObject* object = create_part(isolate, part.type, TRY(finish(isolate, part.value, status)));
    if (part.source != nullptr) add_property(object, "source", String::intern(isolate, part.source));
    if (part.unit != nullptr) add_property(object, "unit", String::intern(isolate, part.unit));
    TRY(array->push(object));
  }
  return array;
}

JSObject* create_part(Isolate& isolate, const char* type, Value value) {
  JSObject* part = create_plain_object(isolate);
  part->add_named(names::type, String::intern(isolate, type));
  part->add_named(names::value, value);
  return part;
}

}  // namespace i6::internal::intl

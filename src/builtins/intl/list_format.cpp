// Intl.ListFormat (ECMA-402, 14).
#include "builtins/intl/cache.h"
#include "builtins/intl/list_formatter.h"
#include "objects/string_builder.h"
#include "runtime/operations/iteration.h"

namespace i6::internal::intl {
namespace {

constexpr Words list_types = "conjunction disjunction unit";

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.choice(Option::Type, list_types, "conjunction"));
  TRY(reader.choice(Option::Style, widths, "long"));
  return {};
}

constexpr Option shown[] = {Option::Locale, Option::Type, Option::Style};
constexpr ServiceSpec service{.name = "ListFormat",
                              .constructor = Intrinsic::ListFormatConstructor,
                              .prototype = Intrinsic::ListFormatPrototype,
                              .read_options = read_options,
                              .open = open_formatter<ListFormatter>,
                              .shown = shown};

// StringListFromIterable
Completion<JSArray*> to_string_list(Isolate& isolate, Value iterable) {
  JSArray* list = create_array(isolate);
  if (iterable.is_undefined()) return list;
  TRY(iterate(isolate, TRY(get_iterator(isolate, iterable)), [&](Value element) -> Completion<void> {
    TRY(isolate.check_stack());
    if (!element.is<String>(isolate))
      return throw_type_error(isolate, "Iterable yielded {} which is not a string", element);
    return list->push(element);
  }));
  return list;
}

template <Output As>
Completion<Value> format_list(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const JSArray* list = TRY(to_string_list(isolate, arguments[0]));
  const uint32_t count = list->length();
  const auto element = [&](uint32_t index) { return list->find_element(index).value.as<String>(isolate); };
  const Text last = count == 0 ? Text() : TRY(element(count - 1)->flatten());
  Status status;
  const Joints joints =
      TRY(formatter_as<ListFormatter>(isolate, service, object))->joints(count, last, status);
  TRY(status.check(isolate));

  StringBuilder text(isolate);
  JSArray* parts = create_array(isolate);
  for (uint32_t index = 0; index <= count && !text.has_overflowed(); ++index) {
    TRY(isolate.check_stack());
    const std::u16string_view joint = joints.before(index);
    if (As == Output::String) {
      for (const char16_t unit : joint) text.append(unit);
      if (index < count) text.append(element(index));
    } else {
      if (!joint.empty())
        TRY(parts->push(create_part(isolate, literal_type, TRY(finish(isolate, joint, status)))));
      if (index < count) TRY(parts->push(create_part(isolate, "element", element(index))));
    }
  }
  if (As == Output::String) return text.finish();
  return parts;
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("format", format_list<Output::String>, 1),
    method("formatToParts", format_list<Output::Parts>, 1),
    to_string_tag("Intl.ListFormat"),
};

}  // namespace

ListFormatter::ListFormatter(const Settings& settings, Status& status) {
  constexpr UListFormatterType types[] = {ULISTFMT_TYPE_AND, ULISTFMT_TYPE_OR, ULISTFMT_TYPE_UNITS};
  constexpr UListFormatterWidth styles[] = {ULISTFMT_WIDTH_WIDE, ULISTFMT_WIDTH_SHORT, ULISTFMT_WIDTH_NARROW};
  formatter_.reset(api().ulistfmt_openForType(icu_locale_of(settings).c_str(),
                                              types[index_in(list_types, settings[Option::Type])],
                                              styles[index_in(widths, settings[Option::Style])], status));
  result_.reset(api().ulistfmt_openResult(status));
}

Joints ListFormatter::joints(size_t count, Text last, Status& status) {
  constexpr size_t max_sample = 4;
  constexpr uint32_t telling_length = 8;
  if (count < 2) return {{u"", u""}, count};
  const char16_t* elements[max_sample] = {u"x", u"x", u"x", u"x"};
  const size_t sample_count = std::min(count, max_sample);
  char16_t beginning[telling_length + 1] = {};
  last.slice(0, std::min(last.length(), telling_length)).copy_to(beginning);
  if (beginning[0] != 0) elements[sample_count - 1] = beginning;
  api().ulistfmt_formatStringsToResult(formatter_.get(), elements, nullptr,
                                       static_cast<int32_t>(sample_count), result_.get(), status);

  const LabelledText text = LabelledText::of(api().ulistfmt_resultAsValue(result_.get(), status), status);
  std::vector<std::u16string> sample;
  int32_t position = 0;
  for (const LabelledText::Span& element : text.types) {
    sample.push_back(text.text.substr(position, element.begin - position));
    position = element.end;
  }
  sample.push_back(text.text.substr(position));
  sample.resize(sample_count + 1);
  return {std::move(sample), count};
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec list_format_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec list_format_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal

// Intl.Segmenter (ECMA-402, 19).
//
// The boundaries of a text are marked in the heap, from its start and only as far as they are asked for. ICU
// sees one window of the text at a time, so it keeps no pointer to it and never works for long.
#include "builtins/intl/cache.h"

namespace i6::internal::intl {
namespace {

// What is known of each code unit.
enum class Mark : uint8_t { Inside, StartsSegment, StartsWord };

struct JSSegments : JSIntl {
  Field<String> string;  // Not a rope.
  Field<ByteArray> marks;
  Field<Value> marked_length;  // It ends at a boundary.
};

struct JSSegmentIterator : JSIntl {
  Field<JSSegments> segments;
  Field<Value> position;
};

constexpr Words granularities = "grapheme word sentence";

class Segmenter : public Formatter {
 public:
  Segmenter(const Settings& settings, Status& status)
      : finds_words_(settings[Option::Granularity] == "word") {
    constexpr UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_SENTENCE};
    iterator_.reset(api().ubrk_open(types[index_in(granularities, settings[Option::Granularity])],
                                    icu_locale_of(settings).c_str(), nullptr, 0, status));
  }

  bool finds_words() const { return finds_words_; }

  // Marks at least one more segment.
  Completion<void> advance(Isolate& isolate, JSSegments* segments) {
    constexpr uint32_t first_window = 8 << 10;
    constexpr uint32_t last_window = 4 << 20;
    // What follows a window could move a boundary that is this near its end.
    constexpr uint32_t margin = 1 << 10;
    const uint32_t start = segments->marked_length->to_count();
    const uint32_t rest = segments->string->length() - start;
    uint32_t marked = 0;
    for (uint32_t size = first_window; marked == 0; size *= 2) {
      TRY(isolate.check_stack());
      TRY(require_room(isolate, size * sizeof(char16_t)));
      std::u16string window(std::min(size, rest), u'\0');
      segments->string->text().slice(start, start + size_of(window)).copy_to(window.data());
      const uint32_t trusted = size >= rest || size == last_window ? size : size - margin;
      Status status;
      marked = mark(window, trusted, segments->marks->view<Mark>().subspan(start), status);
      TRY(status.check(isolate));
    }
    segments->marked_length = Value::smi(start + marked);
    return {};
  }

 private:
  // Marks the segments that end by `limit`, and returns their total length.
  uint32_t mark(std::u16string_view window, uint32_t limit, std::span<Mark> marks, Status& status) {
    api().ubrk_setText(iterator_.get(), window.data(), size_of(window), status);
    uint32_t start = 0;
    while (!status.failed()) {
      const int32_t end = api().ubrk_next(iterator_.get());
      if (end == UBRK_DONE || static_cast<uint32_t>(end) > limit) break;
      const bool is_word = finds_words_ && api().ubrk_getRuleStatus(iterator_.get()) >= UBRK_WORD_NONE_LIMIT;
      marks[start] = is_word ? Mark::StartsWord : Mark::StartsSegment;
      start = end;
    }
    return start;
  }

  bool finds_words_;
  Owned<UBreakIterator, &icu::Library::ubrk_close> iterator_;
};

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.choice(Option::Granularity, granularities, "grapheme"));
  return {};
}

constexpr Option shown[] = {Option::Locale, Option::Granularity};
constexpr ServiceSpec service{.name = "Segmenter",
                              .constructor = Intrinsic::SegmenterConstructor,
                              .prototype = Intrinsic::SegmenterPrototype,
                              .read_options = read_options,
                              .open = open_formatter<Segmenter>,
                              .shown = shown};

// CreateSegmentDataObject for the segment around `position`, which moves to its end.
Completion<Value> segment_at(Isolate& isolate, JSSegments* segments, uint32_t& position) {
  auto* segmenter = TRY(formatter_as<Segmenter>(isolate, service, static_cast<JSIntl*>(segments)));
  while (segments->marked_length->to_count() <= position) TRY(segmenter->advance(isolate, segments));
  const std::span<const Mark> marks =
      segments->marks->view<Mark>().first(segments->marked_length->to_count());
  uint32_t start = position++;
  while (marks[start] == Mark::Inside) --start;
  while (position < marks.size() && marks[position] == Mark::Inside) ++position;
  const bool is_word = marks[start] == Mark::StartsWord;

  JSObject* data = create_plain_object(isolate);
  add_property(data, "segment", segments->string->substring(start, position));
  data->add_named(names::index, Value::smi(start));
  data->add_named(names::input, segments->string.value());
  if (segmenter->finds_words()) add_property(data, "isWordLike", Value::boolean(is_word));
  return data;
}

Completion<Value> segment(Isolate& isolate, const Arguments& arguments) {
  const JSIntl* segmenter = TRY(this_service(isolate, arguments, service));
  String* string = TRY(to_flat_string(isolate, arguments[0]));
  auto* segments = create_object<JSSegments>(isolate, Intrinsic::SegmentsPrototype);
  segments->set_kind(Intrinsic::SegmentsPrototype);
  segments->settings = segmenter->settings.get();
  segments->slot = segmenter->slot;
  segments->string = string;
  segments->marks = TRY(ByteArray::try_create(isolate, string->length()));
  return segments;
}

Completion<JSSegments*> this_segments(Isolate& isolate, const Arguments& arguments) {
  return static_cast<JSSegments*>(
      TRY(this_intl_object(isolate, arguments, Intrinsic::SegmentsPrototype, "%Segments.prototype%")));
}

Completion<Value> segments_containing(Isolate& isolate, const Arguments& arguments) {
  JSSegments* segments = TRY(this_segments(isolate, arguments));
  const double index = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (index < 0 || index >= segments->string->length()) return Value::undefined();
  auto position = static_cast<uint32_t>(index);
  return segment_at(isolate, segments, position);
}

Completion<Value> segments_iterator(Isolate& isolate, const Arguments& arguments) {
  JSSegments* segments = TRY(this_segments(isolate, arguments));
  auto* iterator = create_object<JSSegmentIterator>(isolate, Intrinsic::SegmentIteratorPrototype);
  iterator->set_kind(Intrinsic::SegmentIteratorPrototype);
  iterator->segments = segments;
  return iterator;
}

Completion<Value> iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator = static_cast<JSSegmentIterator*>(TRY(this_intl_object(
      isolate, arguments, Intrinsic::SegmentIteratorPrototype, "%SegmentIterator.prototype%")));
  uint32_t position = iterator->position->to_count();
  if (position == iterator->segments->string->length())
    return create_iterator_result(isolate, Value::undefined(), true);
  const Value data = TRY(segment_at(isolate, iterator->segments, position));
  iterator->position = Value::smi(position);
  return create_iterator_result(isolate, data, false);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("segment", segment, 1),
    to_string_tag("Intl.Segmenter"),
};

constexpr BuiltinProperty segments_properties[] = {
    method("containing", segments_containing, 1),
    method(symbols::iterator, segments_iterator, 0),
};

constexpr BuiltinProperty iterator_properties[] = {
    method(names::next, iterator_next, 0),
    to_string_tag("Segmenter String Iterator"),
};

}  // namespace
}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec segmenter_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec segmenter_prototype_spec{.properties = intl::prototype_properties};
constinit const IntrinsicSpec segments_prototype_spec{.properties = intl::segments_properties};
constinit const IntrinsicSpec segment_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                              .properties = intl::iterator_properties};

}  // namespace i6::internal

#include "builtins/temporal/state.h"

#include <unordered_map>

#include "builtins/builtin.h"
#include "builtins/date/date.h"
#include "time/iso_writer.h"
#include "time/local_zone.h"

namespace i6::internal::temporal {
namespace {

constexpr char key_names[][sizeof("fractionalSecondDigits")] = {
#define I6_ROW(name, text) text,
    I6_TEMPORAL_KEYS(I6_ROW)
#undef I6_ROW
};

struct HeapState : Record {
  Field<String> keys[static_cast<size_t>(Key::Count)];  // Interned.
  Field<Value> zone_names;                              // A GrowingList.
};

I6_NOINLINE HeapState* create_heap_state(Heap& heap) {
  auto* state = Record::create<HeapState>(heap, Generation::Old);
  for (size_t index = 0; index < std::size(key_names); ++index)
    state->keys[index] = String::intern(heap, key_names[index]);
  root(heap, Root::Temporal) = state;
  return state;
}

I6_INLINE HeapState* heap_state(Heap& heap) {
  const Value state = root(heap, Root::Temporal);
  return I6_LIKELY(!state.is_zero()) ? state.as<HeapState>(heap) : create_heap_state(heap);
}

struct NumberedZone : NamedZone {
  NumberedZone(const std::string& its_name, ZonePointer rules, int16_t its_number)
      : NamedZone(its_name, std::move(rules)), number(its_number) {}

  int16_t number;
};

class Zones {
 public:
  explicit Zones(Isolate& isolate) : isolate_(isolate) {
    for (const Value name : GrowingList::values(isolate, heap_state(isolate)->zone_names))
      add_entry(name.as<String>(isolate)->to_utf8());
  }
  static Zones& of(Isolate& isolate) { return isolate.service<Zones>(Service::Temporal); }

  Completion<Zone> with_number(int16_t number) {
    Entry& entry = *entries_[number];
    if (I6_UNLIKELY(!entry.zone)) {
      const ZoneResult opened = ZoneDatabase::system().open(entry.name);
      if (opened.zone == nullptr) return throw_range_error(isolate_, "{}", opened.error);
      entry.zone.emplace(entry.name, opened.zone, number);
    }
    return Zone{&*entry.zone};
  }

  Completion<Zone> with_name(std::string_view given) {
    if (const auto known = numbers_.find(given); known != numbers_.end()) return with_number(known->second);
    const std::optional<std::string> name =
        given.size() <= IsoWriter::max_zone_name_length ? ZoneDatabase::system().find(given) : std::nullopt;
    if (!name) return throw_range_error(isolate_, "Unknown time zone: {}", Text(given).abridged());
    if (!numbers_.contains(*name)) {
      const String* in_heap = String::create(isolate_, Text(*name));
      HeapState* state = heap_state(isolate_);
      state->zone_names = GrowingList::append(isolate_, state->zone_names, in_heap);
      add_entry(*name);
    }
    return with_number(numbers_.at(*name));
  }

  // A local zone that has no name goes by its present offset.
  Completion<Zone> local() {
    if (local_name_.empty()) {
      const std::string& name = date::local_zone(isolate_).name();
      if (!name.empty()) local_name_ = ZoneDatabase::system().primary_name(name);
    }
    if (!local_name_.empty()) return with_name(local_name_);
    const int64_t offset = date::local_offset(isolate_, static_cast<int64_t>(date::current_time()));
    return Zone{.offset_minutes = static_cast<int32_t>(offset / date::ms_per_minute)};
  }

 private:
  struct Entry {
    std::string name;
    std::optional<NumberedZone> zone;  // Once it has been opened.
  };

  void add_entry(const std::string& name) {
    I6_CHECK(entries_.size() < INT16_MAX);
    const auto number = static_cast<int16_t>(entries_.size());
    entries_.push_back(std::make_unique<Entry>(Entry{name}));
    numbers_[entries_.back()->name] = number;
  }

  Isolate& isolate_;
  std::vector<std::unique_ptr<Entry>> entries_;  // By number.
  std::unordered_map<std::string_view, int16_t> numbers_;
  std::string local_name_;
};

}  // namespace

const char* name_of(Key key) { return key_names[static_cast<size_t>(key)]; }

Completion<Value> get_property(Isolate& isolate, JSObject* object, Key key) {
  return get(isolate, object,
             PropertyKey::from_name(heap_state(isolate)->keys[static_cast<size_t>(key)].value()));
}

Completion<Zone> open_zone(Isolate& isolate, const ZoneIdentifier& identifier) {
  if (identifier.name.empty()) return Zone{.offset_minutes = identifier.offset_minutes};
  return Zones::of(isolate).with_name(identifier.name);
}

Completion<Zone> system_zone(Isolate& isolate) { return Zones::of(isolate).local(); }

std::string_view zone_name_of(const JSZonedDateTime* object) {
  if (object->zone_number == JSZonedDateTime::no_named_zone) return {};
  Heap& heap = object->heap();
  const auto* name =
      GrowingList::values(heap, heap_state(heap)->zone_names)[object->zone_number].as<String>(heap);
  return {name->units<char>(), name->length()};
}

void set_contents(JSZonedDateTime* object, const ZonedDateTime& contents) {
  const auto* named = static_cast<const NumberedZone*>(contents.zone.named);
  object->instant = contents.instant;
  object->offset_seconds = static_cast<int32_t>(contents.zone.offset_at(contents.instant) / ns_per_second);
  object->zone_number = named != nullptr ? named->number : JSZonedDateTime::no_named_zone;
  object->calendar = contents.calendar;
}

Completion<ZonedDateTime> contents_of(Isolate& isolate, const JSZonedDateTime* object) {
  const Zone zone =
      object->zone_number == JSZonedDateTime::no_named_zone
          ? Zone{.offset_minutes = static_cast<int32_t>(object->offset_seconds / seconds_per_minute)}
          : TRY(Zones::of(isolate).with_number(object->zone_number));
  return ZonedDateTime{object->instant, zone, object->calendar};
}

}  // namespace i6::internal::temporal

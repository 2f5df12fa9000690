// From a constructor's arguments to settings, and from settings to a formatter, remembering each step.
#include <algorithm>
#include <deque>
#include <unordered_map>

#include "builtins/intl/service.h"

namespace i6::internal::intl {
namespace {

// Results of a pure function. When it is full it starts over.
class Memo {
 public:
  template <typename Compute>
  const std::string& get(const std::string& key, Compute&& compute) {
    constexpr size_t capacity = 256;
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    if (results_.size() == capacity) results_.clear();
    return results_[key] = compute();
  }

 private:
  std::unordered_map<std::string, std::string> results_;
};

class Cache {
 public:
  // The last call of a locale method that had no options, and at most one locale.
  struct Shortcut {
    Shortcut(Heap& heap, const ServiceSpec* service) : spec(service), locales(heap), settings(heap) {}

    const ServiceSpec* spec;
    Persistent locales;
    Persistent settings;
    uint32_t slot = 0;
  };

  explicit Cache(Isolate& isolate) : isolate_(isolate), keys_(isolate) {}

  // `slot` is a guess, and is corrected.
  I6_INLINE Completion<Formatter*> formatter(const ServiceSpec& spec, Value settings, uint32_t& slot) {
    if (I6_UNLIKELY(slot >= keys_.size() || keys_[slot] != settings))
      slot = TRY(find_or_open(spec, settings));
    entries_[slot].last_use = ++clock_;
    return entries_[slot].formatter.get();
  }

  Shortcut& shortcut(const ServiceSpec& spec) {
    for (Shortcut& known : shortcuts_) {
      if (known.spec == &spec) return known;
    }
    return shortcuts_.emplace_back(isolate_, &spec);
  }

  Memo canonical_tags;  // An invalid tag gives an empty one.
  Memo resolutions;

 private:
  static constexpr uint32_t capacity = 64;

  struct Entry {
    std::unique_ptr<Formatter> formatter;
    uint64_t last_use = 0;
  };

  Completion<uint32_t> find_or_open(const ServiceSpec& spec, Value settings) {
    if (const Value* key = std::ranges::find(keys_, settings); key != keys_.end())
      return static_cast<uint32_t>(key - keys_.begin());
    TRY(require_icu(isolate_));
    Status status;
    std::unique_ptr<Formatter> opened = spec.open(Settings(settings.as<String>(isolate_)), status);
    TRY(status.check(isolate_));
    // Unused entries look the oldest, and are taken in order.
    const auto slot =
        static_cast<uint32_t>(std::ranges::min_element(entries_, {}, &Entry::last_use) - entries_);
    if (slot == keys_.size()) keys_.push_back(settings);
    keys_[slot] = settings;
    entries_[slot].formatter = std::move(opened);
    return slot;
  }

  Isolate& isolate_;
  ValueList keys_;  // The settings of each entry. They are interned, so identity is equality.
  Entry entries_[capacity];
  uint64_t clock_ = 0;
  std::deque<Shortcut> shortcuts_;
};

Cache& cache_of(Isolate& isolate) { return isolate.service<Cache>(Service::Locale); }

bool are_same_locales(Heap& heap, Value first, Value second) {
  return first == second || (first.is<String>(heap) && second.is<String>(heap) &&
                             String::equals(first.as<String>(heap), second.as<String>(heap)));
}

}  // namespace

Completion<String*> to_canonical_tag(Isolate& isolate, Value text) {
  TRY(require_icu(isolate));
  const String* string = TRY(to_string(isolate, text));
  const std::string given = TRY(to_identifier(isolate, string));
  const std::string& canonical = cache_of(isolate).canonical_tags.get(given, [&] {
    std::optional<LanguageTag> tag = LanguageTag::parse(given);
    if (tag) tag->canonicalize();
    return tag ? tag->to_string() : std::string();
  });
  if (canonical.empty()) return throw_range_error(isolate, "Invalid language tag: {}", string);
  return String::intern(isolate, Text(canonical));
}

Completion<String*> resolve_settings(Isolate& isolate, const ServiceSpec& spec, Value locales,
                                     Value options) {
  TRY(require_icu(isolate));
  ValueList tags(isolate);
  TRY(canonicalize_locale_list(isolate, locales, tags));
  OptionReader reader(isolate, spec.name);
  Settings& settings = reader.settings;
  settings.set(Option::Service, static_cast<int>(spec.prototype));
  for (const Value tag : tags) {
    if (!is_available(tag.as<String>(isolate))) continue;
    settings.set(Option::Locale, ascii_of(tag.as<String>(isolate)));
    break;
  }
  TRY(reader.open(options, spec.primitive_options));
  TRY(spec.read_options(reader));
  const std::string& resolved = cache_of(isolate).resolutions.get(settings.text(), [&] {
    Settings copy = settings;
    resolve_locale(copy, spec.relevant_keywords);
    return copy.text();
  });
  return String::intern(isolate, Text(resolved));
}

Completion<Formatter*> find_formatter(Isolate& isolate, const ServiceSpec& spec, JSIntl* object) {
  uint32_t slot = object->slot->to_count();
  Formatter* formatter = TRY(cache_of(isolate).formatter(spec, object->settings.value(), slot));
  object->slot = Value::smi(slot);
  return formatter;
}

Completion<Formatter*> find_formatter(Isolate& isolate, const ServiceSpec& spec, Value locales,
                                      Value options) {
  Cache& cache = cache_of(isolate);
  Cache::Shortcut& last = cache.shortcut(spec);
  // With any other arguments, reading them can be observed and can give something new each time.
  if (!options.is_undefined() || !(locales.is_undefined() || locales.is<String>(isolate)))
    return cache.formatter(spec, TRY(resolve_settings(isolate, spec, locales, options)), last.slot);
  if (!are_same_locales(isolate, last.locales.get(), locales)) {
    last.settings.set(TRY(resolve_settings(isolate, spec, locales, options)));
    last.locales.set(locales);
  }
  return cache.formatter(spec, last.settings.get(), last.slot);
}

}  // namespace i6::internal::intl

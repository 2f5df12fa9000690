#include "builtins/intl/cache.h"

#include <algorithm>

namespace i6::internal::intl {
namespace {

bool are_same_locales(Heap& heap, Value first, Value second) {
  return first == second || (first.is<String>(heap) && second.is<String>(heap) &&
                             String::equals(first.as<String>(heap), second.as<String>(heap)));
}

}  // namespace

Completion<String*> to_canonical_tag(Isolate& isolate, Value text) {
  TRY(require_icu(isolate));
  const String* string = TRY(to_string(isolate, text));
  const std::string given = TRY(to_identifier(isolate, string));
  const std::string& canonical = Cache::of(isolate).canonical_tags.get(given, [&] {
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
  const std::string& resolved = Cache::of(isolate).resolutions.get(settings.text(), [&] {
    Settings copy = settings;
    resolve_locale(copy, spec.relevant_keywords);
    return copy.text();
  });
  return String::intern(isolate, Text(resolved));
}

Completion<uint32_t> Cache::find_or_open(const ServiceSpec& spec, Value settings) {
  if (const Value* key = std::ranges::find(keys_, settings); key != keys_.end())
    return static_cast<uint32_t>(key - keys_.begin());
  TRY(require_icu(isolate_));
  Status status;
  const Settings wanted(settings.as<String>(isolate_));
  std::unique_ptr<Formatter> opened = spec.open(wanted, status);
  TRY(status.check(isolate_));
  TRY(opened->attach(isolate_, wanted));
  // Unused entries look the oldest, and are taken in order.
  const auto slot =
      static_cast<uint32_t>(std::ranges::min_element(entries_, {}, &Entry::last_use) - entries_);
  if (slot == keys_.size()) {
    keys_.push_back(settings);
  } else {
    keys_[slot] = settings;
    // They might lead to the formatter that goes.
    last_shortcut_ = nullptr;
    shortcuts_.clear();
  }
  entries_[slot].formatter = std::move(opened);
  return slot;
}

Completion<Formatter*> Cache::find_formatter(const ServiceSpec& spec, Value locales, Value options) {
  const auto resolve = [&]() -> Completion<Formatter*> {
    return use(TRY(find_or_open(spec, TRY(resolve_settings(isolate_, spec, locales, options)))));
  };
  // With any other arguments, reading them can be observed and can give something new each time.
  if (!options.is_undefined() || !(locales.is_undefined() || locales.is<String>(isolate_))) return resolve();
  const auto find = [&] { return std::ranges::find(shortcuts_, &spec, &Shortcut::spec); };
  auto known = find();
  Formatter* found = known != shortcuts_.end() && are_same_locales(isolate_, known->locales.get(), locales)
                         ? known->formatter
                         : TRY(resolve());
  known = find();
  Shortcut& shortcut = known != shortcuts_.end() ? *known : shortcuts_.emplace_back(isolate_, &spec);
  shortcut.locales.set(locales);
  shortcut.formatter = found;
  last_shortcut_ = &shortcut;
  return found;
}

}  // namespace i6::internal::intl

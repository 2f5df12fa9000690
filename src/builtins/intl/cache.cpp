#include "builtins/intl/cache.h"

#include <algorithm>

namespace i6::internal::intl {
namespace {

constexpr size_t always_kept = 64;
constexpr size_t max_formatters = 4096;
// About what ICU takes for a formatter of dates, the largest kind.
constexpr ptrdiff_t bytes_per_formatter = 64 << 10;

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

bool Cache::may_grow_for(Value settings) {
  if (entries_.size() < always_kept) return true;
  const bool has_come_back = dropped_.erase(hash_of_name(isolate_, settings)) != 0;
  const size_t extra_bytes = (entries_.size() - always_kept + 1) * bytes_per_formatter;
  return has_come_back && entries_.size() < max_formatters && extra_bytes < isolate_.room() / 4;
}

// The last entry takes over the slot.
void Cache::drop(uint32_t slot) {
  if (dropped_.size() == 2 * max_formatters) dropped_.clear();
  dropped_.insert(hash_of_name(isolate_, keys_[slot]));
  for (Shortcut& shortcut : shortcuts_) {
    if (shortcut.formatter != entries_[slot].formatter.get()) continue;
    shortcut.formatter = nullptr;
    if (last_shortcut_ == &shortcut) last_shortcut_ = nullptr;
  }
  if (entries_.size() > always_kept) isolate_.count_scratch(-bytes_per_formatter);
  std::swap(keys_[slot], keys_.back());
  std::swap(entries_[slot], entries_.back());
  keys_.pop_back();
  entries_.pop_back();
}

void Cache::drop_extras_used_before(uint64_t time) {
  if (entries_.size() <= always_kept) return;
  std::vector<uint64_t> uses(entries_.size());
  std::ranges::transform(entries_, uses.begin(), &Entry::last_use);
  const auto oldest_kept = uses.end() - always_kept;
  std::ranges::nth_element(uses, oldest_kept);
  time = std::min(time, *oldest_kept);
  for (auto slot = static_cast<uint32_t>(entries_.size()); slot-- > 0;) {
    // The way through a shortcut does not count as a use.
    const bool has_shortcut = std::ranges::find(shortcuts_, entries_[slot].formatter.get(),
                                                &Shortcut::formatter) != shortcuts_.end();
    if (entries_[slot].last_use < time && !has_shortcut) drop(slot);
  }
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
  if (!may_grow_for(settings))
    drop(static_cast<uint32_t>(std::ranges::min_element(entries_, {}, &Entry::last_use) - entries_.begin()));
  keys_.push_back(settings);
  entries_.push_back({std::move(opened), ++clock_});
  if (entries_.size() > always_kept) isolate_.count_scratch(bytes_per_formatter);
  return static_cast<uint32_t>(entries_.size() - 1);
}

Completion<Formatter*> Cache::find_formatter(const ServiceSpec& spec, Value locales, Value options) {
  const auto resolve = [&]() -> Completion<Formatter*> {
    return use(TRY(find_or_open(spec, TRY(resolve_settings(isolate_, spec, locales, options)))));
  };
  // With any other arguments, reading them can be observed and can give something new each time.
  if (!options.is_undefined() || !(locales.is_undefined() || locales.is<String>(isolate_))) return resolve();
  const auto known = std::ranges::find(shortcuts_, &spec, &Shortcut::spec);
  Shortcut& shortcut = known != shortcuts_.end() ? *known : shortcuts_.emplace_back(isolate_, &spec);
  const bool is_current =
      shortcut.formatter != nullptr && are_same_locales(isolate_, shortcut.locales.get(), locales);
  Formatter* found = is_current ? shortcut.formatter : TRY(resolve());
  shortcut.locales.set(locales);
  shortcut.formatter = found;
  last_shortcut_ = &shortcut;
  return found;
}

}  // namespace i6::internal::intl

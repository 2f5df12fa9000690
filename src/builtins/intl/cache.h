// What an isolate remembers of the way from a constructor's arguments to a formatter. All of it can be
// dropped and worked out again.
//
// The formatters that were used last are always kept. When a program comes back for one that has been
// dropped, the cache grows instead of dropping another. Such *extra* formatters count toward the heap limit,
// and go once they are idle or memory is short.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "builtins/intl/service.h"

namespace i6::internal::intl {

// Results of a pure function. When it is full it starts over.
class Memo {
 public:
  template <typename Compute>
  const std::string& get(const std::string& key, Compute&& compute) {
    constexpr size_t capacity = 1024;
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    if (results_.size() == capacity) results_.clear();
    return results_[key] = compute();
  }

 private:
  std::unordered_map<std::string, std::string> results_;
};

class Cache {
 public:
  explicit Cache(Isolate& isolate) : isolate_(isolate), keys_(isolate) {}
  I6_INLINE static Cache& of(Isolate& isolate) { return isolate.service<Cache>(Service::Locale); }

  I6_INLINE Completion<Formatter*> formatter(const ServiceSpec& spec, JSIntl* object) {
    uint32_t slot = object->slot->to_count();
    if (I6_UNLIKELY(slot >= keys_.size() || keys_[slot] != object->settings.value())) {
      slot = TRY(find_or_open(spec, object->settings.value()));
      object->slot = Value::smi(slot);
    }
    return use(slot);
  }

  Completion<Formatter*> formatter(const ServiceSpec& spec, const Settings& settings) {
    return use(TRY(find_or_open(spec, String::intern(isolate_, Text(settings.text())))));
  }

  // The formatter of the object that the constructor would make from these arguments.
  I6_INLINE Completion<Formatter*> formatter(const ServiceSpec& spec, Value locales, Value options) {
    const Shortcut* last = last_shortcut_;
    if (I6_LIKELY(last != nullptr && last->spec == &spec && last->locales.get() == locales &&
                  options.is_undefined()))
      return last->formatter;
    return find_formatter(spec, locales, options);
  }

  // These may run in any allocation. They leave the formatters that a built-in can be working with.
  void drop_extra_formatters() { drop_extras_used_before(UINT64_MAX); }
  // Drops the extra ones that have not been used since it last ran.
  void drop_idle_formatters() { drop_extras_used_before(std::exchange(clock_at_collection_, clock_) + 1); }

  Memo canonical_tags;  // An invalid tag gives an empty one.
  Memo resolutions;

 private:
  struct Entry {
    std::unique_ptr<Formatter> formatter;
    uint64_t last_use = 0;
  };

  // A locale method's last call that had no options, and at most one locale.
  struct Shortcut {
    Shortcut(Heap& heap, const ServiceSpec* service) : spec(service), locales(heap) {}

    const ServiceSpec* spec;
    Persistent locales;
    Formatter* formatter = nullptr;  // Null once it has been dropped.
  };

  Formatter* use(uint32_t slot) {
    entries_[slot].last_use = ++clock_;
    return entries_[slot].formatter.get();
  }
  bool may_grow_for(Value settings);
  void drop(uint32_t slot);
  void drop_extras_used_before(uint64_t time);
  Completion<uint32_t> find_or_open(const ServiceSpec& spec, Value settings);
  Completion<Formatter*> find_formatter(const ServiceSpec& spec, Value locales, Value options);

  Isolate& isolate_;
  const Shortcut* last_shortcut_ = nullptr;
  uint64_t clock_ = 0;
  uint64_t clock_at_collection_ = 0;
  ValueList keys_;  // The settings of each entry. They are interned, so identity is equality.
  std::vector<Entry> entries_;
  std::unordered_set<uint32_t> dropped_;  // The hashes of the settings of formatters that have gone.
  std::deque<Shortcut> shortcuts_;
};

// `source` is an object, its settings, or a pair of locales and options.
template <typename T, typename... Source>
I6_INLINE Completion<T*> formatter_as(Isolate& isolate, const ServiceSpec& spec, Source... source) {
  return static_cast<T*>(TRY(Cache::of(isolate).formatter(spec, source...)));
}

}  // namespace i6::internal::intl

#include "api/rebinding.h"

#include <algorithm>

#include "runtime/errors/errors.h"

namespace i6::detail {
namespace {

using internal::Completion;
using internal::Dictionary;
using internal::GrowingList;

// Root::HostFunctions is a dictionary from each key to a GrowingList: how many functions have had that key,
// and then those of them that are alive.
Dictionary* saved_keys(internal::Isolate& isolate) {
  const internal::Value keys = root(isolate, internal::Root::HostFunctions);
  return keys.is_zero() ? nullptr : keys.as<Dictionary>(isolate);
}

// Valid until the next allocation.
struct SavedNamesakes {
  uint32_t count = 0;
  std::span<const internal::Value> alive;
};

SavedNamesakes saved_namesakes(internal::Isolate& isolate, internal::Value key) {
  const Dictionary::Entry entry = saved_keys(isolate)->find_name(key);
  if (entry == nullptr) return {};
  const std::span<const internal::Value> list = GrowingList::values(isolate, entry[Dictionary::value_word]);
  return {.count = list[0].to_count(), .alive = list.subspan(1)};
}

// Whether `holds` for any other saved function with the same key.
template <typename Predicate>
bool any_namesake(internal::Isolate& isolate, const HostLink* link, Predicate holds) {
  return std::ranges::any_of(saved_namesakes(isolate, link->key.value()).alive,
                             [&](internal::Value function) {
                               const HostLink* other = HostLink::of(isolate, function);
                               return other != link && holds(other);
                             });
}

bool is_same_path(const BindingPath* first, const BindingPath* second) {
  return compare_paths(first, second) == PathMatch::Same;
}

}  // namespace

Completion<Rebinding::Namesake> Rebinding::add(internal::Isolate& isolate, std::string key) {
  Namesake namesake{.key = TRY(internal::String::from_utf8(isolate, key))->intern()};
  namesake.ordinal = counts_[std::move(key)]++;
  if (!is_restored_) return namesake;
  const SavedNamesakes saved = saved_namesakes(isolate, namesake.key);
  namesake.saved_count = saved.count;
  for (const internal::Value function : saved.alive) {
    if (HostLink::of(isolate, function)->ordinal->to_count() == namesake.ordinal)
      namesake.saved = function.as<internal::JSFunction>(isolate);
  }
  return namesake;
}

void Rebinding::note_store(internal::Isolate& isolate, internal::JSObject* holder, internal::PropertyKey key,
                           internal::Value value) {
  HostLink* link = HostLink::of(isolate, value);
  if (link == nullptr) {
    if (searches_due_ != 0 && holder == isolate.realm()->global_object)
      note_global(isolate, describe(isolate, key.to_compact(isolate)), value);
    return;
  }
  if (link->key == nullptr || link->is_global->is_true() || link->path != nullptr) return;
  BindingPath* path = BindingPath::create(isolate, holder, key);
  link->path = path;
  if (path->holder_name != nullptr) return;
  ++searches_due_;
  has_searched_all_globals_ = false;
}

void Rebinding::note_global(internal::Isolate& isolate, std::string_view name, internal::Value value) {
  if (searches_due_ == 0) return;
  --searches_due_;
  name_holders_in(isolate, value, std::string(name));
}

PathMatch Rebinding::match_saved_path(internal::Isolate& isolate, const HostLink* link) {
  if (link->is_global->is_true()) return PathMatch::Same;
  const PathMatch match = compare_paths(link->saved_path, link->path);
  const bool lacks_only_a_name = match == PathMatch::Unknown && link->path != nullptr &&
                                 link->saved_path != nullptr && link->saved_path->holder_name != nullptr;
  if (!lacks_only_a_name || has_searched_all_globals_) return match;
  name_holders_in_globals(isolate, link->path);
  has_searched_all_globals_ = link->path->holder_name == nullptr;
  return compare_paths(link->saved_path, link->path);
}

Completion<void> Rebinding::confirm(internal::Isolate& isolate, const HostLink* link) {
  I6_ASSERT(is_restored_ && link->key != nullptr);
  const PathMatch match = match_saved_path(isolate, link);
  const uint32_t count = counts_[link->key->to_utf8()];
  const uint32_t saved_count = saved_namesakes(isolate, link->key.value()).count;

  // A twin was at the same path, so only the order tells them apart.
  const auto is_twin = [&](const HostLink* other) {
    return link->is_global->is_true() || is_same_path(link->saved_path, other->saved_path);
  };
  const auto has_changed_places = [&](const HostLink* other) {
    const bool has_candidate = other->ordinal->to_count() < count;
    return is_same_path(link->path, other->saved_path) ||
           (has_candidate && is_same_path(link->saved_path, other->path));
  };
  if (match == PathMatch::Same && (count >= saved_count || !any_namesake(isolate, link, is_twin))) return {};
  if (match != PathMatch::Different && count != saved_count) {
    return throw_type_error(isolate,
                            "The host function {} is ambiguous: the host bound {} of that name before the "
                            "snapshot, and {} since",
                            name_in_messages(link), saved_count, count);
  }
  if (match == PathMatch::Unknown && !any_namesake(isolate, link, has_changed_places)) return {};
  return throw_type_error(
      isolate,
      "The host function {} was bound to {} before the snapshot, and to {} since: bind all "
      "of that name again, in the same order",
      name_in_messages(link), BindingPath::describe(isolate, link->saved_path),
      BindingPath::describe(isolate, link->path));
}

void Rebinding::save(internal::Isolate& isolate, const std::function<bool(const HostLink*)>& is_bound) {
  name_holders_in_globals(isolate);
  internal::ValueList functions(isolate);
  isolate.for_each_cell([&](const internal::Cell* cell) {
    const HostLink* link = HostLink::of(isolate, cell);
    if (link != nullptr && link->key != nullptr) functions.push_back(cell);
  });

  Dictionary* keys = saved_keys(isolate) != nullptr ? saved_keys(isolate) : Dictionary::create(isolate);
  for (const auto& [text, count] : counts_) {
    const internal::Value key = internal::String::from_utf8(isolate, text).value()->intern();
    if (keys->find_name(key) == nullptr) keys = keys->add(key, GrowingList::append(isolate, {}, {}), {});
    auto& saved_count = keys->find_name(key)[Dictionary::value_word]->as<GrowingList>(isolate)->at(0);
    saved_count = internal::Value::smi(std::max(count, saved_count->to_count()));
  }
  for (const internal::Value& function : functions) {
    HostLink* link = HostLink::of(isolate, function);
    // A candidate that is not confirmed says nothing about what the function is.
    if (is_bound(link) && link->path != nullptr) link->saved_path = link->path.get();
    const internal::Value list = keys->find_name(link->key.value())[Dictionary::value_word];
    if (std::ranges::count(GrowingList::values(isolate, list), function) != 0) continue;
    const internal::Value longer = GrowingList::append(isolate, list, function);
    keys->find_name(link->key.value())[Dictionary::value_word] = longer;
  }
  root(isolate, internal::Root::HostFunctions) = keys;
}

std::string name_in_messages(const HostLink* link) {
  std::string key = link->key->to_utf8();
  const size_t lazy_length = link->lazy_name_length->to_count();
  const size_t start = lazy_length == 0 ? 0 : lazy_length + 1;
  if (key[start] == not_global_mark) key.erase(start, 1);
  return key;
}

}  // namespace i6::detail

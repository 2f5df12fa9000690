// What the engine reports about classes, caches and compiled code.
#include <algorithm>

#include "inspect/profile/profiler.h"

namespace i6::internal::profile {
namespace {

constexpr size_t max_maps_per_cache = 12;
constexpr size_t max_steps_per_cache = 12;

// Roughly, since it must not take long.
uint32_t size_of_elements(const JSObject* object) {
  if (const Dictionary* table = object->element_dictionary()) return table->size();
  const bool is_dense_array = object->type() == Type::Array && is_fast_or_frozen(object->elements_kind());
  return is_dense_array ? static_cast<const JSArray*>(object)->fast_length() : object->elements->length();
}

// Whether most of the first few elements are numbers that would need no box in an array of doubles.
bool has_boxed_doubles(const Heap& heap, Value receiver) {
  constexpr uint32_t inspected = 16;
  const auto* array = receiver.try_as<JSArray>(heap);
  if (array == nullptr || !is_fast(array->elements_kind()) || array->elements_kind() < ElementsKind::Packed)
    return false;
  const auto first = array->tagged_elements()->values().first(std::min(array->fast_length(), inspected));
  const auto boxes =
      std::ranges::count_if(first, [&](Value element) { return element.is<HeapNumber>(heap); });
  return static_cast<size_t>(boxes) * 2 > first.size();
}

}  // namespace

void Profiler::class_created(const Map* map) {
  const Place place = can_keep_more() ? keep(visible_place()) : Place();
  recording_->class_origins[map] = place;
}

void Profiler::object_normalized(const JSObject* object, const Map* target, const char* reason) {
  if (object->type() == Type::Object)
    note_conversion({.source = object->map(), .target = target, .reason = reason});
}

// A new array finds its kind with its first element, and a prototype's elements are always a dictionary.
void Profiler::elements_changed(const JSObject* object, ElementsKind kind) {
  const uint32_t size = size_of_elements(object);
  const bool is_instance = object->prototype() != nullptr && object->prototype()->type() == Type::Array;
  if (size != 0 || (is_instance && kind == ElementsKind::Dictionary))
    note_conversion({.source = object->map(), .kind = kind, .size = size});
}

void Profiler::note_conversion(const Conversion& conversion) {
  if (!can_keep_more()) return;
  keep(conversion.source);
  keep(conversion.target);
  unplaced_.conversions.push_back(conversion);
  place_soon();
}

void Profiler::count_conversion(Conversion conversion, Place place) {
  if (place.function == nullptr) return;
  std::vector<Conversion>& all = recording_->conversions;
  std::vector<uint32_t>& here = conversions_at_[place];
  for (const uint32_t index : here) {
    Conversion& known = all[index];
    if (known.target == conversion.target && known.kind == conversion.kind &&
        known.source->elements_kind == conversion.source->elements_kind) {
      ++known.count;
      known.size = std::max(known.size, conversion.size);
      return;
    }
  }
  if (here.size() == max_maps_per_cache) return;
  here.push_back(static_cast<uint32_t>(all.size()));
  conversion.place = place;
  conversion.count = 1;
  all.push_back(conversion);
}

CacheHistory* Profiler::note_cache_state(CacheState state) {
  const auto* frame = static_cast<Frame*>(isolate_.top_frame);
  if (frame == nullptr || !can_keep_more()) return nullptr;
  const Place running{frame->function.as<JSCallable>(isolate_)->shared};
  if (!running.is_visible()) return nullptr;
  const Place place = visible_place();
  CacheHistory& history = recording_->caches[place];
  if (history.steps.empty()) keep(place);
  if (history.steps.empty() || history.steps.back().state != state) {
    if (history.steps.size() == max_steps_per_cache) history.steps.pop_back();
    history.steps.push_back({now(), state});
  }
  return &history;
}

void Profiler::cache_updated(Value receiver, CacheState state) {
  CacheHistory* history = note_cache_state(state);
  if (history == nullptr) return;
  Map* map = cache_map_of(isolate_, receiver).as<Map>(isolate_);
  std::vector<Map*>& maps = history->maps;
  if (maps.size() < max_maps_per_cache && std::ranges::find(maps, map) == maps.end())
    maps.push_back(keep(map));
  const auto* object = receiver.try_as<JSObject>(isolate_);
  if (has_boxed_doubles(isolate_, receiver)) history->boxed_doubles = size_of_elements(object);
  if (object != nullptr && !object->is_watched() && object->element_dictionary() != nullptr)
    history->sparse_elements = size_of_elements(object);
}

void Profiler::call_updated(CacheState state) { note_cache_state(state); }

void Profiler::code_installed(const Code* code) {
  if (recording_->compilations.size() == max_events) return;
  const CodeTier tier = code->kind == Code::Kind::Optimized ? CodeTier::Optimized : CodeTier::Baseline;
  recording_->compilations.push_back({now(), keep(code->function.get()), tier});
}

void Profiler::inlining_decided(const SharedFunction* caller, uint32_t offset, const SharedFunction* callee,
                                const char* refusal) {
  if (refusal != nullptr && can_keep_more())
    recording_->refusals[keep(Place{caller, offset})] = {keep(callee), refusal};
}

// Code that was invalidated has been noted already, with the place that did it.
void Profiler::deoptimized(const Code* code, const SharedFunction* function, uint32_t offset,
                           DeoptReason reason) {
  if (reason == DeoptReason::Invalidated) return;
  const Place place = Place{function}.is_visible() ? Place{function, offset} : Place{code->function};
  std::vector<Deoptimization>& events = recording_->deoptimizations;
  if (lesson_of(reason) == Lesson::None && !events.empty() && events.back().reason == reason &&
      events.back().place == place && events.back().function == code->function) {
    ++events.back().count;
  } else if (events.size() < max_events) {
    events.push_back({now(), keep(code->function.get()), keep(place), reason});
  }
}

void Profiler::note_invalidation(const Code* code) {
  const bool is_installed = code->start != 0;
  if (!is_installed || recording_->deoptimizations.size() == max_events) return;
  recording_->deoptimizations.push_back(
      {now(), keep(code->function.get()), keep(visible_place()), DeoptReason::Invalidated});
}

}  // namespace i6::internal::profile

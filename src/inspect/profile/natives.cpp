// The sample points around native functions, and what the slow ones among them are given to work on.
#include <algorithm>
#include <utility>

#include "builtins/regexp/regexp_object.h"
#include "inspect/profile/profiler.h"

namespace i6::internal::profile {
namespace {

// The time of a call grows with the length of an array, or with that of a string that a pattern runs over.
enum class Input : uint8_t { Unknown, None, Array, Subject };

constexpr uint32_t min_counted_length = 32;

Input classify(const SharedFunction* function) {
  static constexpr std::string_view array_methods[] = {
      "concat",      "find",  "findIndex", "findLast", "findLastIndex", "includes", "indexOf",
      "lastIndexOf", "shift", "slice",     "some",     "sort",          "splice",   "unshift"};
  static constexpr std::string_view pattern_methods[] = {"exec",   "match", "replace", "replaceAll",
                                                         "search", "split", "test"};
  const auto* name = function->name->try_as<String>(function->heap());
  const std::string text = name != nullptr ? name->to_utf8() : "";
  if (std::ranges::binary_search(array_methods, text)) return Input::Array;
  return std::ranges::binary_search(pattern_methods, text) ? Input::Subject : Input::None;
}

// A function has no name yet when it is wrapped. Like the displaced function, this is in a field for source.
I6_INLINE Input input_of(SharedFunction* function) {
  if (I6_UNLIKELY(function->source_end == 0))
    function->source_end = static_cast<uint32_t>(classify(function));
  return static_cast<Input>(function->source_end);
}

}  // namespace

void Profiler::native_created(SharedFunction* function) {
  if (displaced_native(function) == 0)
    displaced_native(function) = std::exchange(function->native, to_anchored(call_between_sample_points));
}

void Profiler::unwrap_natives() {
  isolate_.for_each_cell([&](Cell* cell) {
    auto* function = Value(cell).try_as<SharedFunction>(isolate_);
    if (function == nullptr || !function->is(SharedFunction::IsNative)) return;
    function->native = real_native(function);
    displaced_native(function) = function->source_end = 0;
  });
}

// There may be no profiler: the function can stop it, and a snapshot can have been taken under one.
Completion<Value> Profiler::call_between_sample_points(Isolate& isolate, const Arguments& arguments) {
  SharedFunction* function = arguments.function.as<JSCallable>(isolate)->shared.operator->();
  if (auto* profiler = static_cast<Profiler*>(isolate.observer)) {
    if (I6_UNLIKELY(isolate.poll.is_due())) profiler->serve_sample_point(Work::Running, arguments.previous());
    if (input_of(function) != Input::None) profiler->note_builtin_use(arguments, function);
  }
  const auto real = from_anchored<NativeFunction>(static_cast<int32_t>(displaced_native(function)));
  const Completion<Value> result = real(isolate, arguments);
  if (I6_UNLIKELY(isolate.poll.is_due())) internal::offer_sample(isolate);
  return result;
}

void Profiler::note_builtin_use(const Arguments& arguments, SharedFunction* function) {
  const auto find = [&]<typename T>(const T* /*type*/) -> const T* {
    const T* receiver = arguments.receiver().try_as<T>(isolate_);
    return receiver != nullptr ? receiver : arguments[0].try_as<T>(isolate_);
  };
  const JSRegExp* regexp = nullptr;
  uint32_t length = 0;
  if (input_of(function) == Input::Array) {
    const auto* array = arguments.receiver().try_as<JSArray>(isolate_);
    length = array != nullptr ? array->length() : 0;
    if (length < min_counted_length) return;
  } else {
    regexp = find(regexp);
    const String* subject = find(static_cast<const String*>(nullptr));
    if (regexp == nullptr || subject == nullptr) return;
    length = subject->length();
  }
  const Place place = visible_place(arguments.previous());
  BuiltinUse& use = recording_->builtin_uses[place];
  if (use.calls++ == 0) keep(place);
  if (regexp != nullptr && use.pattern.empty()) use.pattern = regexp->pattern->source->to_utf8();
  use.items += length;
}

}  // namespace i6::internal::profile

#include "inspect/value_errors.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/errors/stack_trace.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

constexpr std::string_view first_frame = "\n    at";
constexpr size_t frame_indentation = 4;
// The search for repetition is quadratic, so longer stacks are left as they are.
constexpr ptrdiff_t max_searched_frames = 1000;

using Frames = std::vector<std::string>;

// Empty if there are too many.
Frames split_frames(std::string_view lines) {
  Frames frames;
  if (std::ranges::count(lines, '\n') > max_searched_frames) return frames;
  while (!lines.empty()) {
    I6_ASSERT(lines.front() == '\n');
    const size_t end = std::min(lines.find('\n', 1), lines.size());
    frames.emplace_back(lines.substr(1, end - 1));
    lines.remove_prefix(end);
  }
  return frames;
}

Completion<std::string> try_get_text(Isolate& isolate, JSObject* object, PropertyKey key) {
  const auto* string = TRY(try_get(isolate, object, key)).try_as<String>(isolate);
  return string == nullptr ? "" : string->to_utf8();
}

// The stack if there is one, and otherwise the name and the message. Nothing if those cannot be had either.
Completion<std::optional<std::string>> stack_text(ValueFormatter& formatter, JSObject* error) {
  Isolate& isolate = formatter.isolate;
  const Value stack = TRY(try_get(isolate, error, names::stack));
  const bool has_stack = !stack.is_hole() && to_boolean(isolate, stack);
  if (has_stack && stack.is<String>(isolate)) return std::optional(stack.as<String>(isolate)->to_utf8());

  const Completion<String*> header = error_to_string(isolate, error);
  if (header.threw()) {
    TRY(isolate.catch_exception());
    return std::optional<std::string>();
  }
  std::string text = header.value()->to_utf8();
  if (has_stack) {
    // Some libraries put a list of frames there. Each level uses up depth, since it could hold the error.
    FormatOptions inner = formatter.options;
    inner.depth = std::min(formatter.remaining_depth(), FormatOptions().depth) - 1;
    inner.break_length = 0;
    std::string lines = "\n";
    if (formatter.remaining_depth() >= 0) TRY(format_value(isolate, stack, inner, lines));
    append_indented(text, lines, frame_indentation);
  }
  return std::optional(text);
}

// A class that goes by another name shows its own, in place of that name or before it.
void name_the_class(std::string& stack, std::string own_name, ClassName name) {
  const std::string first_word = stack.substr(0, stack.find_first_of(":\n"));
  if (!name.constructor) {
    own_name = first_word;
    name.original = first_word;
  }
  if (own_name != first_word || !own_name.ends_with("Error")) return;
  const std::string shown = name.text();
  const bool says_it_all = shown.find(own_name) != std::string::npos;
  stack.replace(0, own_name.size(), says_it_all ? shown : fmt::format("{} [{}]", shown, own_name));
}

// Of the first run of frames that the cause has too, only the ends stay.
void drop_frames_of_cause(const ValueFormatter& formatter, Frames& frames, const Frames& of_cause) {
  constexpr ptrdiff_t min_run_length = 4;
  for (auto start = frames.begin(); start != frames.end(); ++start) {
    const auto end =
        std::mismatch(start, frames.end(), std::ranges::find(of_cause, *start), of_cause.end()).first;
    if (end - start < min_run_length) continue;
    start[1] = formatter.tone(fmt::format("    ... {} lines matching cause stack trace ...", end - start - 2),
                              Tone::Undefined);
    frames.erase(start + 2, end - 1);
    return;
  }
}

struct Repetition {
  ptrdiff_t period = 0;
  ptrdiff_t times = 0;  // After the first.

  ptrdiff_t length() const { return period * times; }
};

Repetition longest_repetition(Frames::const_iterator start, Frames::const_iterator end) {
  Repetition longest;
  for (auto again = std::find(start + 1, end, *start); again != end;
       again = std::find(again + 1, end, *start)) {
    const ptrdiff_t period = again - start;
    if (end - again <= longest.length()) break;
    const Repetition found{period, (std::mismatch(again, end, start).first - again) / period};
    if (found.length() > longest.length()) longest = found;
  }
  return longest;
}

Completion<void> collapse_recursion(const ValueFormatter& formatter, Frames& frames) {
  constexpr size_t max_uncollapsed_frames = 10;
  constexpr ptrdiff_t min_collapsed_length = 3;
  if (frames.size() <= max_uncollapsed_frames) return {};
  for (auto start = frames.begin(); start != frames.end(); ++start) {
    TRY(check_stop(formatter.isolate));
    const Repetition found = longest_repetition(start, frames.end());
    if (found.length() < min_collapsed_length) continue;
    const std::string which =
        found.times == 1 ? "lines ..." : fmt::format("{} lines {} times...", found.period, found.times);
    start += found.period;
    *start = formatter.tone(
        fmt::format("    ... collapsed {} duplicate lines matching above {}", found.length(), which),
        Tone::Undefined);
    start = frames.erase(start + 1, start + found.length()) - 1;
  }
  return {};
}

void underline_packages(std::string& frame) {
  constexpr std::string_view folder = "/node_modules/";
  std::string marked;
  std::string_view rest = frame;
  for (size_t start = rest.find(folder); start != std::string_view::npos; start = rest.find(folder)) {
    marked += rest.substr(0, start + folder.size());
    rest.remove_prefix(start + folder.size());
    const size_t after_scope = rest.starts_with('@') ? rest.find('/') + 1 : 0;
    const std::string_view package = rest.substr(0, rest.find('/', after_scope));
    marked += colored(package, Tone::Module);
    rest.remove_prefix(package.size());
  }
  frame = marked.append(rest);
}

Completion<Frames> frames_of_cause(Isolate& isolate, JSObject* error) {
  auto* cause = TRY(try_get(isolate, error, names::cause)).try_as<JSObject>(isolate);
  if (cause == nullptr || cause->type() != Type::Error) return Frames();
  const std::string stack = TRY(try_get_text(isolate, cause, names::stack));
  return split_frames(std::string_view(stack).substr(std::min(stack.find(first_frame), stack.size())));
}

// `start` is where the frames begin.
Completion<void> tidy_frames(ValueFormatter& formatter, JSObject* error, std::string& stack, size_t start) {
  Frames frames = split_frames(std::string_view(stack).substr(start));
  if (frames.empty()) return {};
  drop_frames_of_cause(formatter, frames, TRY(frames_of_cause(formatter.isolate, error)));
  TRY(collapse_recursion(formatter, frames));
  stack.resize(start);
  for (std::string& frame : frames) {
    if (formatter.options.colors) underline_packages(frame);
    stack.append("\n").append(frame);
  }
  return {};
}

}  // namespace

Completion<std::string> describe_error(ValueFormatter& formatter, JSObject* error, const ClassName& name) {
  Isolate& isolate = formatter.isolate;
  std::optional<std::string> stack = TRY(stack_text(formatter, error));
  if (!stack) return std::string("[object Error]");
  name_the_class(*stack, TRY(try_get_text(isolate, error, names::name)), name);

  // The message can itself look like frames.
  const std::string message = TRY(try_get_text(isolate, error, names::message));
  const size_t message_start = find_text(*stack, message);
  const size_t start =
      stack->find(first_frame, message_start == std::string::npos ? 0 : message_start + message.size());
  if (start == std::string::npos) {
    stack = "[" + *stack + "]";
  } else {
    TRY(tidy_frames(formatter, error, *stack, start));
  }
  std::string text;
  append_indented(text, *stack, formatter.indentation());
  return text;
}

}  // namespace i6::internal

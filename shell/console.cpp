// `console`, which formats as Node's does.
#include <fmt/core.h>

#include "host.h"
#include "io.h"

namespace i6::shell {
namespace {

// What the directives that take an argument are spelled with.
constexpr std::string_view directives = "sdifjoOc";

// Applies a function that a global holds, or that a global's property does.
Result<Value> apply_global(Isolate& js, std::initializer_list<std::string_view> path, const Value& argument) {
  Value function = js.global();
  for (const std::string_view name : path) function = I6_TRY(function.get(name));
  return function.call({&argument, 1});
}

Result<std::string> apply_directive(Isolate& js, char directive, const Value& value, bool colors) {
  const bool is_bigint = value.kind() == Value::Kind::BigInt;
  const bool has_no_number = value.kind() == Value::Kind::Symbol;
  switch (directive) {
    case 's':
      return value.is_string() || value.is_function() ? value.to_string() : value.inspect({.depth = 0});
    case 'd':
      return is_bigint ? value.inspect() : has_no_number ? "NaN" : Value(I6_TRY(value.to_number())).inspect();
    case 'i':
      return is_bigint       ? value.inspect()
             : has_no_number ? "NaN"
                             : I6_TRY(apply_global(js, {"parseInt"}, value)).inspect();
    case 'f': return has_no_number ? "NaN" : I6_TRY(apply_global(js, {"parseFloat"}, value)).inspect();
    case 'j': return I6_TRY(apply_global(js, {"JSON", "stringify"}, value)).to_string();
    case 'o': return value.inspect({.depth = 4, .colors = colors});
    case 'O': return value.inspect({.colors = colors});
    default: return "";  // %c takes a style, which a terminal has no use for.
  }
}

// Fills the directives of `format`, and drops the values that they took.
Result<std::string> substitute(Isolate& js, std::string_view format, std::span<const Value>& values,
                               bool colors) {
  std::string text;
  for (size_t i = 0; i < format.size(); ++i) {
    const char directive = format[i] == '%' && i + 1 < format.size() ? format[i + 1] : '\0';
    if (directives.find(directive) != std::string_view::npos && !values.empty()) {
      text += I6_TRY(apply_directive(js, directive, values.front(), colors));
      values = values.subspan(1);
      ++i;
    } else {
      text += format[i];
      if (directive == '%') ++i;
    }
  }
  return text;
}

Result<std::string> format_values(Isolate& js, std::span<const Value> values, bool colors) {
  std::string text;
  const char* separator = "";
  if (values.size() > 1 && values.front().is_string()) {
    const std::string format = I6_TRY(values.front().to_string());
    values = values.subspan(1);
    text = I6_TRY(substitute(js, format, values, colors));
    separator = " ";
  }
  for (const Value& value : values) {
    text += std::exchange(separator, " ");
    text += value.is_string() ? I6_TRY(value.to_string()) : value.inspect({.colors = colors});
  }
  return text;
}

class Console {
 public:
  explicit Console(Isolate& js) : js_(js) {}

  Result<void> log(const Call& call) { return print(stdout, call.arguments); }
  Result<void> error(const Call& call) { return print(stderr, call.arguments); }

  Result<void> check(const Call& call) {
    if (call[0].to_boolean()) return {};
    if (call.arguments.size() < 2) return print_line(stderr, "Assertion failed");
    return print_line(stderr,
                      "Assertion failed: " + I6_TRY(format_values(js_, call.arguments.subspan(1), false)));
  }

  Result<void> group(const Call& call) {
    if (!call.arguments.empty()) I6_TRY(log(call));
    indentation_ += group_indentation;
    return {};
  }
  Result<void> group_end(const Call& /*call*/) {
    indentation_ -= std::min(indentation_, group_indentation);
    return {};
  }

  Result<void> count(const Call& call) {
    const std::string label = I6_TRY(label_of(call));
    return print_line(stdout, fmt::format("{}: {}", label, ++counts_[label]));
  }
  Result<void> count_reset(const Call& call) {
    counts_.erase(I6_TRY(label_of(call)));
    return {};
  }

  Result<void> time(const Call& call) {
    start_times_.emplace(I6_TRY(label_of(call)), elapsed_milliseconds());
    return {};
  }
  Result<void> time_end(const Call& call) {
    const std::string label = I6_TRY(label_of(call));
    const auto entry = start_times_.extract(label);
    if (entry.empty())
      return print_line(stderr, fmt::format("No such label '{}' for console.timeEnd()", label));
    return print_line(stdout, fmt::format("{}: {:.3f}ms", label, elapsed_milliseconds() - entry.mapped()));
  }

 private:
  static constexpr size_t group_indentation = 2;

  static Result<std::string> label_of(const Call& call) {
    return call[0].is_undefined() ? "default" : call[0].to_string();
  }

  Result<void> print(FILE* stream, std::span<const Value> values) {
    return print_line(stream,
                      I6_TRY(format_values(js_, values, stream == stdout ? stdout_colors_ : stderr_colors_)));
  }

  Result<void> print_line(FILE* stream, std::string_view text) const {
    std::string indented(indentation_, ' ');
    for (const char byte : text) {
      indented += byte;
      if (byte == '\n') indented.append(indentation_, ' ');
    }
    write_text(stream, indented += '\n');
    return {};
  }

  Isolate& js_;
  bool stdout_colors_ = wants_colors(stdout);
  bool stderr_colors_ = wants_colors(stderr);
  size_t indentation_ = 0;
  std::map<std::string, uint64_t> counts_;
  std::map<std::string, double> start_times_;
};

struct Method {
  std::string_view name;
  Result<void> (Console::*function)(const Call&);
};

constexpr Method methods[] = {
    {"log", &Console::log},
    {"info", &Console::log},
    {"debug", &Console::log},
    {"warn", &Console::error},
    {"error", &Console::error},
    {"assert", &Console::check},
    {"group", &Console::group},
    {"groupCollapsed", &Console::group},
    {"groupEnd", &Console::group_end},
    {"count", &Console::count},
    {"countReset", &Console::count_reset},
    {"time", &Console::time},
    {"timeEnd", &Console::time_end},
};

}  // namespace

Result<Value> make_console(Isolate& js) {
  const auto console = std::make_shared<Console>(js);
  Value object = I6_TRY(js.make_object());
  for (const Method& method : methods) {
    I6_TRY(object.set(method.name, [console, function = method.function](const Call& call) {
      return (*console.*function)(call);
    }));
  }
  return object;
}

}  // namespace i6::shell

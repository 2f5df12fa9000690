// The `console` object. Its methods are those of scripts/console.js. But most programs only ever log, and
// compiling that script would add a third to their start, so plain logging is done here until it is needed.
#include "console.h"

#include "host.h"

namespace i6::host {
namespace {

constexpr std::string_view script = "./console.js";

struct Method {
  std::string_view name;
  std::optional<Stream> logs_to = {};
};

constexpr Method methods[] = {
    {"log", Stream::Output},
    {"info", Stream::Output},
    {"debug", Stream::Output},
    {"dirxml", Stream::Output},
    {"warn", Stream::Errors},
    {"error", Stream::Errors},
    {"assert"},
    {"trace"},
    {"dir"},
    {"table"},
    {"clear"},
    {"group"},
    {"groupCollapsed"},
    {"groupEnd"},
    {"count"},
    {"countReset"},
    {"time"},
    {"timeLog"},
    {"timeEnd"},
};

// Whether there is no directive to fill, and no group to indent for.
Result<bool> is_plain(const Call& call) {
  if (!I6_TRY(find_script(call.isolate, script)).is_undefined()) return false;
  if (call.arguments.size() < 2 || !call[0].is_string()) return true;
  return I6_TRY(call[0].to_string()).find('%') == std::string::npos;
}

}  // namespace

bool Terminal::has_colors(Stream stream) const { return !options.write && stream_has_colors(stream); }

void Terminal::write(Stream stream, std::string_view text) const {
  options.write ? options.write(stream, text) : write_to_stream(stream, text);
}

Result<std::string> join_values(Isolate& js, std::span<const Value> values, bool colors) {
  Value options;
  if (colors) {
    options = I6_TRY(js.make_object());
    I6_TRY(options.set("colors", true));
  }
  std::string text;
  const char* separator = "";
  for (const Value& value : values) {
    text += std::exchange(separator, " ");
    const std::string part = I6_TRY(value.is_string() ? value.to_string() : js.inspect(value, options));
    // The line is copied as it grows, and again on its way out.
    constexpr size_t trivial_size = 1 << 20;
    if (const size_t size = text.size() + part.size();
        size > trivial_size && size > js.heap_statistics().limit / 4)
      return Error("The text is too long to log", Error::Type::RangeError);
    text += part;
  }
  return text;
}

Result<Value> make_console(Isolate& js, const std::shared_ptr<const Terminal>& terminal) {
  const bool colors[] = {terminal->has_colors(Stream::Output), terminal->has_colors(Stream::Errors)};
  Value console = I6_TRY(js.make_object());
  for (const Method& method : methods) {
    const bool has_colors = colors[method.logs_to == Stream::Errors ? 1 : 0];
    I6_TRY(console.set(method.name, [terminal, &method, has_colors](const Call& call) -> Result<Value> {
      if (!method.logs_to || !I6_TRY(is_plain(call)))
        return I6_TRY(I6_TRY(require_script(call.isolate, script)).get(method.name)).apply(call.arguments);
      terminal->write(*method.logs_to, I6_TRY(join_values(call.isolate, call.arguments, has_colors)) + '\n');
      return Value();
    }));
  }
  return console;
}

}  // namespace i6::host

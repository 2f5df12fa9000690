// The table of the web's globals, and the C++ behind them (scripts/web_functions.d.ts).
#include <fmt/core.h>
#include <i6/message.h>
#include <i6/web.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "console.h"
#include "host.h"

namespace i6 {
namespace {

struct Global {
  std::string_view name;
  std::string_view script;  // Exports it under that name.
};

constexpr Global globals[] = {
    {"performance", "./performance.js"},
    {"setTimeout", "./timers.js"},
    {"setInterval", "./timers.js"},
    {"clearTimeout", "./timers.js"},
    {"clearInterval", "./timers.js"},
    {"queueMicrotask", "./timers.js"},
    {"TextEncoder", "./encoding.js"},
    {"TextDecoder", "./encoding.js"},
    {"atob", "./base64.js"},
    {"btoa", "./base64.js"},
    {"URL", "./url.js"},
    {"URLSearchParams", "./url_search_params.js"},
    {"DOMException", "./dom_exception.js"},
    {"Event", "./events.js"},
    {"CustomEvent", "./events.js"},
    {"EventTarget", "./events.js"},
    {"AbortController", "./abort.js"},
    {"AbortSignal", "./abort.js"},
    {"structuredClone", "./messaging.js"},
    {"MessageChannel", "./messaging.js"},
    {"MessagePort", "./messaging.js"},
    {"MessageEvent", "./messaging.js"},
    {"crypto", "./crypto.js"},
};

FILE* file_of(Stream stream) { return stream == Stream::Output ? stdout : stderr; }

Result<Value> time_origin(const Call& /*call*/) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count() - elapsed_milliseconds();
}

Result<Value> inspect(const Call& call) { return call.isolate.make(call.isolate.inspect(call[0], call[1])); }

Result<Value> join_values(const Call& call) {
  return call.isolate.make(host::join_values(call.isolate, call.arguments.subspan(1), call[0].to_boolean()));
}

Result<Value> to_utf8(const Call& call) {
  const std::string text = I6_TRY(call[0].to_string());
  return call.isolate.make_bytes({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

Result<Value> from_utf8(const Call& call) {
  const std::span<uint8_t> bytes = I6_TRY(call[0].bytes());
  return call.isolate.make_string({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Result<Value> fill_randomly(const Call& call) {
  for (std::span<uint8_t> rest = I6_TRY(call[0].bytes()); !rest.empty();) {
    const ssize_t count = getrandom(rest.data(), rest.size(), 0);
    if (count >= 0) {
      rest = rest.subspan(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      return Error(fmt::format("The system gives no random bytes: {}", std::strerror(errno)));
    }
  }
  return Value();
}

Result<Value> clone(const Call& call) {
  const CloneOptions options{.transfer = call[1], .substitute = call[2], .make_error = call[4]};
  return I6_TRY(Message::of(call.isolate, call[0], options)).take(call.isolate, call[3]);
}

Result<Value> domain_to_ascii(const Call& call) {
  return call.isolate.make(host::domain_to_ascii(I6_TRY(call[0].to_string())));
}

constexpr host::NamedFunction functions[] = {
    {"now", [](const Call&) { return Result<Value>(elapsed_milliseconds()); }},
    {"queueJob", [](const Call& call) { return call.isolate.make(call.isolate.queue_job(call[0])); }},
    {"inspect", inspect},
    {"joinValues", join_values},
    {"toUtf8", to_utf8},
    {"fromUtf8", from_utf8},
    {"clone", clone},
    {"fillRandomly", fill_randomly},
    {"domainToAscii", domain_to_ascii},
    {"timeOrigin", time_origin},
};

Result<Value> run_function(const host::Terminal& terminal, std::string_view name, const Call& call) {
  if (name != "write" && name != "hasColors") return host::dispatch(functions, name, call);
  const Stream stream = call[0].to_boolean() ? Stream::Errors : Stream::Output;
  if (name == "hasColors") return terminal.has_colors(stream);
  terminal.write(stream, I6_TRY(call[1].to_string()));
  return Value();
}

}  // namespace

// Flushing keeps the order of the output across streams, and lets it survive a crash.
void write_to_stream(Stream stream, std::string_view text) {
  if (stream != Stream::Output) std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), file_of(stream));
  std::fflush(file_of(stream));
}

bool stream_has_colors(Stream stream) {
  return isatty(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO) != 0 &&
         std::getenv("NO_COLOR") == nullptr;
}

Result<void> define_web_globals(Isolate& js, WebOptions options) {
  const auto terminal = std::make_shared<const host::Terminal>(host::Terminal{std::move(options)});
  I6_TRY(host::provide_functions(js, "./web_functions", [terminal](std::string_view name, const Call& call) {
    return run_function(*terminal, name, call);
  }));
  I6_TRY(js.set_lazily("console", [&js, terminal] { return host::make_console(js, terminal); }));
  for (const Global& global : globals) {
    I6_TRY(js.set_lazily(global.name, [&js, &global]() -> Result<Value> {
      return I6_TRY(host::require_script(js, global.script)).get(global.name);
    }));
  }
  return js.set_lazily("self", [&js] { return js.global(); });
}

}  // namespace i6

// The table of the web's globals, and the C++ behind them (scripts/web_functions.d.ts).
#include <i6/hosting.h>
#include <i6/message.h>
#include <i6/web.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "console.h"
#include "encodings.h"
#include "host.h"
#include "random.h"
#include "url/functions.h"

namespace i6 {
namespace {

using host::argument;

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

Result<Value> clone(const Call& call) {
  const CloneOptions options{.transfer = call[1], .substitute = call[2], .make_error = call[4]};
  return I6_TRY(Message::of(call.isolate, call[0], options)).take(call.isolate, call[3]);
}

constexpr host::NamedFunction functions[] = {
    {"now", [](const Call&) { return Result<Value>(elapsed_milliseconds()); }},
    {"timeOrigin", time_origin},
    {"queueJob",
     [](const Call& call) { return call.isolate.make(call.isolate.queue_job(argument(call, 0))); }},
    {"inspect", inspect},
    {"joinValues", join_values},
    {"clone", clone},
    {"copyPlainData", [](const Call& call) { return copy_plain_data(call.isolate, argument(call, 0)); }},
    {"encodeBase64", [](const Call& call) { return encode_base64(argument(call, 0)); }},
    {"decodeBase64", [](const Call& call) { return decode_base64(argument(call, 0)); }},
    {"encodeUtf8", [](const Call& call) { return encode_utf8(argument(call, 0)); }},
    {"encodeUtf8Into", host::encode_utf8_into},
    {"decodeUtf8", host::decode_utf8},
    {"decodeUtf16", host::decode_utf16},
    {"decodeWindows1252", host::decode_windows_1252},
    {"fillRandomly", host::fill_randomly},
    {"randomUuid", host::random_uuid},
    {"parseUrl", host::parse_url},
    {"canParseUrl", host::can_parse_url},
    {"setUrlPart", host::set_url_part},
    {"encodeFormText", host::encode_form_text},
    {"decodeFormText", host::decode_form_text},
};

// The two functions that need the terminal are called only by name.
[[gnu::noinline]] Result<Value> run_by_name(const host::Terminal& terminal, const Call& call) {
  const std::string name = I6_TRY(call[0].to_string());
  if (name != "write" && name != "hasColors") return host::dispatch(functions, call);
  const Stream stream = call[1].to_boolean() ? Stream::Errors : Stream::Output;
  if (name == "hasColors") return terminal.has_colors(stream);
  terminal.write(stream, I6_TRY(call[2].to_string()));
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
  I6_TRY(host::provide_functions(js, "./web_functions", [terminal](const Call& call) {
    return argument(call, 0).is_number() ? host::dispatch(functions, call) : run_by_name(*terminal, call);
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

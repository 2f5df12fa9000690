// The globals that scripts written for d8 expect.
#include <i6/hosting.h>

#include <cmath>
#include <utility>

#include "host.h"
#include "io.h"

namespace i6::shell {
namespace {

auto printer(Stream stream, std::string_view ending) {
  return [stream, ending](const Call& call) -> Result<void> {
    std::string line;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (i > 0) line += ' ';
      const std::string text = I6_TRY(call[i].to_string());
      // A line is written at once, so that those of threads do not mix, unless it is very long.
      constexpr size_t max_gathered = 1 << 20;
      if (line.size() + text.size() <= max_gathered) {
        line += text;
        continue;
      }
      write_to_stream(stream, std::exchange(line, {}));
      write_to_stream(stream, text);
    }
    write_to_stream(stream, line.append(ending));
    return {};
  };
}

Result<void> load(const Call& call) {
  for (const Value& argument : call.arguments) {
    const std::string path = I6_TRY(argument.to_string());
    I6_TRY(call.isolate.eval(I6_TRY(read_file_for(call.isolate, path)), script_name_of(path)));
  }
  return {};
}

Result<Value> read_buffer(Isolate& js, const std::string& path) {
  const std::string bytes = I6_TRY(read_file_for(js, path));
  return I6_TRY(js.make_bytes({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()})).get("buffer");
}

Result<Value> read(const Call& call) {
  const std::string path = I6_TRY(call[0].to_string());
  if (I6_TRY(call[1].to_string()) == "binary") return read_buffer(call.isolate, path);
  return call.isolate.make(read_file_for(call.isolate, path));
}

void quit(double code) { exit_now(std::isfinite(code) ? static_cast<int>(std::fmod(code, 256)) : 0); }

Result<Value> make_d8_object(Isolate& js) {
  const Value file = I6_TRY(js.make_object());
  I6_TRY(file.set("read", read));
  I6_TRY(file.set("execute", load));
  Value d8 = I6_TRY(js.make_object());
  I6_TRY(d8.set("file", file));
  return d8;
}

Result<Value> make_realm_object(Host& host) {
  Isolate& js = host.js;
  const Value functions = I6_TRY(js.make_object());
  I6_TRY(functions.set("isolateData", host_data(js, Owner::Isolate)));
  I6_TRY(functions.set("global", js.global()));
  I6_TRY(functions.set("createRealm", [&host] { return create_realm(host); }));
  I6_TRY(functions.set("evaluate", [&js](const Value& source) { return js.eval_value(source, "<realm>"); }));
  return instantiate_script(js, "./realm.js", functions);
}

Result<void> define_globals(Host& host) {
  Isolate& js = host.js;
  I6_TRY(js.set("print", printer(Stream::Output, "\n")));
  I6_TRY(js.set("printErr", printer(Stream::Errors, "\n")));
  I6_TRY(js.set("write", printer(Stream::Output, "")));
  I6_TRY(js.set("load", load));
  I6_TRY(js.set("read", read));
  I6_TRY(js.set("readbuffer", [&js](const std::string& path) { return read_buffer(js, path); }));
  I6_TRY(js.set("readline", read_line));
  I6_TRY(js.set("quit", quit));
  I6_TRY(js.set("version", version));
  I6_TRY(js.set_lazily("d8", [&js] { return make_d8_object(js); }));
  I6_TRY(js.set_lazily("Realm", [&host] { return make_realm_object(host); }));
  I6_TRY(js.set_lazily("Worker", [&host] { return host.workers.make_class(); }));
  I6_TRY(define_web_globals(js));
  return host.command_line.is_test262 ? define_test262_object(host) : Result<void>();
}

}  // namespace

Result<void> set_up(Host& host) {
  I6_TRY(enable_packages(host.js));
  return define_globals(host);
}

Result<void> define_arguments(Host& host) {
  const std::vector<std::string>& texts = host.command_line.script_arguments;
  return texts.empty() ? Result<void>() : host.js.set("arguments", texts);
}

Result<Value> create_realm(Host& host) {
  return host.js.in_new_realm([&host]() -> Result<Value> {
    I6_TRY(enable_packages_in_realm(host.js));
    I6_TRY(define_globals(host));
    I6_TRY(define_arguments(host));
    return host.js.global();
  });
}

}  // namespace i6::shell

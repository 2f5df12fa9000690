// Modules are files. Each is named by its real path, so that two spellings of one file give one module.
#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <climits>
#include <cstdlib>

#include "host.h"
#include "io.h"

namespace i6::shell {
namespace {

constexpr std::string_view file_scheme = "file://";

// A path that does not exist stays as it is, and reading it says why.
std::string real_path(const std::string& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) != nullptr ? resolved : path;
}

std::string url_of_path(std::string_view path) {
  constexpr std::string_view plain_punctuation = "/-._!$&'()*+,;=:@";
  std::string url(file_scheme);
  for (const char character : path) {
    const auto byte = static_cast<uint8_t>(character);
    const bool is_plain =
        std::isalnum(byte) != 0 || plain_punctuation.find(character) != std::string_view::npos;
    url += is_plain ? std::string(1, character) : fmt::format("%{:02X}", byte);
  }
  return url;
}

std::string path_of_url(std::string_view url) {
  std::string path;
  for (size_t i = file_scheme.size(); i < url.size(); ++i) {
    auto byte = static_cast<uint8_t>(url[i]);
    if (byte == '%' && i + 2 < url.size() &&
        std::from_chars(&url[i + 1], &url[i + 2] + 1, byte, 16).ec == std::errc())
      i += 2;
    path += static_cast<char>(byte);
  }
  return path;
}

Result<std::string> resolve(const std::string& specifier, const std::string& importer) {
  if (specifier.starts_with(file_scheme)) return real_path(path_of_url(specifier));
  if (specifier.starts_with('/')) return real_path(specifier);
  // As in d8, "a.js" means "./a.js". The directory of a name without a slash is the working one.
  return real_path(importer.substr(0, importer.rfind('/') + 1) + specifier);
}

Result<std::string> read_module(const std::string& path) {
  Result<std::string> bytes = read_file(path);
  if (bytes) return bytes;
  return Error(
      fmt::format("{}. A module specifier must be the path of a file", plain_message(bytes.error())));
}

}  // namespace

ModuleLoader file_module_loader() {
  return {.resolve = resolve,
          .read = read_module,
          .initialize_meta = [](const std::string& path, const Value& meta) {
            return meta.set("url", url_of_path(path));
          }};
}

Result<void> run_module(Host& host, std::string_view source, const std::string& path) {
  const Value promise = I6_TRY(host.js.eval_module(source, real_path(path)));
  I6_TRY(host.loop.run([&promise] { return !promise.is_pending(); }));
  if (promise.is_pending()) return Error(fmt::format("The top-level await of {} never finished", path));
  I6_TRY(promise.settled_value());
  return {};
}

}  // namespace i6::shell

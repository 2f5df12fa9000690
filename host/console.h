#pragma once

#include <i6/web.h>

namespace i6::host {

// Where `console` prints.
struct Terminal {
  bool has_colors(Stream stream) const;
  void write(Stream stream, std::string_view text) const;

  WebOptions options;
};

// Strings as they are, and other values inspected, with spaces between them.
Result<std::string> join_values(Isolate& js, std::span<const Value> values, bool colors);
Result<Value> make_console(Isolate& js, const std::shared_ptr<const Terminal>& terminal);

}  // namespace i6::host

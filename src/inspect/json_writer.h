// Writes JSON, and places the commas.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace i6::internal {

class JsonWriter {
 public:
  // UTF-8. `<` is escaped, so that the result can stand in a page's script element.
  void value(std::string_view text);
  void value(double number);
  template <std::integral Integer>
  void value(Integer integer) {
    write_integer(static_cast<int64_t>(integer));
  }
  // Text that is JSON already.
  void literal(std::string_view json);

  // Names the next value.
  JsonWriter& key(std::string_view name);

  template <typename Body>
  void object(Body&& body) {
    enclose('{', body, '}');
  }
  template <typename Body>
  void array(Body&& body) {
    enclose('[', body, ']');
  }
  template <typename Range>
  void values(const Range& range) {
    array([&] {
      for (const auto& item : range) value(item);
    });
  }
  // An array with an object for each item, whose members `body(item)` writes.
  template <typename Range, typename Body>
  void objects(const Range& range, Body&& body) {
    array([&] {
      for (const auto& item : range) object([&] { body(item); });
    });
  }

  std::string finish() { return std::move(text_); }

 private:
  template <typename Body>
  void enclose(char opening, Body& body, char closing) {
    literal({&opening, 1});
    needs_comma_ = false;
    body();
    text_ += closing;
    needs_comma_ = true;
  }
  void write_integer(int64_t integer);

  std::string text_;
  bool needs_comma_ = false;
};

}  // namespace i6::internal

#include "inspect/explain/words.h"

#include <fmt/core.h>

#include <algorithm>

namespace i6::internal::explain {

std::string with_commas(uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string in_milliseconds(double time) { return fmt::format("{:.{}f} ms", time, time < 10 ? 1 : 0); }

std::string in_bytes(uint64_t bytes) {
  constexpr uint64_t kilobyte = 1024;
  return bytes < 10 * kilobyte * kilobyte ? with_commas(bytes / kilobyte) + " KB"
                                          : with_commas(bytes / kilobyte / kilobyte) + " MB";
}

std::string listed(std::span<const std::string> items, size_t max_shown) {
  std::string text;
  for (size_t index = 0; index < std::min(items.size(), max_shown); ++index) {
    if (index != 0) text += index + 1 == items.size() ? " and " : ", ";
    text += items[index];
  }
  return items.size() > max_shown ? fmt::format("{} and {} more", text, items.size() - max_shown) : text;
}

std::string clipped(std::string text, size_t max_size) {
  if (text.size() <= max_size) return text;
  while (max_size > 0 && is_continuation(text[max_size])) --max_size;
  return text.substr(0, max_size) + "...";
}

}  // namespace i6::internal::explain

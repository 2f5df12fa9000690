// Finding one text in another.
#pragma once

#include <string>

#include "base/text/text.h"

namespace i6::internal {

// Searches one text for one pattern, any number of times. Both must outlive it.
class TextSearch {
 public:
  static constexpr int32_t not_found = -1;

  TextSearch(Text text, Text pattern) : text_(text), pattern_(pattern) {
    if (text.is_latin1() != pattern.is_latin1()) convert_pattern();
  }
  TextSearch(const TextSearch&) = delete;
  TextSearch& operator=(const TextSearch&) = delete;
  ~TextSearch() = default;

  // StringIndexOf: the first occurrence at or after `from`.
  int32_t find(uint32_t from) const;

 private:
  void convert_pattern();

  Text text_;
  Text pattern_;  // In the text's encoding, unless it does not fit.
  std::u16string storage_;
};

}  // namespace i6::internal

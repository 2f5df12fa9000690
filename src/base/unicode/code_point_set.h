// Sets of characters, and the Unicode properties that name them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/unicode/unicode.h"

namespace i6::internal {

struct CodePointRange {
  char32_t first;
  char32_t last;

  bool operator==(const CodePointRange&) const = default;
};

// Ranges that ascend and neither overlap nor touch, so that equal sets have equal ranges.
using CodePointRanges = std::span<const CodePointRange>;

bool intersects(CodePointRanges left, CodePointRanges right);

class CodePointSet {
 public:
  CodePointSet() = default;
  CodePointSet(char32_t first, char32_t last) : ranges_{{first, last}} {}
  explicit CodePointSet(CodePointRanges ranges) : ranges_(ranges.begin(), ranges.end()) {}

  CodePointRanges ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }

  void add(char32_t point) { add(point, point); }
  void add(char32_t first, char32_t last);
  void add(CodePointRanges other);
  void remove(CodePointRanges other);
  void intersect(CodePointRanges other);
  void invert();
  // Adds every character that equals a member when case is ignored.
  void add_case_variants(CaseRule rule);

 private:
  std::vector<CodePointRange> ranges_;
};

// What a `\p{…}` escape names.
class UnicodeProperty {
 public:
  // Finds `\p{name=value}`, or `\p{value}` if there is no name. Spelling must be exact.
  static std::optional<UnicodeProperty> find(std::optional<std::string_view> name, std::string_view value);

  bool is_of_strings() const { return is_of_strings_; }
  // Adds the members that are one character long to `points`, and the others to `strings`.
  void add_to(CodePointSet& points, std::vector<std::u32string>& strings) const;

 private:
  UnicodeProperty(std::span<const uint8_t> data, bool is_of_strings)
      : data_(data), is_of_strings_(is_of_strings) {}

  std::span<const uint8_t> data_;
  bool is_of_strings_;
};

}  // namespace i6::internal

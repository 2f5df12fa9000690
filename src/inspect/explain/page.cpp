// The page is the files of page/ and the report's JSON, in one. Its script draws it.
#include <algorithm>

#include "inspect/explain/report.h"

namespace i6::internal::explain {

std::string write_page(const Report& report) {
  using File = std::pair<std::string_view, std::string_view>;
  static constexpr File files[] = {
#include "scripts.inc"
  };
  std::string page(std::ranges::find(files, "./page.html", &File::first)->second);
  // A comment with a file's name stands for that file.
  const auto insert = [&](std::string_view name, std::string_view text) {
    const std::string marker = "/* " + std::string(name) + " */";
    if (const size_t at = page.find(marker); at != std::string::npos) page.replace(at, marker.size(), text);
  };
  for (const auto& [name, text] : files) insert(name, text);
  insert("the report", write_json(report));
  return page;
}

}  // namespace i6::internal::explain

#include "objects/function.h"

#include <algorithm>
#include <vector>

#include "base/unicode/unicode.h"
#include "objects/without_throwing.h"

namespace i6::internal {

namespace {

std::vector<uint32_t> find_line_starts(Text text) {
  std::vector<uint32_t> starts{0};
  text.visit([&](auto units) {
    for (uint32_t at = 0; at < units.size(); ++at) {
      const char16_t unit = units[at];
      if (I6_LIKELY(unit > '\r' && unit < 0x2028)) continue;
      const bool starts_crlf = unit == '\r' && at + 1 < units.size() && units[at + 1] == '\n';
      if (is_line_terminator(unit) && !starts_crlf) starts.push_back(at + 1);
    }
  });
  return starts;
}

Script::Location locate_in(Text text, std::span<const uint32_t> starts, uint32_t position) {
  const auto next = std::ranges::upper_bound(starts, position);
  uint32_t end = next == starts.end() ? text.length() : *next;
  while (end > next[-1] && is_line_terminator(text[end - 1])) --end;
  return {static_cast<uint32_t>(next - starts.begin()), position - next[-1] + 1, next[-1], end};
}

}  // namespace

Script::Location Script::locate(uint32_t position) {
  if (line_starts == nullptr) {
    std::vector<uint32_t> starts = find_line_starts(source->text());
    const std::span words(starts);
    line_starts = if_affordable(heap(), words.size_bytes(), [&] { return ByteArray::try_of(heap(), words); });
    return locate_in(source->text(), starts, position);
  }
  return locate_without_allocating(position);
}

Script::Location Script::locate_without_allocating(uint32_t position) const {
  const Text text = source->text();
  return line_starts != nullptr ? locate_in(text, line_starts->view<uint32_t>(), position)
                                : locate_in(text, find_line_starts(text), position);
}

const Handler* Bytecode::find_handler(uint32_t offset) const {
  if (handlers == nullptr) return nullptr;
  for (const Handler& handler : handlers->view<Handler>()) {
    if (offset >= handler.begin && offset < handler.end) return &handler;
  }
  return nullptr;
}

SharedFunction* SharedFunction::create(Heap& heap, Value realm, uint32_t flags) {
  auto* shared = heap.allocate<SharedFunction>(own_map, sizeof(SharedFunction), Generation::Old);
  shared->realm = realm;
  shared->name = names::empty.value;
  shared->flags = flags;
  shared->entry = shared->is(IsNative) ? native_entry : interpreter_entry;
  shared->direct_entry = adapter_entry;
  return shared;
}

}  // namespace i6::internal

#include "runtime/code_cache/entry.h"

#include <algorithm>
#include <array>

#include "base/system/checksum.h"

namespace i6::internal {
namespace {

constexpr std::array sections = {&CacheEntry::top_level, &CacheEntry::module_description,
                                 &CacheEntry::summaries, &CacheEntry::functions, &CacheEntry::hints};

struct Header {
  uint64_t checksum;  // Of all that follows it.
  CacheKey key;
};

uint64_t compute_checksum(Words entry) {
  return checksum_of(std::as_bytes(entry).subspan(sizeof(Header::checksum)));
}

Words as_words(std::string_view bytes, std::vector<uint32_t>& copy) {
  const size_t count = bytes.size() / sizeof(uint32_t);
  if (reinterpret_cast<uintptr_t>(bytes.data()) % alignof(uint32_t) == 0)
    return {reinterpret_cast<const uint32_t*>(bytes.data()), count};
  copy.resize(count);
  std::memcpy(copy.data(), bytes.data(), count * sizeof(uint32_t));
  return copy;
}

}  // namespace

FunctionTable::FunctionTable(Words words) {
  if (words.empty()) return;
  WordReader reader(words);
  rows_ = reader.read_items<Row>();
  items_ = words.subspan(1 + words_for_bytes(rows_.size_bytes()));
}

std::vector<uint32_t> FunctionTable::write(const Items& items) {
  if (items.empty()) return {};
  std::vector<Row> rows;
  uint32_t total_size = 0;
  for (const auto& [position, item] : items) {
    rows.push_back({position, total_size, static_cast<uint32_t>(item.size())});
    total_size += rows.back().size;
  }
  WordWriter writer;
  writer.write_items(std::span(rows));
  std::vector<uint32_t> words = writer.finish();
  words.reserve(words.size() + total_size);
  for (const auto& [position, item] : items) words.insert(words.end(), item.begin(), item.end());
  return words;
}

Words FunctionTable::find(uint32_t position) const {
  const auto row = std::ranges::lower_bound(rows_, position, {}, &Row::position);
  if (row == rows_.end() || row->position != position) return {};
  return items_.subspan(row->start, row->size);
}

FunctionTable::Items FunctionTable::all() const {
  Items items;
  for (const Row& row : rows_)
    items.emplace_hint(items.end(), row.position, items_.subspan(row.start, row.size));
  return items;
}

std::optional<CacheEntry> CacheEntry::read(std::string_view bytes, const CacheKey& key,
                                           std::vector<uint32_t>& copy) {
  if (bytes.size() < sizeof(Header) || bytes.size() % sizeof(uint32_t) != 0) return std::nullopt;
  const Words words = as_words(bytes, copy);
  WordReader reader(words);
  const auto header = reader.read<Header>();
  if (header.key != key || header.checksum != compute_checksum(words)) return std::nullopt;
  CacheEntry entry;
  for (const auto section : sections) entry.*section = reader.read_items<uint32_t>();
  I6_ASSERT(reader.done());
  return entry;
}

std::vector<uint32_t> CacheEntry::write(const CacheKey& key) const {
  size_t size = words_for_bytes(sizeof(Header));
  for (const auto section : sections) size += 1 + (this->*section).size();
  WordWriter writer;
  writer.reserve(size);
  writer.write(Header{.checksum = 0, .key = key});
  for (const auto section : sections) writer.write_items(this->*section);
  std::vector<uint32_t> words = writer.finish();
  const uint64_t checksum = compute_checksum(words);
  std::memcpy(words.data(), &checksum, sizeof(checksum));
  return words;
}

}  // namespace i6::internal

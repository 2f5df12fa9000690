#include "code_cache.h"

#include <fmt/core.h>
#include <i6/code_cache.h>

#include <cstring>
#include <deque>
#include <unordered_map>

#include "cache_folder.h"
#include "io.h"

namespace i6::shell {
namespace {

// For a program with less source than this, the cache would save no more than it costs to open.
constexpr size_t threshold = 64 << 10;
constexpr size_t max_packed_entry_bytes = 128 << 10;
// Of the entries that a run has not asked for, as a program need not load the same files each time.
constexpr size_t max_unused_bytes = 4 << 20;

// In a pack, each entry follows one of these.
struct PackedHeader {
  char key[CacheFolder::name_length];
  uint32_t size;
};

// The small entries of one program.
class Pack {
 public:
  // A damaged entry is for the engine to refuse. Here it only must lie inside the file.
  explicit Pack(MappedFile file) : file_(std::move(file)) {
    for (std::string_view rest = file_.bytes(); rest.size() >= sizeof(PackedHeader);) {
      PackedHeader header{};
      std::memcpy(&header, rest.data(), sizeof(header));
      if (header.size > rest.size() - sizeof(header)) break;
      add(rest.substr(0, sizeof(header) + header.size));
      rest.remove_prefix(sizeof(header) + header.size);
    }
  }

  std::string_view find(std::string_view key) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return {};
    found->second->is_used = true;
    return found->second->bytes.substr(sizeof(PackedHeader));
  }

  void store(std::string_view key, std::string_view entry) {
    PackedHeader header{.size = static_cast<uint32_t>(entry.size())};
    key.copy(header.key, sizeof(header.key));
    std::string& bytes = stored_.emplace_back(reinterpret_cast<const char*>(&header), sizeof(header));
    add(bytes.append(entry)).is_used = true;
  }

  void remove(std::string_view key) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
      found->second->bytes = {};
      by_key_.erase(found);
      has_lost_entry_ = true;
    }
  }

  bool has_changed() const { return !stored_.empty() || has_lost_entry_; }

  // What this run has used comes first, so the entries that have been unused for longest drop off the end.
  std::vector<std::string_view> contents() const {
    std::vector<std::string_view> parts;
    for (const Item& item : items_) {
      if (item.is_used && !item.bytes.empty()) parts.push_back(item.bytes);
    }
    size_t unused_bytes = 0;
    for (const Item& item : items_) {
      if (item.is_used || item.bytes.empty()) continue;
      unused_bytes += item.bytes.size();
      if (unused_bytes <= max_unused_bytes) parts.push_back(item.bytes);
    }
    return parts;
  }

 private:
  struct Item {
    std::string_view bytes;  // With the header. Empty once it has been removed.
    bool is_used = false;
  };

  Item& add(std::string_view bytes) {
    Item*& item = by_key_[bytes.substr(0, sizeof(PackedHeader::key))];
    if (item == nullptr) item = &items_.emplace_back();
    item->bytes = bytes;
    return *item;
  }

  MappedFile file_;
  std::deque<std::string> stored_;
  std::deque<Item> items_;
  std::unordered_map<std::string_view, Item*> by_key_;
  bool has_lost_entry_ = false;
};

// Code on the command line, or in the REPL, is a program for each directory.
std::string pack_name_for(const CommandLine& line) {
  const bool has_file = !line.inputs.empty() && line.inputs.back().kind != Input::Kind::Code;
  const std::string program = module_name_of(has_file ? line.inputs.back().text : ".");
  return fmt::format("{:0{}x}", std::hash<std::string>()(program), CacheFolder::name_length);
}

class DiskCache {
 public:
  DiskCache(const std::string& path, const CommandLine& line)
      : folder_(path), pack_name_(pack_name_for(line)), pack_(folder_.read(pack_name_)) {}

  std::string_view find(const std::string& key) {
    if (const std::string_view packed = pack_.find(key); !packed.empty()) return packed;
    large_entry_ = folder_.read(key);
    return large_entry_.bytes();
  }

  void store(const std::string& key, std::string_view entry) {
    if (entry.size() <= max_packed_entry_bytes) {
      pack_.store(key, entry);
    } else {
      pack_.remove(key);
      folder_.write(key, {&entry, 1});
    }
  }

  void finish() {
    if (pack_.has_changed()) folder_.write(pack_name_, pack_.contents());
    folder_.trim();
  }

 private:
  CacheFolder folder_;
  std::string pack_name_;
  Pack pack_;
  MappedFile large_entry_;  // The last that was asked for.
};

}  // namespace

Result<void> use_code_cache(Host& host) {
  std::string path = CacheFolder::choose_path();
  if (path.empty()) return {};
  const auto disk = std::make_shared<std::optional<DiskCache>>();
  before_exit([&host, disk] {
    if (!*disk) return;
    std::fflush(stdout);
    save_code_cache(host.js);
    (*disk)->finish();
  });
  const auto find = [&host, disk, path = std::move(path)](const std::string& key) {
    if (!*disk) disk->emplace(path, host.command_line);
    return (*disk)->find(key);
  };
  // Nothing is stored that has not been looked for.
  const auto store = [disk](const std::string& key, std::string_view entry) { (*disk)->store(key, entry); };
  return set_code_cache(
      host.js,
      {.find = find, .store = store, .threshold = host.command_line.caches_all_sources ? 0 : threshold});
}

}  // namespace i6::shell

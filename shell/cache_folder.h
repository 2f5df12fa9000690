// A folder of files that can be made again, which only its owner can change, and which stays small.
//
// Any number of processes may use it at once, without locks: a file is only ever replaced whole or removed.
// Whatever fails, such as a full or read-only disk, only means that a file is missing.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace i6::shell {

// A file's contents, which stay as they are when it is replaced or removed.
class MappedFile {
 public:
  MappedFile() = default;
  MappedFile(int descriptor, size_t size);
  MappedFile(MappedFile&& other) noexcept { std::swap(bytes_, other.bytes_); }
  MappedFile& operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

class CacheFolder {
 public:
  // A file's name is so many hexadecimal digits. Files with other names are never touched.
  static constexpr size_t name_length = 64;

  // The folder that I6_CACHE names, or else the user's own. Empty if there is to be none.
  static std::string choose_path();

  // It creates a missing folder, and refuses one that another user owns or can write.
  explicit CacheFolder(const std::string& path);
  CacheFolder(const CacheFolder&) = delete;
  CacheFolder& operator=(const CacheFolder&) = delete;
  ~CacheFolder();

  bool is_open() const { return descriptor_ >= 0; }
  // Empty if the file is missing, or if another user could have written it.
  MappedFile read(const std::string& name) const;
  void write(const std::string& name, std::span<const std::string_view> parts);
  // If anything has been written, removes the least recently used files until the rest are within bounds.
  void trim();

 private:
  int descriptor_ = -1;
  bool has_grown_ = false;
};

}  // namespace i6::shell

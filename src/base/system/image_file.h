// The container of a snapshot: a file of page-aligned sections that can be mapped where they are needed.
//
// A header says which build wrote it, and holds a checksum. Parts of a section may be left as holes, which
// are neither stored nor checked. The writer keeps the file in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace i6::internal {

struct Section {
  uint64_t position = 0;
  uint64_t size = 0;
};

class ImageFile {
 public:
  // Like `ImageWriter::finish`, these return null, or false, and say why in `problem`. `platform` stands for
  // whatever else than the build must be the same for writer and reader.
  static std::unique_ptr<ImageFile> open(const std::string& path, uint64_t platform, std::string& problem);
  // Replaces the file at `path` atomically. The new one has no permission that the umask or the old one
  // denies.
  bool save(const std::string& path, std::string& problem) const;

  ImageFile(const ImageFile&) = delete;
  ImageFile& operator=(const ImageFile&) = delete;
  ~ImageFile();

  template <typename T = std::byte>
  std::span<const T> view(Section section) const {
    return {reinterpret_cast<const T*>(bytes_.data() + section.position), section.size / sizeof(T)};
  }
  // Maps a private copy of the section over the pages at `address`.
  [[nodiscard]] bool map(Section section, void* address, int protection) const;

  // The section that says what the others are.
  Section root() const;
  // The same for equal contents, and never zero.
  uint64_t identity() const;
  size_t stored_size() const;

 private:
  friend class ImageWriter;
  explicit ImageFile(int descriptor) : descriptor_(descriptor) {}
  bool map_all();
  uint64_t compute_checksum() const;
  std::span<const Section> extents() const;

  int descriptor_;
  std::span<const std::byte> bytes_;
};

class ImageWriter {
 public:
  ImageWriter();

  // A section that is all hole.
  Section reserve(size_t size);
  void write(uint64_t position, std::span<const std::byte> bytes);
  template <typename T>
  Section append(std::span<T> items) {
    const Section section = reserve(items.size_bytes());
    write(section.position, std::as_bytes(items));
    return section;
  }

  std::unique_ptr<ImageFile> finish(Section root, uint64_t platform, std::string& problem);

 private:
  std::unique_ptr<ImageFile> file_;
  std::vector<Section> extents_;
  uint64_t size_ = 0;
  int error_ = 0;
};

}  // namespace i6::internal

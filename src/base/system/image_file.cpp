#include "base/system/image_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "base/system/checksum.h"

namespace i6::internal {
namespace {

// A multiple of the page size, on any system where sections are mapped.
constexpr size_t section_alignment = 32 << 10;
constexpr uint64_t magic = 0x50414e5336490a89;  // The bytes of Snapshot::file_signature.

struct Header {
  uint64_t magic;
  uint64_t checksum;  // Of the rest of the header, and of the extents.
  uint64_t build;
  uint64_t platform;
  uint64_t file_size;
  Section extent_list;  // What is not a hole.
  Section root;
};

const Header& header_of(std::span<const std::byte> bytes) {
  return *reinterpret_cast<const Header*>(bytes.data());
}

bool write_all(int descriptor, uint64_t position, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(position));
    if (written < 0 && errno != EINTR) return false;
    position += std::max<ssize_t>(written, 0);
    bytes = bytes.subspan(std::max<ssize_t>(written, 0));
  }
  return true;
}

// Creates a file whose name starts with `path`, and gives that name in `name`. Unlike `mkstemp`, this leaves
// the permissions to the umask.
int create_beside(const std::string& path, mode_t permissions, std::string& name) {
  static std::atomic<uint64_t> next_number{0};
  while (true) {
    name = fmt::format("{}.{}-{}", path, getpid(), next_number++);
    const int descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

std::string describe_error(int code) { return std::generic_category().message(code); }

}  // namespace

ImageFile::~ImageFile() {
  if (!bytes_.empty()) munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
  if (descriptor_ >= 0) close(descriptor_);
}

bool ImageFile::map_all() {
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return false;
  const size_t size = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (size == 0) return true;
  void* memory = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor_, 0);
  if (memory != MAP_FAILED) bytes_ = {static_cast<std::byte*>(memory), size};
  return memory != MAP_FAILED;
}

std::unique_ptr<ImageFile> ImageFile::open(const std::string& path, uint64_t platform, std::string& problem) {
  std::unique_ptr<ImageFile> file(new ImageFile(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)));
  const auto refuse = [&](std::string reason) {
    problem = std::move(reason);
    return nullptr;
  };
  if (!file->map_all()) return refuse(describe_error(errno));
  const size_t size = file->bytes_.size();
  if (size < sizeof(Header) || header_of(file->bytes_).magic != magic) return refuse("it is not a snapshot");
  const Header& header = header_of(file->bytes_);
  const auto is_inside = [&](Section section) {
    return section.position <= size && section.size <= size - section.position;
  };
  if (header.file_size != size || !is_inside(header.extent_list) ||
      header.extent_list.position % section_alignment != 0 ||
      !std::ranges::all_of(file->extents(), is_inside) || header.checksum != file->compute_checksum())
    return refuse("it is damaged");
  if (header.build != build_identity()) return refuse("it was made by another build");
  if (header.platform != platform) return refuse("it was made on another kind of CPU");
  return file;
}

bool ImageFile::save(const std::string& path, std::string& problem) const {
  mode_t permissions = DEFFILEMODE;
  if (struct stat replaced{}; stat(path.c_str(), &replaced) == 0) {
    if (!S_ISREG(replaced.st_mode)) {
      problem = "it is not a regular file";
      return false;
    }
    // A snapshot may hold secrets, so a file that was made private stays so.
    permissions &= replaced.st_mode;
  }
  std::string temporary;
  const ImageFile copy(create_beside(path, permissions, temporary));
  const auto copy_extent = [&](Section extent) {
    return write_all(copy.descriptor_, extent.position, view(extent));
  };
  if (copy.descriptor_ >= 0 && ftruncate(copy.descriptor_, static_cast<off_t>(bytes_.size())) == 0 &&
      copy_extent({0, sizeof(Header)}) && copy_extent(header_of(bytes_).extent_list) &&
      std::ranges::all_of(extents(), copy_extent) && rename(temporary.c_str(), path.c_str()) == 0)
    return true;
  problem = describe_error(errno);
  if (copy.descriptor_ >= 0) unlink(temporary.c_str());
  return false;
}

bool ImageFile::map(Section section, void* address, int protection) const {
  return mmap(address, section.size, protection, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, descriptor_,
              static_cast<off_t>(section.position)) != MAP_FAILED;
}

Section ImageFile::root() const { return header_of(bytes_).root; }
uint64_t ImageFile::identity() const { return header_of(bytes_).checksum | 1; }
std::span<const Section> ImageFile::extents() const { return view<Section>(header_of(bytes_).extent_list); }

size_t ImageFile::stored_size() const {
  size_t size = 0;
  for (const Section extent : extents()) size += extent.size;
  return size;
}

uint64_t ImageFile::compute_checksum() const {
  uint64_t hash = checksum_of(bytes_.first(sizeof(Header)).subspan(offsetof(Header, build)));
  hash = checksum_of(std::as_bytes(extents()), hash);
  for (const Section extent : extents()) hash = checksum_of(view(extent), hash);
  return hash;
}

ImageWriter::ImageWriter() : file_(new ImageFile(memfd_create("i6 snapshot", MFD_CLOEXEC))) {
  if (file_->descriptor_ < 0) error_ = errno;
  reserve(sizeof(Header));
}

Section ImageWriter::reserve(size_t size) {
  const uint64_t position = size_;
  size_ += (size + section_alignment - 1) & ~(section_alignment - 1);
  return {position, size};
}

void ImageWriter::write(uint64_t position, std::span<const std::byte> bytes) {
  if (error_ == 0 && !write_all(file_->descriptor_, position, bytes)) error_ = errno;
  extents_.push_back({position, bytes.size()});
}

std::unique_ptr<ImageFile> ImageWriter::finish(Section root, uint64_t platform, std::string& problem) {
  const std::vector<Section> extents = extents_;
  Header header{.magic = magic,
                .build = build_identity(),
                .platform = platform,
                .extent_list = append(std::span(extents)),
                .root = root};
  header.file_size = size_;
  write(0, std::as_bytes(std::span(&header, 1)));
  if (error_ == 0 && (ftruncate(file_->descriptor_, static_cast<off_t>(size_)) != 0 || !file_->map_all()))
    error_ = errno;
  if (error_ == 0) header.checksum = file_->compute_checksum();
  write(0, std::as_bytes(std::span(&header, 1)));
  if (error_ == 0) return std::move(file_);
  problem = describe_error(error_);
  return nullptr;
}

}  // namespace i6::internal

#include "cache_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace i6::shell {
namespace {

constexpr uint64_t max_total_bytes = uint64_t{256} << 20;
constexpr size_t max_file_count = 1000;
// A file's time of modification says when it was last used, to within this.
constexpr time_t seconds_between_touches = 3600;
constexpr std::string_view partial_suffix = ".partial";

bool is_private(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Nothing is created in another user's folder, as it would be under `sudo`, unless that is open to all.
bool create_folder(const std::string& path) {
  const size_t slash = path.rfind('/', path.find_last_not_of('/'));
  const std::string parent = slash == std::string::npos ? "." : path.substr(0, slash + 1);
  struct stat status{};
  if (stat(parent.c_str(), &status) != 0) {
    if (errno != ENOENT || slash == std::string::npos || !create_folder(parent)) return false;
  } else if (status.st_uid != geteuid() && (status.st_mode & S_IWOTH) == 0) {
    return false;
  }
  return mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST;
}

int open_folder(const std::string& path) { return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

// It closes the descriptor.
bool write_parts(int descriptor, std::span<const std::string_view> parts) {
  std::FILE* file = fdopen(descriptor, "w");
  if (file == nullptr) {
    close(descriptor);
    return false;
  }
  std::vector<char> buffer(256 << 10);
  std::setvbuf(file, buffer.data(), _IOFBF, buffer.size());
  // Passing the limit on a file's size would otherwise end the process.
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const bool is_written = std::ranges::all_of(parts, [&](std::string_view part) {
    return std::fwrite(part.data(), 1, part.size(), file) == part.size();
  });
  const bool is_closed = std::fclose(file) == 0;
  std::signal(SIGXFSZ, handler);
  return is_written && is_closed;
}

// A partial file is left behind by a process that was killed while it wrote.
bool is_cache_file(std::string_view name) {
  const size_t digits = std::min(name.find_first_not_of("0123456789abcdef"), name.size());
  return digits == CacheFolder::name_length && (digits == name.size() || name.ends_with(partial_suffix));
}

struct ListedFile {
  std::string name;
  uint64_t size;
  std::pair<time_t, long> last_use;  // NOLINT(google-runtime-int): as in timespec.
};

std::vector<ListedFile> list_cache_files(int folder) {
  std::vector<ListedFile> files;
  const int descriptor = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  DIR* listing = descriptor >= 0 ? fdopendir(descriptor) : nullptr;
  if (listing == nullptr) return files;
  while (const dirent* entry = readdir(listing)) {
    struct stat status{};
    if (is_cache_file(entry->d_name) && fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      files.push_back({entry->d_name,
                       static_cast<uint64_t>(status.st_size),
                       {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  closedir(listing);
  return files;
}

}  // namespace

MappedFile::MappedFile(int descriptor, size_t size) {
  const void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (memory != MAP_FAILED) bytes_ = {static_cast<const char*>(memory), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

std::string CacheFolder::choose_path() {
  if (const char* named = secure_getenv("I6_CACHE")) return named;
  const auto is_absolute = [](const char* path) { return path != nullptr && *path == '/'; };
  if (const char* caches = secure_getenv("XDG_CACHE_HOME"); is_absolute(caches))
    return std::string(caches) + "/inline6";
  const char* home = secure_getenv("HOME");
  return is_absolute(home) ? std::string(home) + "/.cache/inline6" : "";
}

// All later calls go through the descriptor, so the folder cannot be swapped once it has been checked.
CacheFolder::CacheFolder(const std::string& path) : descriptor_(open_folder(path)) {
  if (descriptor_ < 0 && errno == ENOENT && create_folder(path)) descriptor_ = open_folder(path);
  if (struct stat status{}; is_open() && (fstat(descriptor_, &status) != 0 || !is_private(status)))
    close(std::exchange(descriptor_, -1));
}

CacheFolder::~CacheFolder() {
  if (is_open()) close(descriptor_);
}

MappedFile CacheFolder::read(const std::string& name) const {
  const int descriptor = openat(descriptor_, name.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) return {};
  MappedFile file;
  if (struct stat status{};
      fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && is_private(status)) {
    file = MappedFile(descriptor, static_cast<size_t>(status.st_size));
    if (std::time(nullptr) - status.st_mtime > seconds_between_touches) futimens(descriptor, nullptr);
  }
  close(descriptor);
  return file;
}

// Nothing waits for the disk. What a crash leaves unwritten fails the reader's checks.
void CacheFolder::write(const std::string& name, std::span<const std::string_view> parts) {
  const std::string partial = fmt::format("{}.{}{}", name, getpid(), partial_suffix);
  const int descriptor =
      openat(descriptor_, partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor >= 0 && write_parts(descriptor, parts) &&
      renameat(descriptor_, partial.c_str(), descriptor_, name.c_str()) == 0) {
    has_grown_ = true;
  } else {
    // Also one that was there already: in a container, each process may have the number of the last.
    unlinkat(descriptor_, partial.c_str(), 0);
  }
}

void CacheFolder::trim() {
  if (!std::exchange(has_grown_, false)) return;
  std::vector<ListedFile> files = list_cache_files(descriptor_);
  std::ranges::sort(files, std::greater(), &ListedFile::last_use);
  uint64_t kept_bytes = 0;
  size_t kept_count = 0;
  for (const ListedFile& file : files) {
    if (kept_count < max_file_count && kept_bytes + file.size <= max_total_bytes) {
      kept_bytes += file.size;
      ++kept_count;
    } else {
      unlinkat(descriptor_, file.name.c_str(), 0);
    }
  }
}

}  // namespace i6::shell

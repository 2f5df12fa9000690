#include "files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <i6/hosting.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

namespace i6 {
namespace {

thread_local const FileObserver::Callback* file_observer = nullptr;

// The system would take a zero byte for the end of the path, and so find another file.
bool is_valid_path(std::string_view path) { return path.find('\0') == std::string_view::npos; }

class FileReader {
 public:
  explicit FileReader(const std::string& path) : path_(path) {}
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;
  ~FileReader() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  Result<void> open(size_t max_bytes) {
    if (!is_valid_path(path_)) return Error("Cannot read a file whose path has a zero byte");
    max_bytes_ = max_bytes;
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0 || fstat(descriptor_, &status_) != 0) return failure(errno);
    return stated_size() <= max_bytes ? Result<void>() : failure(EFBIG);
  }

  // A pipe has none, and a file may change.
  size_t stated_size() const { return S_ISREG(status_.st_mode) ? static_cast<size_t>(status_.st_size) : 0; }

  // Returns false unless the file has exactly that many bytes. `read_all` can still be called then.
  bool read_exactly(std::span<char> bytes) const {
    char excess = 0;
    const iovec parts[] = {{bytes.data(), bytes.size()}, {&excess, 1}};
    if (preadv(descriptor_, parts, std::size(parts), 0) != static_cast<ssize_t>(bytes.size())) return false;
    if (file_observer != nullptr) (*file_observer)(path_, {bytes.data(), bytes.size()});
    return true;
  }

  Result<std::string> read_all() const {
    constexpr size_t spare = 4096;
    std::string bytes(stated_size() + spare, '\0');
    size_t length = 0;
    while (true) {
      const ssize_t count = read(descriptor_, bytes.data() + length, bytes.size() - length);
      if (count < 0) return failure(errno);
      if (count == 0) break;
      length += static_cast<size_t>(count);
      if (length > max_bytes_) return failure(EFBIG);
      if (length < bytes.size()) continue;
      if (length > max_bytes_ / 2) return failure(EFBIG);
      bytes.resize(length * 2);
    }
    bytes.resize(length);
    if (file_observer != nullptr) (*file_observer)(path_, bytes);
    return bytes;
  }

 private:
  Error failure(int cause) const {
    return Error(fmt::format("Cannot read {}: {}", path_.substr(0, PATH_MAX), std::strerror(cause)));
  }

  const std::string& path_;
  int descriptor_ = -1;
  struct stat status_{};
  size_t max_bytes_ = 0;
};

}  // namespace

host::FileKind host::kind_of_file(const std::string& path) {
  struct stat status{};
  if (!is_valid_path(path) || lstat(path.c_str(), &status) != 0) return FileKind::None;
  if (S_ISREG(status.st_mode)) return FileKind::Plain;
  const bool leads_to_file =
      S_ISLNK(status.st_mode) && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return leads_to_file ? FileKind::Link : FileKind::None;
}

bool host::is_directory(const std::string& path) {
  return is_valid_path(path) && access((path + "/").c_str(), F_OK) == 0;
}

Result<Value> host::read_source(Isolate& js, const std::string& path) {
  FileReader file(path);
  I6_TRY(file.open(js.heap_statistics().limit));
  if (file.stated_size() != 0) {
    bool has_other_size = false;
    Result<Value> source = make_source(js, path, file.stated_size(), [&](std::span<char> bytes) {
      has_other_size = !file.read_exactly(bytes);
      return has_other_size ? Error("The file has another size than it states") : Result<void>();
    });
    if (!has_other_size) return source;
  }
  const std::string contents = I6_TRY(file.read_all());
  return make_source(js, path, contents.size(), [&](std::span<char> bytes) {
    contents.copy(bytes.data(), bytes.size());
    return Result<void>();
  });
}

Result<std::string> read_file(const std::string& path, size_t max_bytes) {
  FileReader file(path);
  I6_TRY(file.open(max_bytes));
  return file.read_all();
}

Result<std::string> read_file_for(Isolate& js, const std::string& path) {
  return read_file(path, js.heap_statistics().limit);
}

FileObserver::FileObserver(Callback callback)
    : callback_(std::move(callback)), outer_(std::exchange(file_observer, &callback_)) {}
FileObserver::~FileObserver() { file_observer = outer_; }

// A path that does not exist stays as it is, and reading it says why.
std::string module_name_of(const std::string& path) {
  char resolved[PATH_MAX];
  return is_valid_path(path) && realpath(path.c_str(), resolved) != nullptr ? resolved : path;
}

}  // namespace i6

#include "written_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <i6/snapshot.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace i6::shell {
namespace {

// Enough to reach the title of a report in HTML.
constexpr size_t head_size = 512;

bool is_report(std::string_view head) {
  const std::string_view first_line = head.substr(0, head.find('\n'));
  const auto has = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
  const bool is_text = first_line.ends_with(" of CPU time.");
  const bool is_json = head.starts_with(R"({"version":)") && has(R"(,"cpuMs":)");
  const bool is_html = head.starts_with("<!doctype html>") && has("<title>i6 --explain</title>");
  return is_text || is_json || is_html;
}

struct Format {
  FileKind kind;
  std::string_view name;
  bool (*matches)(std::string_view head);
};

constexpr Format formats[] = {
    {FileKind::Report, "a report of --explain", is_report},
    {FileKind::CpuProfile, "a CPU profile",
     [](std::string_view head) { return head.starts_with(R"({"nodes":[{"id":1,"callFrame":)"); }},
    {FileKind::HeapSnapshot, "a heap snapshot",
     [](std::string_view head) { return head.starts_with(R"({"snapshot":{"meta":)"); }},
    {FileKind::Snapshot, "a snapshot",
     [](std::string_view head) { return head.starts_with(Snapshot::file_signature); }},
    {FileKind::History, "a history of the REPL",
     [](std::string_view head) { return head.starts_with("_HiStOrY_V2_"); }},
};

Result<std::string> read_head(const std::string& path) {
  std::string head(head_size, '\0');
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const ssize_t count = descriptor < 0 ? -1 : read(descriptor, head.data(), head.size());
  const int cause = errno;
  if (descriptor >= 0) close(descriptor);
  if (count < 0) return Error(fmt::format("Cannot tell what {} holds: {}", path, std::strerror(cause)));
  head.resize(static_cast<size_t>(count));
  return head;
}

}  // namespace

Result<void> check_is_replaceable(const std::string& path, FileKind kind) {
  struct stat status{};
  const bool keeps_data = stat(path.c_str(), &status) == 0 &&
                          (S_ISBLK(status.st_mode) || (S_ISREG(status.st_mode) && status.st_size > 0));
  if (!keeps_data) return {};
  const Format& format = *std::ranges::find(formats, kind, &Format::kind);
  if (format.matches(I6_TRY(read_head(path)))) return {};
  return Error(fmt::format("Will not replace {}, which is not {}. Name another file, or remove it first",
                           path, format.name));
}

}  // namespace i6::shell

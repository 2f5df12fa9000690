#include "time/local_zone.h"

#include <cstdlib>
#include <filesystem>

#include "time/posix_rule.h"
#include "time/zone_file.h"

namespace i6::internal {
namespace {

// "Europe/Paris", for /usr/share/zoneinfo/posix/Europe/Paris or for a link to that.
std::string name_in_path(const std::string& path) {
  constexpr std::string_view folder = "zoneinfo/";
  std::string name = path;
  if (path.starts_with('/') && path.find(folder) == std::string::npos) {
    std::error_code ignored;
    name = std::filesystem::read_symlink(path, ignored);
  }
  if (const size_t start = name.rfind(folder); start != std::string::npos)
    name.erase(0, start + folder.size());
  for (const std::string_view variant : {"posix/", "right/"}) {
    if (name.starts_with(variant)) name.erase(0, variant.size());
  }
  return name;
}

bool is_always_utc(const TimeZone& zone) {
  const Period period = zone.period_at(0);
  return period.type.offset == 0 && period.is_forever();
}

}  // namespace

LocalZone::LocalZone(const ZoneDatabase& database, std::string_view setting) : database_(database) {
  if (setting.starts_with(':')) setting.remove_prefix(1);
  if (setting.empty()) setting = "UTC";
  if (open_utc_zone(setting) != nullptr && open_by_name(setting)) return;

  claimed_name_ = name_in_path(std::string(setting));
  if (open_file(setting.starts_with('/') ? std::string(setting) : database.path_of(setting))) return;
  zone_ = parse_posix_rule(setting).zone;
  if (zone_ != nullptr) {
    name_ = "";
    return;
  }
  if (!claimed_name_.empty() && open_by_name(claimed_name_)) return;
  open_by_name("UTC");
}

LocalZone LocalZone::from_environment() {
  const char* setting = std::getenv("TZ");
  return {ZoneDatabase::system(), setting != nullptr ? setting : "/etc/localtime"};
}

bool LocalZone::open_file(const std::string& path) {
  file_bytes_ = read_zone_data(path).value_or("");
  zone_ = parse_zone_file(file_bytes_).zone;
  return zone_ != nullptr;
}

bool LocalZone::open_by_name(std::string_view name) {
  name_ = database_.find(name);
  zone_ = name_ ? database_.open(*name_).zone : nullptr;
  return zone_ != nullptr;
}

const std::string& LocalZone::name() {
  if (!name_) name_ = find_name_of_file();
  return *name_;
}

std::string LocalZone::find_name_of_file() const {
  const bool is_utc = is_always_utc(*zone_);
  const bool claims_utc = open_utc_zone(claimed_name_) != nullptr;
  if (claims_utc == is_utc) {
    if (const std::optional<std::string> name = database_.find(claimed_name_)) return *name;
  }
  return is_utc ? "UTC" : database_.find_by_contents(file_bytes_).value_or("");
}

}  // namespace i6::internal

#include "time/zone_database.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/unicode/icu.h"
#include "base/unicode/unicode.h"
#include "time/icu_zones.h"
#include "time/zone_file.h"

namespace i6::internal {
namespace {

// Takes off the text up to the first separator, and that separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

using Fields = std::array<std::string_view, 3>;

// Calls `visit` with the first fields of each line that is no comment.
template <typename Visit>
void for_each_row(const std::string& path, char separator, Visit visit) {
  const std::string table = read_zone_data(path).value_or("");
  for (std::string_view rest = table; !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (line.starts_with('#')) continue;
    Fields fields;
    for (std::string_view& field : fields) field = take_until(line, separator);
    visit(fields);
  }
}

// The links of some old names lead to another country, because their zones have been merged. This gives the
// zone of their own country, or else nothing.
std::string_view unmerged_target(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> merged[] = {
      {"Africa/Asmera", "Africa/Asmara"},
      {"Africa/Timbuktu", "Africa/Bamako"},
      {"America/Coral_Harbour", "America/Atikokan"},
      {"America/Virgin", "America/St_Thomas"},
      {"Antarctica/South_Pole", "Antarctica/McMurdo"},
      {"Atlantic/Jan_Mayen", "Arctic/Longyearbyen"},
      {"Iceland", "Atlantic/Reykjavik"},
      {"Pacific/Ponape", "Pacific/Pohnpei"},
      {"Pacific/Truk", "Pacific/Chuuk"},
      {"Pacific/Yap", "Pacific/Chuuk"},
  };
  for (const auto& [alias, primary] : merged) {
    if (name == alias) return primary;
  }
  return {};
}

std::optional<std::string> find_in_icu(std::string_view name) {
  static const auto by_lower_case = [] {
    std::map<std::u16string, std::string> names;
    for (const std::string& zone : icu_zone_names(Aliases::Include)) names[to_lower_case(Text(zone))] = zone;
    return names;
  }();
  const auto found = by_lower_case.find(to_lower_case(name));
  if (found == by_lower_case.end()) return std::nullopt;
  return found->second;
}

}  // namespace

const ZoneDatabase& ZoneDatabase::system() {
  static const ZoneDatabase database = [] {
    const char* folder = std::getenv("TZDIR");
    return ZoneDatabase(folder != nullptr && *folder != '\0' ? folder : "/usr/share/zoneinfo");
  }();
  return database;
}

ZoneDatabase::Entry& ZoneDatabase::add_entry(std::string_view name) const {
  Entry& entry = entries_[to_lower_case(name)];
  entry.name = name;
  return entry;
}

void ZoneDatabase::read_lists() const {
  for_each_row(path_of("tzdata.zi"), ' ', [&](const Fields& fields) {
    if (fields[0] == "Z") add_entry(fields[1]);
    if (fields[0] == "L") add_entry(fields[2]).target = fields[1];
  });
  for_each_row(path_of("zone.tab"), '\t',
               [&](const Fields& fields) { add_entry(fields[2]).region = fields[0]; });
  entries_.erase(u"");         // From a line with too few fields.
  entries_.erase(u"factory");  // A placeholder for machines whose zone has not been set.
}

const ZoneDatabase::Entries& ZoneDatabase::entries() const {
  std::call_once(has_read_lists_, [&] { read_lists(); });
  return entries_;
}

const ZoneDatabase::Entry* ZoneDatabase::find_entry(std::string_view name) const {
  const auto found = entries().find(to_lower_case(name));
  return found == entries().end() ? nullptr : &found->second;
}

std::optional<std::string> ZoneDatabase::find(std::string_view name) const {
  if (open_utc_zone(name) != nullptr) return std::string(name);
  if (const Entry* entry = find_entry(name)) return entry->name;
  return find_in_icu(name);
}

ZoneResult ZoneDatabase::open(const std::string& name) const {
  if (ZonePointer utc = open_utc_zone(name)) return {utc};
  if (const std::string target(unmerged_target(name)); !target.empty() && find_entry(target) != nullptr)
    return open(target);
  // Some systems leave out the files of aliases.
  const Entry* entry = find_entry(name);
  const std::string path = path_of(entry != nullptr && !entry->target.empty() ? entry->target : name);
  if (const std::optional<std::string> bytes = read_zone_data(path)) {
    ZoneResult parsed = parse_zone_file(*bytes);
    if (parsed.zone != nullptr) return parsed;
    return ZoneResult::failure(fmt::format("The zone file {} is malformed: {}", path, parsed.error));
  }
  if (ZonePointer zone = open_icu_zone(name)) return {zone};
  return ZoneResult::failure(fmt::format("The zone file {} cannot be read", path));
}

std::string ZoneDatabase::primary_name(const std::string& name) const {
  if (open_utc_zone(name) != nullptr) return "UTC";
  if (const std::string_view target = unmerged_target(name); !target.empty()) return std::string(target);
  const Entry* entry = find_entry(name);
  if (entry == nullptr) return icu::canonical_zone_name(name).value_or(name);
  return entry->target.empty() || !entry->region.empty() ? name : entry->target;
}

std::vector<std::string> ZoneDatabase::names_in_region(std::string_view region) const {
  std::vector<std::string> names;
  for (const auto& [key, entry] : entries()) {
    if (!entry.region.empty() && (region.empty() || region == entry.region)) names.push_back(entry.name);
  }
  return names;
}

std::optional<std::string> ZoneDatabase::find_by_contents(std::string_view bytes) const {
  for (const auto& [key, entry] : entries()) {
    if (entry.region.empty() || !entry.target.empty()) continue;
    const std::string path = path_of(entry.name);
    std::error_code ignored;
    if (std::filesystem::file_size(path, ignored) == bytes.size() && read_zone_data(path) == bytes)
      return entry.name;
  }
  return std::nullopt;
}

ZonePointer open_utc_zone(std::string_view name) {
  constexpr std::string_view prefix = "Etc/";
  constexpr std::string_view utc_names[] = {"UTC", "UCT", "Universal", "Zulu"};
  constexpr std::string_view gmt_names[] = {"GMT", "GMT0", "GMT+0", "GMT-0", "Greenwich"};
  if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  if (std::ranges::count(utc_names, name) != 0) return make_fixed_zone(0, "UTC");
  if (std::ranges::count(gmt_names, name) != 0) return make_fixed_zone(0, "GMT");
  return nullptr;
}

std::optional<std::string> read_zone_data(const std::string& path) {
  constexpr uintmax_t max_size = 4 << 20;
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error || size > max_size) return std::nullopt;
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return std::nullopt;
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  std::fclose(file);
  return bytes;
}

}  // namespace i6::internal

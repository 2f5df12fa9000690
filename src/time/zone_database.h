// IANA's named zones, as a folder of zone files has them.
//
// The folder also lists its names: tzdata.zi has every zone and alias, and zone.tab the zones of each region.
// Only a name from those lists, or from ICU's, leads a script to a file.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "time/time_zone.h"

namespace i6::internal {

// Threads may share it. It reads its lists when they are first needed.
class ZoneDatabase {
 public:
  explicit ZoneDatabase(std::string folder) : folder_(std::move(folder)) {}
  // In the folder that `TZDIR` names, or else in /usr/share/zoneinfo.
  static const ZoneDatabase& system();

  // The name in its proper case, or nothing if no zone has it. An alias stays an alias.
  std::optional<std::string> find(std::string_view name) const;
  // Takes a name that `find` gave. It fails if the zone's file is malformed, or if ICU lacks a zone that has
  // no file.
  ZoneResult open(const std::string& name) const;

  // The name that stands for this one and all its aliases. As in ECMA-402, each country keeps its own zones,
  // even where the database links them to those of another. Takes a name that `find` gave.
  std::string primary_name(const std::string& name) const;

  // The zones that zone.tab has for a region such as "MX", or for all regions if that is empty.
  std::vector<std::string> names_in_region(std::string_view region) const;
  // The one among them whose file holds these bytes.
  std::optional<std::string> find_by_contents(std::string_view bytes) const;

  std::string path_of(std::string_view name) const { return folder_ + "/" + std::string(name); }

 private:
  struct Entry {
    std::string name;
    std::string target;  // Of an alias.
    std::string region;
  };
  using Entries = std::map<std::u16string, Entry>;  // By the name in lower case.

  const Entries& entries() const;
  void read_lists() const;
  Entry& add_entry(std::string_view name) const;
  const Entry* find_entry(std::string_view name) const;

  std::string folder_;
  mutable std::once_flag has_read_lists_;
  mutable Entries entries_;
};

// The zone of UTC if this is one of its names, such as "Etc/Zulu" or "GMT", and otherwise null. It needs no
// file, and must not be read from one: a container that is given its host's /etc/localtime follows the link,
// and so finds the host's zone in the file of UTC.
ZonePointer open_utc_zone(std::string_view name);

// Nothing if the path leads to no regular file that can be read, or to one too large to describe zones.
std::optional<std::string> read_zone_data(const std::string& path);

}  // namespace i6::internal

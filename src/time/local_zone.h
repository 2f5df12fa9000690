// The zone of local time. Each isolate has its own, so a host that changes `TZ` disturbs none that is
// running.
#pragma once

#include "time/zone_database.h"

namespace i6::internal {

class LocalZone {
 public:
  // `setting` is what `TZ` can hold: the name of a zone, the path of a zone file, or a POSIX rule. As in the
  // C library, anything else means UTC.
  LocalZone(const ZoneDatabase& database, std::string_view setting);
  // From `TZ`, or else from /etc/localtime.
  static LocalZone from_environment();

  const ZonePointer& zone() const { return zone_; }
  // Its name in the database. A rule has none, nor has a file from elsewhere, and then this is empty.
  const std::string& name();

 private:
  bool open_file(const std::string& path);
  bool open_by_name(std::string_view name);
  std::string find_name_of_file() const;

  const ZoneDatabase& database_;
  ZonePointer zone_;
  // Most programs never ask for the name of a file, which takes longer to find than its rules.
  std::optional<std::string> name_;
  std::string claimed_name_;  // What the path suggests.
  std::string file_bytes_;
};

}  // namespace i6::internal

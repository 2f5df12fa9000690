// An isolate's state, from which any number of others can start.
#pragma once

#include <i6/result.h>

#include <string_view>

namespace i6 {

namespace detail {
struct SnapshotData;
}  // namespace detail

// It holds the heap, with modules and feedback, and the compiled code. It is cheap to copy, and any number of
// threads may use it at once.
//
// It is a cache, to be trusted like a shared library: it has machine code in it. The checks on loading are
// against accidents, not against attackers.
class I6_EXPORT Snapshot {
 public:
  // What every snapshot's file starts with, whichever build has made it.
  static constexpr std::string_view file_signature = "\x89\nI6SNAP";

  // A file from another build or kind of CPU, or a damaged one, is an error of kind BadSnapshot. The file is
  // mapped: while the snapshot or an isolate from it lives, replace the file but do not write into it.
  static Result<Snapshot> load(const std::string& path);
  // Replaces the file atomically. The new one has the permissions that the umask allows, but none that
  // the old one lacked.
  Result<void> save(const std::string& path) const;

  // What was given to Isolate::take_snapshot.
  std::string_view label() const;
  size_t size() const;

 private:
  friend class detail::Engine;
  explicit Snapshot(std::shared_ptr<const detail::SnapshotData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::SnapshotData> data_;
};

}  // namespace i6

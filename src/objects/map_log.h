// --log-maps
#pragma once

#include <string>
#include <utility>

#include "objects/map.h"

namespace i6::internal {

// A property's name, for logs.
std::string name_to_utf8(const Heap& heap, Value name);
const char* name_of(Representation representation);

void log_root(Map* root, std::string_view owner);
void log_transition(Map* child);
void log_generalization(Map* owner, Representation from, Representation to);
void log_normalization(Map* from, const char* reason);

// Keeps the maps that the engine makes for itself out of the log.
class MapLogPause {
 public:
  explicit MapLogPause(Heap& heap) : heap_(heap), was_logging_(std::exchange(heap.flags.log_maps, false)) {}
  MapLogPause(const MapLogPause&) = delete;
  MapLogPause& operator=(const MapLogPause&) = delete;
  ~MapLogPause() { heap_.flags.log_maps = was_logging_; }

 private:
  Heap& heap_;
  bool was_logging_;
};

}  // namespace i6::internal

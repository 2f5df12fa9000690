// Which function of a snapshot each new host function stands for.
//
// Each function that is made during set-up has a key and an ordinal: the second function called "log" in the
// lazy global "console" is ("console/log", 1). An isolate from a snapshot counts in the same way as the host
// repeats its set-up, and so finds a *candidate* for each saved function.
//
// The count goes wrong if the host leaves out a namesake, and a script would then reach a function that was
// never meant for it. So a candidate runs only once it is *confirmed*: by the path that the host stores it
// at, or else because as many namesakes were made as before, and no path says otherwise. Both facts come
// later than the function does, so confirming waits for the first call.
#pragma once

#include <functional>
#include <map>

#include "api/host_link.h"

namespace i6::detail {

class Rebinding {
 public:
  struct Namesake {
    internal::String* key = nullptr;
    uint32_t ordinal = 0;
    uint32_t saved_count = 0;               // How many had this key before the snapshot.
    internal::JSFunction* saved = nullptr;  // The one with this ordinal, if it is alive.
  };
  // Counts one more function with this key.
  internal::Completion<Namesake> add(internal::Isolate& isolate, std::string key);

  // The host has stored a value during set-up.
  void note_store(internal::Isolate& isolate, internal::JSObject* holder, internal::PropertyKey key,
                  internal::Value value);
  // The same for the value of a global variable.
  void note_global(internal::Isolate& isolate, std::string_view name, internal::Value value);

  // Throws unless the candidate for this saved function is confirmed.
  internal::Completion<void> confirm(internal::Isolate& isolate, const HostLink* link);

  // Notes in the heap what a snapshot must keep. `is_bound` tells which functions can be called.
  void save(internal::Isolate& isolate, const std::function<bool(const HostLink*)>& is_bound);
  void restore() { is_restored_ = true; }
  bool is_restored() const { return is_restored_; }

 private:
  PathMatch match_saved_path(internal::Isolate& isolate, const HostLink* link);

  std::map<std::string, uint32_t, std::less<>> counts_;  // By key.
  // Looking through an object for functions is not free, so it is done at most once for each that was stored.
  size_t searches_due_ = 0;
  bool has_searched_all_globals_ = false;  // Since the last function was stored.
  bool is_restored_ = false;
};

// The key, for a message.
std::string name_in_messages(const HostLink* link);
// The last part of a key starts with this, unless it names a global variable.
inline constexpr char not_global_mark = '.';

}  // namespace i6::detail

// Keeps compiled code for later processes, so that they need not parse the same scripts and modules again.
//
//   std::map<std::string, std::string> entries;  // Or files, or a database.
//   i6::set_code_cache(js, {
//       .find = [&](const std::string& key) { return std::string_view(entries[key]); },
//       .store = [&](const std::string& key, std::string_view entry) { entries[key] = entry; },
//   });
//   js.eval(source);
//   i6::save_code_cache(js);
//
// An entry is for one script or module, and has the bytecode of those of its functions that have run. Its key
// is a hash of the source and of this build, in 64 hexadecimal digits, so no entry is ever out of date.
//
// An entry is trusted like a shared library. One that is damaged, or is for another key, is ignored; but that
// check is against accidents, not against attackers.
#pragma once

#include <i6/isolate.h>

namespace i6 {

// A C++ exception that leaves one of the functions is the error of the call that led to it.
struct CodeCache {
  // The entry with this key, or no bytes. They must stay in place until the next call of either function.
  std::function<std::string_view(const std::string& key)> find = {};
  // Replaces the entry with this key. The host may drop any entry at any time.
  std::function<void(const std::string& key, std::string_view entry)> store = {};
  // The cache is left alone until the isolate has been given this many characters of source.
  size_t threshold = 0;
};

// From now on each script, module and CommonJS file is looked for in the cache before it is parsed. Without
// both functions, the cache is off. Call this while no script is running.
I6_EXPORT Result<void> set_code_cache(Isolate& js, CodeCache cache);

// Stores what has been compiled since the last call. Call it once the scripts have done some of their work.
I6_EXPORT Result<void> save_code_cache(Isolate& js);

}  // namespace i6

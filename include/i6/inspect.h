// Finding out what makes scripts slow, and what fills the heap. docs/explain.md shows how to read the
// results.
//
//   i6::start_profiling(js);
//   js.eval(source, "app.js");
//   std::cerr << *i6::explain(js);
#pragma once

#include <i6/i6.h>

namespace i6 {

// Starts a new recording. Call it while no script is running: it discards the isolate's machine code, to
// compile it again with sample points. One thread of the library's runs for as long as any isolate is
// profiled.
I6_EXPORT Result<void> start_profiling(Isolate& js);
// The recording stays, and keeps alive the functions and hidden classes that it mentions.
I6_EXPORT Result<void> stop_profiling(Isolate& js);
// Stops too, and frees the recording.
I6_EXPORT Result<void> discard_profile(Isolate& js);

enum class ReportFormat : uint8_t { Text, Json, Html };

struct ExplainOptions {
  ReportFormat format = ReportFormat::Text;
  // Reads the source maps that scripts name, and the sources that those do not contain. Without it, only maps
  // in `data:` URLs are followed.
  std::function<Result<std::string>(const std::string& path)> read_file = {};
};

// Each of these two stops the recording, and can be called any number of times for it.
// What made the scripts slow, ranked by measured cost.
I6_EXPORT Result<std::string> explain(Isolate& js, const ExplainOptions& options = {});
// The text of a `.cpuprofile` file, for Chrome DevTools.
I6_EXPORT Result<std::string> cpu_profile(Isolate& js);

// The text of a `.heapsnapshot` file, for Chrome DevTools. It needs no recording, and collects garbage first.
I6_EXPORT Result<std::string> heap_snapshot(Isolate& js);

}  // namespace i6

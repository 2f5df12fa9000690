#include <i6/inspect.h>

#include "api/engine.h"
#include "inspect/explain/report.h"
#include "inspect/profile/formats.h"
#include "inspect/profile/profiler.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Completion;
using internal::explain::SourceMap;
using internal::explain::Sources;
using internal::profile::Profiler;
using internal::profile::Recording;

// The JSON is parsed in an isolate of its own, since the profiled one may have reached a limit.
class SourceMapReader {
 public:
  explicit SourceMapReader(const ExplainOptions& options) : options_(options) {}

  Result<SourceMap> read(std::string_view url, const std::string& script_name) {
    std::optional<std::string> text = internal::explain::decode_data_url(url);
    path_ = script_name;
    if (!text) {
      text = I6_TRY(read_file(url));
      path_ = internal::explain::resolve_file_url(url, script_name).value_or("");
    }
    const Value json = I6_TRY(js_.parse_json(*text));
    if (!json.is_object()) return Error("it is not an object");
    const Value sections = I6_TRY(json.get("sections"));
    if (sections.is_undefined()) {
      I6_TRY(add_section(json, {}));
    } else {
      I6_TRY(sections.for_each([&](const Value& section) -> Result<void> {
        const Value offset = I6_TRY(section.get("offset"));
        const uint32_t line = I6_TRY(offset.get<uint32_t>("line"));
        return add_section(I6_TRY(section.get("map")), {line, I6_TRY(offset.get<uint32_t>("column"))});
      }));
    }
    return std::move(map_);
  }

 private:
  Result<std::string> read_file(std::string_view url) const {
    const std::optional<std::string> path = internal::explain::resolve_file_url(url, path_);
    if (!path) return Error("its URL names no file");
    if (!options_.read_file) return Error("the host reads no files");
    return detail::call_guarded(options_.read_file, *path);
  }

  static std::string text_or_nothing(const Result<Value>& value) {
    return value && value->is_string() ? *value->to_string() : "";
  }

  Result<void> add_section(const Value& json, SourceMap::Position start) {
    const auto first = static_cast<uint32_t>(map_.originals.size());
    std::string root = text_or_nothing(json.get("sourceRoot"));
    if (!root.empty() && !root.ends_with('/')) root += '/';
    const Value sources = I6_TRY(json.get("sources"));
    const Value contents = I6_TRY(json.get("sourcesContent"));
    const Value mappings = I6_TRY(json.get("mappings"));
    if (!sources.is_array() || !mappings.is_string()) return Error("it has no sources or no mappings");
    I6_TRY(sources.for_each([&](const Value& source) -> Result<void> {
      const std::string url = root + text_or_nothing(source);
      const auto index = static_cast<uint32_t>(map_.originals.size() - first);
      std::string text = contents.is_array() ? text_or_nothing(contents.get(index)) : "";
      if (Result<std::string> file = text.empty() ? read_file(url) : text) text = *std::move(file);
      map_.originals.push_back(
          {internal::explain::resolve_file_url(url, path_).value_or(url), std::move(text)});
      return {};
    }));
    if (!map_.add_mappings(I6_TRY(mappings.to_string()), start, first))
      return Error("its mappings are malformed");
    return {};
  }

  const ExplainOptions& options_;
  Isolate js_{{.heap_limit = size_t{2} << 30}};
  std::string path_;  // What URLs are relative to.
  SourceMap map_;
};

// Enters the isolate for `write(isolate, engine, text)`, and returns the text.
template <typename Write>
Result<std::string> produce(Isolate& js, Write write) {
  std::string text;
  I6_TRY(detail::enter(
      js, [&](internal::Isolate& isolate, Engine& engine) { return write(isolate, engine, text); }));
  return text;
}

template <typename Write>
Result<std::string> produce_from_recording(Isolate& js, Write write) {
  I6_TRY(stop_profiling(js));
  return produce(js, [&](internal::Isolate& isolate, Engine& engine, std::string& text) -> Completion<void> {
    const Recording* recording = Profiler::of(isolate).recording();
    if (recording == nullptr)
      return engine.throw_misuse("Nothing has been recorded: call start_profiling first");
    text = write(isolate, *recording);
    return {};
  });
}

}  // namespace

Result<void> start_profiling(Isolate& js) {
  return detail::enter(js, [](internal::Isolate& isolate, Engine& engine) -> Completion<void> {
    Profiler& profiler = Profiler::of(isolate);
    if (engine.is_nested()) return engine.throw_misuse("Profiling cannot start while a script is running");
    if (profiler.is_running()) return engine.throw_misuse("Profiling has started already");
    if (!profiler.start()) return engine.refuse(Error("The system refused the profiler a thread"));
    return {};
  });
}

Result<void> stop_profiling(Isolate& js) {
  return detail::enter(js, [](internal::Isolate& isolate, Engine& /*engine*/) -> Completion<void> {
    if (Profiler::of(isolate).is_running()) Profiler::of(isolate).stop();
    return {};
  });
}

Result<void> discard_profile(Isolate& js) {
  I6_TRY(stop_profiling(js));
  return detail::enter(js, [](internal::Isolate& isolate, Engine& /*engine*/) -> Completion<void> {
    Profiler::of(isolate).forget();
    return {};
  });
}

Result<std::string> explain(Isolate& js, const ExplainOptions& options) {
  return produce_from_recording(js, [&](internal::Isolate& isolate, const Recording& recording) {
    Sources sources([&](std::string_view url, const std::string& script_name) -> Sources::MapOrError {
      Result<SourceMap> map = SourceMapReader(options).read(url, script_name);
      if (map) return {*std::move(map)};
      const std::string& message = map.error().message();
      const bool has_type = map.error().kind() == Error::Kind::Exception;
      return {{}, has_type ? message.substr(message.find(' ') + 1) : message};
    });
    const internal::explain::Report report = internal::explain::make_report(isolate, recording, sources);
    if (options.format == ReportFormat::Text) return write_text(report);
    return options.format == ReportFormat::Json ? write_json(report) : write_page(report);
  });
}

Result<std::string> cpu_profile(Isolate& js) {
  return produce_from_recording(js, internal::profile::write_cpu_profile);
}

Result<std::string> heap_snapshot(Isolate& js) {
  return produce(js,
                 [](internal::Isolate& isolate, Engine& /*engine*/, std::string& text) -> Completion<void> {
                   text = internal::profile::write_heap_snapshot(isolate);
                   return {};
                 });
}

}  // namespace i6

#include <algorithm>
#include <utility>

#include "inspect/json_writer.h"
#include "inspect/profile/formats.h"
#include "inspect/profile/names.h"
#include "inspect/profile/ticker.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal::profile {
namespace {

constexpr double interval = Ticker::milliseconds;

// DevTools' tree has a node for each path of functions, where a recording has one for each path of places.
class CpuProfile {
 public:
  CpuProfile(Isolate& isolate, const Recording& recording) : recording_(recording), names_(isolate) {
    nodes_.push_back({.label = "(root)"});
    node_of_stack_.push_back(0);
    for (const StackNode& stack : std::span(recording.stacks).subspan(1))
      node_of_stack_.push_back(child(node_of_stack_[stack.caller], stack.place.function, nullptr));
    for (const Sample& sample : recording.samples) add(sample);
  }

  std::string write() {
    JsonWriter json;
    json.object([&] {
      json.key("nodes").objects(nodes_, [&](const Node& node) { write_node(json, node); });
      json.key("startTime").value(0);
      json.key("endTime").value(microseconds(std::max(end_, recording_.duration)));
      json.key("samples").values(samples_);
      json.key("timeDeltas").values(deltas_);
    });
    return json.finish();
  }

 private:
  struct Node {
    const SharedFunction* function = nullptr;
    const char* label = nullptr;  // If there is no function.
    uint32_t hits = 0;
    std::vector<uint32_t> children;
    std::map<uint32_t, uint32_t> hits_by_line;
  };

  static int64_t microseconds(double milliseconds) { return std::llround(milliseconds * 1000); }
  static uint32_t id_of(size_t index) { return static_cast<uint32_t>(index + 1); }

  uint32_t child(uint32_t parent, const SharedFunction* function, const char* label) {
    const void* identity = function != nullptr ? static_cast<const void*>(function) : label;
    const auto [entry, is_new] = children_.try_emplace({parent, identity}, nodes_.size());
    if (is_new) {
      nodes_[parent].children.push_back(id_of(nodes_.size()));
      nodes_.push_back({function, label});
    }
    return entry->second;
  }

  uint32_t node_of(const Sample& sample) {
    const uint32_t node = node_of_stack_[sample.stack];
    switch (sample.work) {
      case Work::Collecting: return child(0, nullptr, "(garbage collector)");
      case Work::Parsing: return child(node, nullptr, "(parse)");
      case Work::Compiling: return child(node, nullptr, "(compile)");
      default: return node != 0 ? node : child(0, nullptr, "(program)");
    }
  }

  // A sample of DevTools lasts until the next. Time that the thread did not run for is idle.
  void add(const Sample& sample) {
    if (sample.moment - sample.cost > end_ + interval) {
      hit(child(0, nullptr, "(idle)"));
      end_ = sample.moment - sample.cost;
    }
    const uint32_t node = node_of(sample);
    const Place place = recording_.stacks[sample.stack].place;
    const auto hits = std::max<uint32_t>(std::lround(sample.cost / interval), 1);
    if (nodes_[node].function != nullptr && !place.is_builtin())
      nodes_[node]
          .hits_by_line[place.function->script->locate(source_position(place.function, place.offset)).line] +=
          hits;
    for (uint32_t count = 0; count < hits; ++count) {
      hit(node);
      end_ += static_cast<double>(sample.cost) / hits;
    }
  }

  void hit(uint32_t node) {
    ++nodes_[node].hits;
    samples_.push_back(id_of(node));
    deltas_.push_back(microseconds(end_) - std::exchange(last_start_, microseconds(end_)));
  }

  void write_node(JsonWriter& json, const Node& node) const {
    Script* script = node.function != nullptr ? node.function->script.get() : nullptr;
    const Script::Location location =
        script != nullptr ? script->locate(node.function->source_start) : Script::Location{};
    json.key("id").value(id_of(&node - nodes_.data()));
    json.key("callFrame").object([&] {
      json.key("functionName").value(node.function != nullptr ? names_.of(node.function) : node.label);
      json.key("scriptId").value(std::to_string(script != nullptr ? script->offset() : 0));
      json.key("url").value(script != nullptr ? script_name(script) : "");
      json.key("lineNumber").value(int64_t{location.line} - 1);
      json.key("columnNumber").value(int64_t{location.column} - 1);
    });
    json.key("hitCount").value(node.hits);
    json.key("children").values(node.children);
    json.key("positionTicks").objects(node.hits_by_line, [&](const auto& entry) {
      json.key("line").value(entry.first);
      json.key("ticks").value(entry.second);
    });
  }

  const Recording& recording_;
  FunctionNames names_;
  std::vector<Node> nodes_;
  std::map<std::pair<uint32_t, const void*>, uint32_t> children_;
  std::vector<uint32_t> node_of_stack_;
  std::vector<uint32_t> samples_;
  std::vector<int64_t> deltas_;
  double end_ = 0;
  int64_t last_start_ = 0;
};

}  // namespace

std::string write_cpu_profile(Isolate& isolate, const Recording& recording) {
  return CpuProfile(isolate, recording).write();
}

}  // namespace i6::internal::profile

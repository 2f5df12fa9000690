#include "baseline/baseline.h"

#include <algorithm>

#include "base/system/system_memory.h"
#include "baseline/baseline_compiler.h"
#include "objects/observer.h"
#include "objects/without_throwing.h"
#include "runtime/errors/places.h"

namespace i6::internal {

bool compile_baseline(Isolate& isolate, SharedFunction* function) {
  CodeSpace* space = CodeSpace::of(isolate);
  // The compiler neither polls nor counts its memory, so it is given only what it will finish in a moment.
  constexpr size_t max_units = 500000;
  constexpr size_t bytes_per_unit = 160;
  const size_t units = function->bytecode->unit_count();
  if (space == nullptr || units > max_units ||
      units * bytes_per_unit > std::max(isolate.room(), isolate.poll.working_memory) ||
      !system_has_room(units * bytes_per_unit))
    return false;
  const WorkScope work(isolate, Work::Compiling);
  BaselineCompiler compiler(isolate, function, space->routines());
  auto* data = Record::create<BaselineData>(isolate, Generation::Old);
  data->earlier_calls = Value::smi(function->bytecode->call_count & Value::smi_max);
  if (const size_t bytes = compiler.counter_count() * sizeof(uint32_t); bytes != 0) {
    data->counters =
        if_affordable(isolate, bytes, [&] { return ByteArray::try_create(isolate, bytes, Generation::Old); });
    if (data->counters == nullptr) return false;
  }
  const BaselineCode compiled = compiler.compile(data->counters);
  if (const std::span entries(compiled.loop_entries); !entries.empty()) {
    data->loop_entries =
        if_affordable(isolate, entries.size_bytes(), [&] { return ByteArray::try_of(isolate, entries); });
    if (data->loop_entries == nullptr) return false;
  }
  const std::string name = space->wants_names() ? "baseline code for " + display_name(function) : "";
  Code* code = space->install(compiled.assembled, Code::Kind::Baseline, name);
  if (code == nullptr) return false;
  code->function = function;
  code->data = data;
  function->baseline_code = code;
  if (!function->has_machine_code()) function->entry = code->start;
  if (isolate.observer != nullptr) isolate.observer->code_installed(code);
  if (isolate.flags.print_code) space->print(code, name, compiled.comments);
  return true;
}

Value enter_baseline_loop(Isolate& isolate, Frame* frame) {
  auto* function = frame->function.as<JSFunction>(isolate);
  const Code* code = function->shared->baseline_code;
  const std::span<LoopEntry> entries = BaselineData::of(code)->loop_entries->view<LoopEntry>();
  const LoopEntry entry =
      *std::ranges::find(entries, static_cast<uint32_t>(frame->position), &LoopEntry::offset);
  if (Poll::stack_position() - entry.frame_size < isolate.poll.stack_limit) return keep_running;
  return CodeSpace::of(isolate)->enter(code->start + static_cast<int32_t>(entry.position), function,
                                       static_cast<FrameLink*>(frame), 0, Value::undefined());
}

}  // namespace i6::internal

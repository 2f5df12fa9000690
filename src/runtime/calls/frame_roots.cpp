#include "runtime/calls/frame_roots.h"

#include <algorithm>
#include <map>

#include "bytecode/liveness.h"

namespace i6::internal {
namespace {

const SharedFunction* function_of(const Heap& heap, const Frame* frame) {
  return frame->function.as<JSCallable>(heap)->shared;
}

// Null unless the frame is an interpreted or baseline one.
const Bytecode* running_bytecode(const Heap& heap, const Frame* frame) {
  const SharedFunction* function = function_of(heap, frame);
  return function->is(SharedFunction::IsNative) || frame->is_optimized() ? nullptr : function->bytecode.get();
}

// Whether the instruction that `frame` is at has called `inner` itself. The callee has then taken over the
// arguments, and what lies between the two frames only passes on the result.
bool has_called(const Heap& heap, Frame* frame, const Decoder& at, const Frame* inner) {
  if (inner == nullptr || function_of(heap, inner)->is(SharedFunction::IsNative)) return false;
  const Value* registers = frame->registers(running_bytecode(heap, frame));
  if (at.opcode() == Opcode::Call) return registers[at.as<op::Call>().callee] == inner->function;
  return at.opcode() == Opcode::Construct && registers[at.as<op::Construct>().callee] == inner->function &&
         registers[at.as<op::Construct>().new_target] == inner->target_of_new(heap);
}

// Calls `visit(frame, inner)` for each frame, with the one before it or null.
template <typename Visitor>
void for_each_frame(Heap& heap, Visitor visit) {
  const Frame* inner = nullptr;
  for (auto* frame = static_cast<Frame*>(static_cast<Isolate&>(heap).top_frame); frame != nullptr;
       frame = frame->previous()) {
    visit(frame, inner);
    inner = frame;
  }
}

void describe_script_frame(const Heap& heap, Frame* frame, const Frame* inner, StackMap& map) {
  const Bytecode* bytecode = running_bytecode(heap, frame);
  for (const Value value : std::span(frame->registers(bytecode), bytecode->register_count))
    map.add_root(value);
  describe_arguments(frame, bytecode, map);
  map.exclude(reinterpret_cast<std::byte*>(static_cast<FrameLink*>(frame)) - frame->extent, frame);
  if (has_called(heap, frame, Decoder(bytecode, frame->position), inner)) map.exclude(inner, frame);
}

// After a call that is under way. The callee's own register is kept, to recognize the call by.
bool is_live_after_call(const Liveness& liveness, const Bytecode* bytecode, const Decoder& at, int32_t reg) {
  const bool is_construct = at.opcode() == Opcode::Construct;
  if (is_construct && reg == at.as<op::Construct>().new_target) return true;
  if (reg == (is_construct ? at.as<op::Construct>().callee : at.as<op::Call>().callee)) return true;
  const Handler* handler = bytecode->find_handler(at.offset());
  if (handler != nullptr && liveness.is_live(handler->target, reg)) return true;
  const int32_t result = is_construct ? at.as<op::Construct>().result : at.as<op::Call>().result;
  return liveness.is_always_live(reg) || (reg != result && liveness.is_live(at.next_offset(), reg));
}

// A generator that runs has its registers in its frame, and their saved values are out of date.
void clear_saved_registers(const Heap& heap, const Frame* frame) {
  const SharedFunction* function = function_of(heap, frame);
  if (!function->is(SharedFunction::IsGenerator) && !function->is(SharedFunction::IsAsync)) return;
  const auto* generator = frame->new_target.try_as<JSGenerator>(heap);
  if (generator != nullptr && generator->resume_point.get() == JSGenerator::running)
    generator->registers->fill(0, generator->registers->length(), Value());
}

}  // namespace

void describe_header(const Heap& heap, const Frame* frame, StackMap& map) {
  map.add_root(frame->function);
  map.add_root(frame->target_of_new(heap));
  map.exclude(frame, frame + 1);
}

void describe_arguments(const Frame* frame, const Bytecode* bytecode, StackMap& map) {
  if (!bytecode->keeps_arguments()) return;
  const uint32_t first = bytecode->uses_arguments ? 0 : bytecode->parameter_count;
  for (uint32_t index = first; index < frame->argument_count; ++index) map.add_root(frame->values[index + 1]);
}

void describe_frames(Heap& heap, StackMap& map) {
  auto& isolate = static_cast<Isolate&>(heap);
  for_each_frame(heap, [&](Frame* frame, const Frame* inner) {
    describe_header(heap, frame, map);
    if (frame->is_optimized()) isolate.upper.describe_optimized_roots(isolate, frame, inner, map);
    if (running_bytecode(heap, frame) != nullptr) describe_script_frame(heap, frame, inner, map);
  });
  for (const HostFrames* host = isolate.host_frames; host != nullptr; host = host->outer)
    map.exclude(reinterpret_cast<void*>(host->begin), reinterpret_cast<void*>(host->end));
}

void clear_dead_registers(Heap& heap) {
  std::map<const Bytecode*, Liveness> livenesses;
  for_each_frame(heap, [&](Frame* frame, const Frame* inner) {
    clear_saved_registers(heap, frame);
    const Bytecode* bytecode = running_bytecode(heap, frame);
    if (bytecode == nullptr || !Liveness::is_affordable(bytecode)) return;
    const Liveness& liveness = livenesses.try_emplace(bytecode, bytecode).first->second;
    const Decoder at(bytecode, frame->position);
    const bool is_in_call = has_called(heap, frame, at, inner);
    Value* registers = frame->registers(bytecode);
    for (int32_t reg = 0; reg < static_cast<int32_t>(bytecode->register_count); ++reg) {
      const bool is_live =
          is_in_call ? is_live_after_call(liveness, bytecode, at, reg) : liveness.is_live(at.offset(), reg);
      if (!is_live) registers[reg] = Value();
    }
  });
}

}  // namespace i6::internal

#include "optimizer/deopt/deoptimizer.h"

#include <alloca.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/system/native_stack.h"
#include "bytecode/decoder.h"
#include "codegen/code_space.h"
#include "interpreter/interpreter.h"
#include "objects/observer.h"
#include "optimizer/deopt/deopt_data.h"
#include "optimizer/ir/graph.h"
#include "optimizer/tiering.h"
#include "runtime/errors/places.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {
namespace {

using ir::FrameState;

template <typename T>
T& in_frame(Frame* frame, int32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(static_cast<FrameLink*>(frame)) + offset);
}

Code* code_of(const Isolate& isolate, Frame* frame) { return frame->code.as<Code>(isolate); }

// The frame whose loop the optimized one has entered.
Frame* entered_frame(const Frame* optimized) {
  return static_cast<Frame*>(
      reinterpret_cast<FrameLink*>(const_cast<Value*>(optimized->values)));  // NOLINT(*-const-cast)
}

// The objects that `f.arguments` has had to allocate for frames that did without them. Such a frame is
// deoptimized as soon as it is returned to, and goes on with these very objects.
struct RebuiltObjects {
  explicit RebuiltObjects(Isolate& /*isolate*/) {}

  static std::map<const Frame*, ValueList>& of(Isolate& isolate) {
    return isolate.service<RebuiltObjects>(Service::RebuiltObjects).by_frame;
  }

  std::map<const Frame*, ValueList> by_frame;
};

// Reads the values of one site out of an optimized frame.
class SiteReader {
 public:
  SiteReader(Isolate& isolate, Frame* frame, const uint64_t* saved_registers)
      : isolate_(isolate),
        frame_(frame),
        registers_(saved_registers),
        code_(code_of(isolate, frame)),
        data_(DeoptData::of(code_)),
        site_(data_->sites->view<DeoptSite>()[~frame->position]) {}

  Code* code() const { return code_; }
  const DeoptSite& site() const { return site_; }
  std::span<DeoptFrame> frames() const { return site_.frames.of(data_->frames->view<DeoptFrame>()); }
  std::span<DeoptValue> values_in(TableRange range) const {
    return range.of(data_->values->view<DeoptValue>());
  }

  // `objects` are the site's, once they are allocated.
  Value read(DeoptValue value, std::span<const Value> objects = {}) const {
    uint64_t bits = static_cast<uint32_t>(value.payload);
    switch (value.source) {
      case DeoptValue::Source::Bits: break;
      case DeoptValue::Source::Constant: return code_->constants->get(value.payload);
      case DeoptValue::Source::Double:
        return make_number(isolate_, data_->doubles->view<Unaligned<double>>()[value.payload]);
      case DeoptValue::Source::Register: bits = registers_[value.payload]; break;
      case DeoptValue::Source::Frame:
        bits = value.form == ir::Form::Float64 ? in_frame<uint64_t>(frame_, value.payload)
                                               : in_frame<uint32_t>(frame_, value.payload);
        break;
      case DeoptValue::Source::Object: return objects[value.payload];
    }
    switch (value.form) {
      case ir::Form::Int32: return make_integer(isolate_, static_cast<int32_t>(bits));
      case ir::Form::Uint32: return make_integer(isolate_, static_cast<uint32_t>(bits));
      case ir::Form::Float64: return make_number(isolate_, std::bit_cast<double>(bits));
      default: return Value::from_bits(static_cast<uint32_t>(bits));
    }
  }

  // All are allocated first, since they may refer to each other.
  void create_objects(ValueList& objects) const {
    const std::span<DeoptObject> records = site_.objects.of(data_->objects->view<DeoptObject>());
    for (const DeoptObject& record : records) {
      const std::span<DeoptValue> words = values_in(record.values);
      auto* cell = isolate_.allocate<Cell>(read(words[0]), record.word_count * word_size);
      if (cell->layout().item_size != 0) cell->at_byte(word_size) = read(words[1]);
      objects.push_back(cell);
    }
    for (size_t index = 0; index < records.size(); ++index) {
      for (const DeoptValue word : values_in(records[index].values).subspan(1)) {
        const Value value = read(word, objects);
        const bool is_boxed = ((records[index].boxed_words >> word.index) & 1) != 0;
        if (const auto* doubles = objects[index].try_as<DoubleArray>(isolate_);
            doubles != nullptr && is_boxed) {
          doubles->set_value((word.index / 2) - 1, value);
          continue;
        }
        JSObject::store_in_field(objects[index].as<Cell>(isolate_)->at_byte(size_t{word.index} * word_size),
                                 is_boxed ? Representation::Double : Representation::Any, value);
      }
    }
  }

 private:
  Isolate& isolate_;
  Frame* frame_;
  const uint64_t* registers_;
  Code* code_;
  const DeoptData* data_;
  const DeoptSite& site_;
};

// Does what is left of the instruction at the frame's position, given the result of its call.
void complete_instruction(Isolate& isolate, Frame* frame, const Bytecode* bytecode, Value result) {
  const Decoder at(bytecode, frame->position);
  Value* registers = frame->registers(bytecode);
  uint32_t next = at.next_offset();
  if (at.opcode() >= Opcode::JumpIfEqual && at.opcode() <= Opcode::JumpIfGreaterOrEqual) {
    if (result.is_true() == (at.as<op::JumpIfLess>().sense != 0)) next = at.as<op::JumpIfLess>().target;
  } else if (at.opcode() == Opcode::StepIterator) {
    const auto& step = at.as<op::StepIterator>();
    if (result.is_hole()) next = step.done;
    if (!result.is_hole() && result != no_shortcut) {
      if (registers[step.next].is_smi()) registers[step.next] = Value::smi(registers[step.next].to_smi() + 1);
      registers[step.result] = result;
      next = step.stepped;
    }
  } else if (at.opcode() == Opcode::OpenForIn) {
    const auto& open = at.as<op::OpenForIn>();
    registers[open.object] = to_object(isolate, registers[open.object]).value();
    registers[open.keys] = result;
    registers[open.guard] = Value::undefined();
  } else if (at.opcode() == Opcode::StepForIn) {
    const auto& step = at.as<op::StepForIn>();
    const uint32_t index = registers[step.index].to_count();
    registers[step.index] = Value::smi(index + 1);
    if (result.is_true()) registers[step.result] = registers[step.keys].as<FixedArray>(isolate)->get(index);
    if (!result.is_true()) next = at.offset();
  } else if (const OperandKind first = info_of(at.opcode()).operands[0].kind;
             first == OperandKind::Out || first == OperandKind::InOut) {
    registers[at.as<op::Move>().result] = result;
  }
  frame->position = static_cast<int32_t>(next);
}

class Deoptimizer {
 public:
  Deoptimizer(Isolate& isolate, Frame* optimized, const uint64_t* saved_registers)
      : isolate_(isolate),
        optimized_(optimized),
        reader_(isolate, optimized, saved_registers),
        values_(isolate),
        call_result_(Value::from_bits(
            static_cast<uint32_t>(saved_registers[static_cast<size_t>(registers::result)]))) {}

  Value run() {
    read_values();
    offer_sample(isolate_, Work::Deoptimizing);
    isolate_.top_frame = optimized_->caller;
    learn_from_failure();
    clear_dead_stack();
    return run_call(reader_.frames().size() - 1);
  }

 private:
  // The rest of the call may take long, so no copy of a variable is left behind to keep its value alive.
  void read_values() {
    ValueList objects(isolate_);
    if (const auto rebuilt = RebuiltObjects::of(isolate_).extract(optimized_)) {
      objects.append(rebuilt.mapped());
    } else {
      reader_.create_objects(objects);
    }
    for (const DeoptFrame& frame : reader_.frames()) {
      starts_.push_back(values_.size());
      values_.resize(values_.size() + frame.value_count);
      for (const DeoptValue value : reader_.values_in(frame.values)) {
        const Value found = reader_.read(value, objects);
        values_[starts_.back() + value.index] = found;
      }
    }
    const auto frame_size = static_cast<int32_t>(DeoptData::of(reader_.code())->frame_size->to_count());
    for (int32_t offset = first_spill_offset; offset >= -frame_size; offset -= sizeof(uint64_t))
      in_frame<uint64_t>(optimized_, offset) = 0;
  }

  void learn_from_failure() {
    const DeoptSite& site = reader_.site();
    const DeoptFrame& innermost = reader_.frames()[0];
    Code* code = reader_.code();
    DeoptReason reason = site.reason;
    if (innermost.is_in_call) reason = code->is_invalid ? DeoptReason::Invalidated : DeoptReason::Exception;
    if (isolate_.flags.trace_deopt && !is_detour(reason)) {
      const auto* function = isolate_.at<SharedFunction>(innermost.function);
      fmt::print("[deopt] {}: {}, resuming in {} at {}\n", display_name(code->function), name_of(reason),
                 display_name(function), locate_place(function, innermost.offset));
    }
    if (isolate_.observer != nullptr)
      isolate_.observer->deoptimized(code, isolate_.at<SharedFunction>(innermost.function), innermost.offset,
                                     reason);
    if (innermost.is_in_call || is_detour(reason)) return;
    if (reason == DeoptReason::NotData) {
      isolate_.at<PropertySite>(site.guessed_site)->note_more_than_data();
    } else if (site.guessed_site != 0) {
      isolate_.at<CalleeSite>(site.guessed_site)->note_failed_guess(reason == DeoptReason::OutOfBounds);
    }
    if (reason == DeoptReason::WrongClosure) code->function->flags |= SharedFunction::ServesManyClosures;
    if (reason == DeoptReason::WrongContext) code->function->flags |= SharedFunction::SharesNoContext;
    if (reason == DeoptReason::LoopEntry) code->function->flags |= SharedFunction::HasUntypedLoops;
    if (reason == DeoptReason::Inexact) code->function->flags |= SharedFunction::HasInexactProducts;
    // No feedback records a proxy on a prototype chain. Only the general case handles one.
    if (reason == DeoptReason::Proxy)
      code->function->deoptimization_count = std::max(code->function->deoptimization_count, patience);
    if (!code->is_invalid) note_deoptimization(code->function);
    invalidate_code(code);
  }

  // Runs frame number `level`, counted from the innermost, after those inside it.
  I6_NOINLINE Value run_call(size_t level) {
    I6_SAVE_PRESERVED_REGISTERS();  // As `interpret` does.
    const DeoptFrame& record = reader_.frames()[level];
    Value* values = &values_[starts_[level]];
    const Bytecode* bytecode = isolate_.at<SharedFunction>(record.function)->bytecode;
    const bool is_outermost = level == reader_.frames().size() - 1;
    const bool came_from_loop = is_outermost && DeoptData::of(reader_.code())->loop_entry->to_smi() >= 0;
    Value* registers = values + FrameState::first_register;

    Frame* frame = nullptr;
    if (came_from_loop) {
      frame = entered_frame(optimized_);
    } else {
      const size_t registers_size = (size_t{bytecode->register_count} + 1) / 2 * sizeof(uint64_t);
      // An inlined call's arguments follow its registers.
      const uint32_t inlined_count =
          record.value_count - FrameState::first_register - bytecode->register_count;
      auto* memory = static_cast<std::byte*>(alloca(registers_size + sizeof(Frame)));
      frame = new (memory + registers_size)
          Frame(isolate_.top_frame, values[FrameState::closure],
                is_outermost ? optimized_->values : registers + bytecode->register_count - 1,
                is_outermost ? optimized_->argument_count : inlined_count, values[FrameState::new_target]);
      if (is_outermost) frame->function = optimized_->function;
      frame->extend_to(reinterpret_cast<uintptr_t>(memory));
    }
    std::copy_n(registers, bytecode->register_count, frame->registers(bytecode));
    std::fill_n(registers, bytecode->register_count, Value());
    frame->position = static_cast<int32_t>(record.offset);
    isolate_.top_frame = frame;

    if (record.is_in_call) {
      const Value result = level == 0 ? call_result_ : run_call(level - 1);
      if (!result.is_exception()) complete_instruction(isolate_, frame, bytecode, result);
    }
    const Value result = came_from_loop ? frame_has_moved_on : run_frame(isolate_, frame);
    isolate_.top_frame = frame->caller;
    const Value constructed = values[FrameState::constructed];
    return constructed.is_undefined() || result.is_exception() || result.is<JSObject>(isolate_) ? result
                                                                                                : constructed;
  }

  Isolate& isolate_;
  Frame* optimized_;
  SiteReader reader_;
  ValueList values_;
  std::vector<size_t> starts_;
  Value call_result_;
};

}  // namespace

Completion<DeoptData*> DeoptData::create(Heap& heap, DeoptTables& tables, int32_t loop_entry) {
  auto* data = Record::create<DeoptData>(heap, Generation::Old);
  data->sites = TRY(ByteArray::try_of(heap, std::span(tables.sites)));
  data->frames = TRY(ByteArray::try_of(heap, std::span(tables.frames)));
  data->objects = TRY(ByteArray::try_of(heap, std::span(tables.objects)));
  data->values = TRY(ByteArray::try_of(heap, std::span(tables.values)));
  data->doubles = TRY(ByteArray::try_of(heap, std::span(tables.doubles)));
  data->frame_size = Value::smi(tables.frame_size);
  data->loop_entry = Value::smi(loop_entry);
  return data;
}

Value deoptimize(Isolate& isolate, const uint64_t* saved_registers) {
  return Deoptimizer(isolate, static_cast<Frame*>(isolate.top_frame), saved_registers).run();
}

std::span<const DeoptFrame> calls_in_optimized_frame(Isolate& isolate, Frame* frame) {
  return SiteReader(isolate, frame, nullptr).frames();
}

bool describe_optimized_frame(Isolate& isolate, Frame* frame, uint32_t depth, Activation& activation) {
  const SiteReader reader(isolate, frame, nullptr);
  if (reader.frames().empty()) return false;
  const DeoptFrame& record = reader.frames()[depth];
  activation.offset = record.offset;
  for (const DeoptValue value : reader.values_in(record.values)) {
    // During a call nothing is in a register. Reading a number would allocate.
    if (value.form != ir::Form::Tagged || value.source == DeoptValue::Source::Object) continue;
    if (value.index == FrameState::closure) activation.function = reader.read(value).as<JSCallable>(isolate);
    if (value.index == FrameState::new_target && depth + 1 < reader.frames().size())
      activation.is_construct = !reader.read(value).is_undefined();
    if (value.index == FrameState::first_register + this_register) activation.receiver = reader.read(value);
  }
  return depth + 1 < reader.frames().size();
}

void read_optimized_arguments(Isolate& isolate, Frame* frame, uint32_t depth, ValueList& arguments) {
  const SiteReader reader(isolate, frame, nullptr);
  const DeoptFrame& record = reader.frames()[depth];
  std::span<const Value> objects;
  if (reader.site().objects.count != 0) {
    const auto [entry, is_new] = RebuiltObjects::of(isolate).try_emplace(frame, isolate);
    if (is_new) reader.create_objects(entry->second);
    objects = entry->second;
    invalidate_code(reader.code());
  }
  ValueList values(isolate);
  values.resize(record.value_count);
  for (const DeoptValue value : reader.values_in(record.values)) {
    const Value found = reader.read(value, objects);
    values[value.index] = found;
  }

  const Bytecode* bytecode = isolate.at<SharedFunction>(record.function)->bytecode;
  std::span<const Value> passed =
      std::span<const Value>(values).subspan(FrameState::first_register + bytecode->register_count);
  if (depth + 1 == reader.frames().size()) {
    const Frame* entry =
        DeoptData::of(reader.code())->loop_entry->to_smi() >= 0 ? entered_frame(frame) : frame;
    passed = {entry->values + 1, entry->argument_count};
  }
  const Value* parameters = &values[FrameState::first_register + first_parameter_register];
  for (uint32_t index = 0; index < passed.size(); ++index)
    arguments.push_back(index < bytecode->parameter_count ? parameters[index] : passed[index]);
}

void invalidate_code(Code* code) {
  if (!std::exchange(code->is_invalid, true)) discard_code(code->heap(), code);
}

void discard_code(Heap& heap, Cell* cell) {
  auto& isolate = static_cast<Isolate&>(heap);
  auto* code = static_cast<Code*>(cell);
  if (code->start == 0) return;  // It is still being compiled.
  forget_optimized_code(code);
  const auto frame_size = static_cast<int32_t>(DeoptData::of(code)->frame_size->to_count());
  for (auto* frame = static_cast<Frame*>(isolate.top_frame); frame != nullptr; frame = frame->previous()) {
    if (frame->position >= ~0 || code_of(isolate, frame) != code) continue;
    in_frame<std::byte*>(frame, -frame_size - static_cast<int32_t>(sizeof(void*))) =
        isolate.at<std::byte>(CodeSpace::of(isolate)->routines().deoptimize);
  }
}

}  // namespace i6::internal

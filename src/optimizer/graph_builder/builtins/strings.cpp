// The functions of `String` and of its prototype.
#include "base/unicode/unicode.h"
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr uint32_t max_affix_length = 4;

// `slice` counts from the end where `substring` clamps, and `substring` takes its positions in either order.
template <bool IsSlice>
Value cut_string(Isolate& isolate, Value value, Value start, Value end) {
  auto* string = value.as<String>(isolate);
  if (!string->try_flatten()) return Value::hole();
  const auto length = static_cast<int32_t>(string->length());
  const auto position = [&](int32_t index) {
    return std::clamp(IsSlice && index < 0 ? index + length : index, 0, length);
  };
  const int32_t from = position(start.to_smi());
  const int32_t to = position(end.to_smi());
  return string->substring(IsSlice ? from : std::min(from, to), std::max(from, to));
}

// The receiver's code unit at the index that is the argument. Past the end, it finishes with `beyond` if the
// site has been there, and otherwise deoptimizes. Null if the path has ended.
Node* load_indexed_unit(Core& core, const BuiltinCall& call, Value beyond) {
  Node* string = call.receiver();
  check_type(core, string, TypeTest::String);
  Node* index = to_int32(core, call.argument(0));
  Node* length = load_count(core, string);
  if (core.history().builtin_read_past_end) {
    Path inside = core.split(index, Condition::AboveOrEqual, length);
    core.weigh(inside, mir::odds::likely);
    core.finish(core.constant(beyond));
    if (!core.resume(std::move(inside))) return nullptr;
  } else {
    check_bounds(core, index, length);
  }
  return load_character(core, string, index);
}

}  // namespace

Reduction reduce_from_char_code(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  Node* unit = core.emit(Op::IntAnd, {truncate(core, call.argument(0)), core.integer(max_code_unit)});
  core.finish(character_to_string(core, unit));
  return Reduction::Reduced;
}

Reduction reduce_from_code_point(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  Node* point = to_int32(core, call.argument(0));
  core.check(DeoptReason::WrongValue, Op::CheckBounds, {point, core.integer(max_code_unit + 1)});
  core.finish(character_to_string(core, point));
  return Reduction::Reduced;
}

Reduction reduce_char_at(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  if (Node* unit = load_indexed_unit(core, call, names::empty)) core.finish(character_to_string(core, unit));
  return Reduction::Reduced;
}

Reduction reduce_char_code_at(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  if (Node* unit = load_indexed_unit(core, call, nan_value)) core.finish(unit);
  return Reduction::Reduced;
}

// The first half of a surrogate pair deoptimizes.
Reduction reduce_code_point_at(Core& core, const BuiltinCall& call) {
  constexpr int32_t half_mask = 0xfc00;
  constexpr int32_t first_half = 0xd800;
  if (call.count() != 1) return Reduction::Declined;
  Node* unit = load_indexed_unit(core, call, Value::undefined());
  if (unit == nullptr) return Reduction::Reduced;
  Node* high_bits = core.emit(Op::IntAnd, {unit, core.integer(half_mask)});
  Path is_whole = core.split(high_bits, Condition::Equal, core.integer(first_half));
  if (core.is_reachable()) core.deoptimize(DeoptReason::WrongValue);
  core.resume(std::move(is_whole));
  core.finish(unit);
  return Reduction::Reduced;
}

// `startsWith` and `endsWith`, of a short constant.
Reduction reduce_affix_test(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  const auto* affix = core.constant_as<String>(call.argument(0));
  if (affix == nullptr || affix->length() > max_affix_length) return Reduction::Declined;

  Node* string = call.receiver();
  check_type(core, string, TypeTest::String);
  Node* length = load_count(core, string);
  core.finish_unless(core.split(length, Condition::GreaterOrEqual, core.integer(affix->length())),
                     Value::boolean(false));
  for (uint32_t index = 0; index < affix->length() && core.is_reachable(); ++index) {
    Node* position = call.builtin == Builtin::StringStartsWith
                         ? core.integer(index)
                         : core.emit(Op::IntSubtract, {length, core.integer(affix->length() - index)});
    Node* unit = load_character(core, string, position);
    core.finish_unless(core.split(unit, Condition::Equal, core.integer(affix->text()[index])),
                       Value::boolean(false));
  }
  core.finish(core.boolean(true));
  return Reduction::Reduced;
}

// `slice` and `substring`.
Reduction reduce_substring(Core& core, const BuiltinCall& call) {
  if (call.count() == 0) return Reduction::Declined;
  check_type(core, call.receiver(), TypeTest::String);
  Node* start = to_smi(core, call.argument(0));
  Node* end = call.count() > 1 ? to_smi(core, call.argument(1)) : core.smi(Value::smi_max);
  const Nodes arguments{call.receiver(), start, end};
  Node* part = call.builtin == Builtin::StringSlice
                   ? core.call_helper<cut_string<true>>(arguments, types::string)
                   : core.call_helper<cut_string<false>>(arguments, types::string);
  core.finish(core.require_answer(part));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder

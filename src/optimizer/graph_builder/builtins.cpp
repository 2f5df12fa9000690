// Built-ins that become IR. Most guess at the types of their arguments; if a guess fails, the deoptimizer
// marks the site's history, and the next compilation makes a plain call.
#include <ranges>

#include "base/unicode/unicode.h"
#include "optimizer/graph_builder/builder.h"
#include "runtime/calls/bound_call.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/collection_operations.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir {
namespace {

template <double (*Function)(double)>
double ignoring_second(double first, double /*second*/) {
  return Function(first);
}

constexpr size_t max_pushed = 8;

double arc_tangent(double y, double x) { return std::atan2(y, x); }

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

// For a Map, the value or undefined. With `WantsPresence`, a boolean.
template <typename Collection, bool WantsPresence>
I6_INLINE Value value_for(Isolate& isolate, Value collection, Value key) {
  const Field<Value>* entry = collection.as<Collection>(isolate)->find(isolate, key);
  if (WantsPresence) return Value::boolean(entry != nullptr);
  return entry == nullptr ? Value::undefined() : entry[1].get();
}

template <typename Collection, bool WantsPresence>
I6_NOINLINE Completion<Value> look_up_by_contents(Isolate& isolate, Value collection, Value key) {
  TRY(CollectionKey::prepare(isolate, key));
  return value_for<Collection, WantsPresence>(isolate, collection, key);
}

// A key that is compared by identity needs no further call, and so no saved registers.
template <typename Collection, bool WantsPresence>
Completion<Value> look_up(Isolate& isolate, Value collection, Value key) {
  if (key.is_smi() || JSObject::matches(key.as<HeapObject>(isolate)))
    return value_for<Collection, WantsPresence>(isolate, collection, key);
  return look_up_by_contents<Collection, WantsPresence>(isolate, collection, key);
}

template <typename Collection>
Completion<Value> insert(Isolate& isolate, Value collection, Value key, Value value) {
  Field<Value>* entry = TRY(insert_entry(isolate, collection.as<Collection>(isolate), key));
  if (Collection::own_type == Type::Map) entry[1] = value;
  return collection;
}

}  // namespace

bool Builder::inline_builtin(const Invocation& call, Builtin builtin) {
  if (builtin == Builtin::None) return false;
  if (forward_call(call, builtin)) return true;
  if (const auto* getter = heap_.constant_as<JSFunction>(call.callee);
      getter != nullptr && builtin == Builtin::ExportGetter) {
    finish(load(constant(getter->context), static_cast<int32_t>(Context::offset_of(0)),
                graph_.regions.of_slot(0), types::value));
    return true;
  }
  if (call.new_target != nullptr && builtin != Builtin::ArrayConstructor) return false;
  if (history().builtin_has_failed) return false;
  if (call.site == nullptr && !speculates()) return false;
  if (isolate_.flags.always_opt && call.site != nullptr && call.site->count->is_zero()) return false;
  const bool was_in_builtin = std::exchange(is_in_builtin_, true);
  const bool is_done = inline_value_function(call, builtin) || inline_substring(call, builtin) ||
                       inline_affix_test(call, builtin) || inline_math(call, builtin) ||
                       inline_string_method(call, builtin) || inline_array_method(call, builtin) ||
                       inline_array_loop(call, builtin) || inline_array_search(call, builtin) ||
                       inline_view_method(call, builtin) || inline_collection_method(call, builtin) ||
                       inline_bigint_function(call, builtin) || inline_generator_method(call, builtin) ||
                       inline_iterator_method(call, builtin) || inline_bind(call, builtin);
  is_in_builtin_ = was_in_builtin;
  return is_done;
}

// `call`, `apply` and bound functions.
bool Builder::forward_call(const Invocation& call, Builtin builtin) {
  if (call.new_target != nullptr) return false;
  Node* undefined = constant(Value::undefined());
  Nodes values(call.values.begin() + 1, call.values.end());
  Node* target = call.values[0];
  if (builtin == Builtin::BoundFunction) {
    const auto* bound = heap_.constant_as<JSFunction>(call.callee);
    if (bound == nullptr) {
      call_unknown_bound_function(call);
      return true;
    }
    const auto* captured = bound->context->as<BoundCall>(isolate_);
    // Chains of bound functions have no limit, but the stack has.
    if (builtin_of(isolate_, captured->target.value()) == Builtin::BoundFunction) return false;
    target = constant(captured->target.value());
    for (const Value value : std::views::reverse(captured->values()))
      values.insert(values.begin(), constant(value));
  } else if (builtin == Builtin::FunctionApply) {
    values.resize(2, undefined);
    const Node* list = values[1];
    values.pop_back();
    if (const Nodes* known = values_in(list)) {
      values.insert(values.end(), known->begin(), known->end());
    } else if (!list->is_only(types::nullish)) {
      return false;
    }
  } else if (builtin != Builtin::FunctionCall) {
    return false;
  }
  if (!speculates() && heap_.constant_as<JSCallable>(target) == nullptr) return false;
  if (values.empty()) values.push_back(undefined);
  this->call({target, values});
  return true;
}

bool Builder::inline_math(const Invocation& call, Builtin builtin) {
  if (builtin < Builtin::MathAbs || builtin > Builtin::MathAtan2 || builtin == Builtin::MathRandom ||
      call.count() == 0)
    return false;
  const bool takes_two = builtin == Builtin::MathMin || builtin == Builtin::MathMax ||
                         builtin == Builtin::MathImul || builtin == Builtin::MathPow ||
                         builtin == Builtin::MathAtan2;
  if (call.count() != (takes_two ? 2 : 1)) return false;
  Node* first = call.values[1];
  Node* second = call.values.back();
  // These work on doubles here. A later pass returns those whose inputs turn out to be integers to integers.
  const auto on_double = [&](Op operation) { return emit(operation, {to_float64(first)}); };
  const auto rounded = [&](Rounding rounding) { return emit(Op::FloatRound, {to_float64(first)}, rounding); };
  const auto by_call = [&](double (*function)(double, double)) {
    Node* left = to_float64(first);
    return float_call(function, left, to_float64(second));
  };
  Node* result =
      builtin == Builtin::MathFloor || builtin == Builtin::MathTrunc ? floor_exactly(first) : nullptr;
  if (result != nullptr) {
    finish(result);
    return true;
  }
  switch (builtin) {
    case Builtin::MathAbs: result = on_double(Op::FloatAbsolute); break;
    case Builtin::MathFloor: result = rounded(Rounding::Down); break;
    case Builtin::MathCeil: result = rounded(Rounding::Up); break;
    case Builtin::MathRound: result = on_double(Op::FloatRoundHalfUp); break;
    case Builtin::MathTrunc: result = rounded(Rounding::TowardZero); break;
    case Builtin::MathSqrt: result = on_double(Op::FloatSquareRoot); break;
    case Builtin::MathFround: result = on_double(Op::FloatToFloat32); break;
    case Builtin::MathMin:
    case Builtin::MathMax: {
      Node* left = to_float64(first);
      result =
          emit(builtin == Builtin::MathMin ? Op::FloatMinimum : Op::FloatMaximum, {left, to_float64(second)});
      break;
    }
    case Builtin::MathImul: {
      Node* left = truncate(first);
      result = emit(Op::IntMultiply, {left, truncate(second)});
      break;
    }
    case Builtin::MathClz32:
      result = emit(Op::IntLeadingZeros, {truncate(first)});
      result->range = {0, 32};
      break;
    case Builtin::MathPow: result = by_call(exponentiate); break;
    case Builtin::MathSin: result = by_call(ignoring_second<std::sin>); break;
    case Builtin::MathCos: result = by_call(ignoring_second<std::cos>); break;
    case Builtin::MathTan: result = by_call(ignoring_second<std::tan>); break;
    case Builtin::MathExp: result = by_call(ignoring_second<std::exp>); break;
    case Builtin::MathLog: result = by_call(ignoring_second<std::log>); break;
    default: result = by_call(arc_tangent);
  }
  // This leaves the choice between integers and doubles to the hints of its users.
  if (builtin <= Builtin::MathMax && builtin != Builtin::MathSqrt) result->is_often_integer = true;
  finish(result);
  return true;
}

bool Builder::inline_string_method(const Invocation& call, Builtin builtin) {
  if (call.count() != 1) return false;
  if (builtin == Builtin::StringFromCharCode) {
    finish(character_to_string(emit(Op::IntAnd, {truncate(call.values[1]), integer(0xffff)})));
    return true;
  }
  if (builtin == Builtin::StringFromCodePoint) {
    Node* point = to_int32(call.values[1]);
    check(DeoptReason::WrongValue, Op::CheckBounds, {point, integer(max_code_unit + 1)});
    finish(character_to_string(point));
    return true;
  }
  if (builtin < Builtin::StringCharAt || builtin > Builtin::StringCodePointAt) return false;
  Node* string = call.values[0];
  check_type(string, TypeTest::String);
  Node* index = to_int32(call.values[1]);
  if (history().builtin_read_past_end) {
    Path inside = split(index, Condition::AboveOrEqual, load_count(string));
    weigh(inside, mir::odds::likely);
    constexpr Value beyond[] = {names::empty, nan_value, Value::undefined()};
    finish(constant(beyond[static_cast<int>(builtin) - static_cast<int>(Builtin::StringCharAt)]));
    if (!resume(std::move(inside))) return true;
  } else {
    check_bounds(index, load_count(string));
  }
  Node* unit = load_character(string, index);
  if (builtin == Builtin::StringCodePointAt) {
    constexpr int32_t half_mask = 0xfc00;
    constexpr int32_t first_half = 0xd800;
    Path is_whole =
        split(emit(Op::IntAnd, {unit, integer(half_mask)}), Condition::Equal, integer(first_half));
    if (is_reachable()) deoptimize(DeoptReason::WrongValue);
    resume(std::move(is_whole));
  }
  finish(builtin == Builtin::StringCharAt ? character_to_string(unit) : unit);
  return true;
}

// `startsWith` and `endsWith`, of a short constant.
bool Builder::inline_affix_test(const Invocation& call, Builtin builtin) {
  constexpr uint32_t max_length = 4;
  if ((builtin != Builtin::StringStartsWith && builtin != Builtin::StringEndsWith) || call.count() != 1)
    return false;
  const auto* affix = heap_.constant_as<String>(call.values[1]);
  if (affix == nullptr || affix->length() > max_length) return false;
  Node* string = call.values[0];
  check_type(string, TypeTest::String);
  Node* length = load_count(string);
  const auto fail_on = [&](Path other) {
    std::swap(path_, other);
    finish(constant(Value::boolean(false)));
    resume(std::move(other));
  };
  fail_on(split(length, Condition::GreaterOrEqual, integer(affix->length())));
  for (uint32_t index = 0; index < affix->length() && is_reachable(); ++index) {
    Node* position = builtin == Builtin::StringStartsWith
                         ? integer(index)
                         : emit(Op::IntSubtract, {length, integer(affix->length() - index)});
    fail_on(split(load_character(string, position), Condition::Equal, integer(affix->text()[index])));
  }
  finish(constant(Value::boolean(true)));
  return true;
}

bool Builder::inline_substring(const Invocation& call, Builtin builtin) {
  if ((builtin != Builtin::StringSlice && builtin != Builtin::StringSubstring) || call.count() == 0)
    return false;
  Node* string = call.values[0];
  check_type(string, TypeTest::String);
  Node* start = to_smi(call.values[1]);
  Node* end = call.count() > 1 ? to_smi(call.values[2]) : constant(Value::smi(Value::smi_max));
  Node* part = call_helper(builtin == Builtin::StringSlice ? cut_string<true> : cut_string<false>,
                           {string, start, end}, types::string);
  finish(guess_with(part));
  return true;
}

bool Builder::inline_array_method(const Invocation& call, Builtin builtin) {
  if (builtin == Builtin::ArrayConstructor) {
    if (call.count() != 0 || (call.new_target != nullptr && call.new_target != call.callee)) return false;
    finish(allocate_roomy_array(ElementsKind::PackedSmi));
    return true;
  }
  const bool is_push = builtin == Builtin::ArrayPush && call.count() >= 1 && call.count() <= max_pushed;
  if (!is_push && builtin != Builtin::ArrayPop) return false;
  Node* array = call.values[0];
  const std::optional<Maps> maps = known_maps(array);
  const auto is_plain = [](const Map* map) {
    return map->type == Type::Array && is_fast(map->elements_kind) && map->prototypes_have_no_elements();
  };
  if (!maps || !std::ranges::all_of(*maps, is_plain)) return false;

  for (const Map* map : *maps) heap_.depend_on(map->prototype_validity());
  if (is_push && call.count() > 1) return push_several(call, *maps);
  if (is_push) {
    // Where the site has seen several kinds, some value has changed one.
    const ElementsKind kind = maps->front()->elements_kind;
    const bool fits_always =
        maps->size() == 1 && (kind >= ElementsKind::Packed || call.values[1]->may_be(types::number));
    append(array, fits_always ? checked_for_elements(call.values[1], kind) : call.values[1], *maps);
    return true;
  }
  for (Map* map : *maps) {
    Path other = map == maps->back() ? Path{} : split_on_maps(array, {map});
    pop(array, map->elements_kind);
    resume(std::move(other));
  }
  return true;
}

// Room is made for all before any is stored, since nothing may fail after that.
bool Builder::push_several(const Invocation& call, const Maps& maps) {
  if (maps.size() != 1 || maps[0]->elements_kind < ElementsKind::Packed) return false;
  Node* array = call.values[0];
  Node* index = load_length(array);
  Node* last = emit(Op::IntAdd, {index, integer(static_cast<int64_t>(call.count()) - 1)});
  Node* elements = reserve_element(array, last, Growth::Append);
  for (Node* value : std::span(call.values).subspan(1)) {
    store_fast_element(elements, index, value, ElementsKind::Packed);
    index = emit(Op::IntAdd, {index, integer(1)});
  }
  finish(index);
  return true;
}

void Builder::pop(Node* array, ElementsKind kind) {
  Node* length = load_length(array);
  Path filled = split(length, Condition::Equal, integer(0));
  finish(constant(Value::undefined()));
  if (!resume(std::move(filled))) return;
  Node* index = emit(Op::IntSubtract, {length, integer(1)});
  Node* new_length = to_smi(index);
  Node* elements = load_elements(array);
  Node* value = load_fast_element(elements, index, kind);
  check(DeoptReason::Hole, Op::CheckNotHole, {value});
  Node* hole = holds_doubles(kind) ? graph_.float_constant(std::bit_cast<double>(DoubleArray::hole_bits))
                                   : constant(Value::hole());
  store_fast_element(elements, index, hole, kind);
  store(array, offsetof(JSArray, length_value), new_length, Region::Length);
  finish(value);
}

bool Builder::inline_collection_method(const Invocation& call, Builtin builtin) {
  const auto is_all = [&](Type type) { return has_only_type(call.values[0], type); };
  if (builtin == Builtin::ArrayIsArray && call.count() == 1) {
    Path other = split(Op::BranchObjectType, {call.values[1]}, Type::Array);
    finish(constant(Value::boolean(true)));
    resume(std::move(other));
    Path no_proxy = split(Op::BranchObjectType, {call.values[1]}, Type::Proxy);
    if (is_reachable()) deoptimize(DeoptReason::Proxy);
    if (resume(std::move(no_proxy))) finish(constant(Value::boolean(false)));
    return true;
  }
  if ((builtin == Builtin::MapSize && is_all(Type::Map)) ||
      (builtin == Builtin::SetSize && is_all(Type::Set))) {
    Node* table = load(call.values[0], offsetof(JSMap, table), Region::Other, types::internal);
    finish(load(table, offsetof(JSMap::Table, size_word), Region::Other, types::smi));
    return true;
  }
  if ((builtin == Builtin::MapSet && call.count() == 2 && is_all(Type::Map)) ||
      (builtin == Builtin::SetAdd && call.count() == 1 && is_all(Type::Set))) {
    Node* node =
        make_c_call(Op::CallRuntime, to_anchored(builtin == Builtin::MapSet ? insert<JSMap> : insert<JSSet>),
                    {call.values[0], call.values[1], call.values.back()}, {});
    // A key may get an identity hash, which is kept with its properties.
    node->writes = {Region::Other, Region::Properties};
    finish(add(node));
    return true;
  }
  if (call.count() != 1) return false;
  const auto look_up_with = [&](auto* function, Types result) {
    finish(call_helper(function, call.values, result, Op::CallRuntime));
    return true;
  };
  if (builtin == Builtin::MapGet && is_all(Type::Map))
    return look_up_with(look_up<JSMap, false>, types::value);
  if (builtin == Builtin::MapHas && is_all(Type::Map))
    return look_up_with(look_up<JSMap, true>, types::boolean);
  return builtin == Builtin::SetHas && is_all(Type::Set) &&
         look_up_with(look_up<JSSet, true>, types::boolean);
}

}  // namespace i6::internal::ir

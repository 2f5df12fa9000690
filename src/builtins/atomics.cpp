// Atomics (ECMA-262, 25.4).
#include <atomic>
#include <thread>

#include "builtins/builtin.h"
#include "builtins/running_method.h"
#include "runtime/buffers/typed_elements.h"
#include "runtime/buffers/waiting.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal {
namespace {

constexpr const char* invalid_index = "Invalid atomic access index";

enum class Use : uint8_t { Arithmetic, Notifying, Waiting };

// The element that the first two arguments name.
struct Access {
  JSTypedArray* array = nullptr;
  uint64_t index = 0;

  ElementsKind kind() const { return array->elements_kind(); }
  uint8_t* address() const { return element_address(array, index); }
};

Completion<void> check_in_bounds(Isolate& isolate, const Arguments& arguments, const JSTypedArray* array) {
  if (I6_LIKELY(array->fast_length != 0) || !is_out_of_bounds(array)) return {};
  return throw_type_error(isolate, unusable_view, qualified_method_name(isolate, arguments, "Atomics"));
}

bool suits(ElementsKind kind, Use use) {
  if (use != Use::Arithmetic) return kind == ElementsKind::Int32 || kind == ElementsKind::BigInt64;
  return kind != ElementsKind::Uint8Clamped &&
         !visit_element_type(kind, [](auto type) { return type.is_float; });
}

// ValidateIntegerTypedArray and ValidateAtomicAccess
Completion<Access> validate_access(Isolate& isolate, const Arguments& arguments, Use use = Use::Arithmetic) {
  auto* array = arguments[0].try_as<JSTypedArray>(isolate);
  if (array != nullptr) TRY(check_in_bounds(isolate, arguments, array));
  if (array == nullptr || !suits(array->elements_kind(), use)) {
    return throw_type_error(isolate, "{} is not an {} typed array.", arguments[0],
                            use == Use::Arithmetic ? "integer" : "int32 or BigInt64");
  }
  if (use == Use::Waiting && !array->buffer->is_shared)
    return throw_type_error(isolate, "{} is not a shared typed array.", array);
  const uint64_t length = view_length(array);
  const uint64_t index = TRY(to_index(isolate, arguments[1], invalid_index));
  if (index >= length) return throw_range_error(isolate, invalid_index);
  return Access{array, index};
}

Completion<Value> to_operand(Isolate& isolate, ElementsKind kind, Value value) {
  if (holds_bigints(kind)) return to_bigint(isolate, value);
  return make_number(isolate, TRY(to_integer_or_infinity(isolate, value)));
}

uint64_t bits_of(const Heap& heap, Value operand) {
  return is_number(heap, operand) ? static_cast<uint64_t>(double_to_int32(number_value(heap, operand)))
                                  : bigint_to_uint64(operand.as<BigInt>(heap));
}

// RevalidateAtomicAccess, and then `operation(atomic)`, whose result is returned as an element.
template <typename Operation>
Completion<Value> perform(Isolate& isolate, const Arguments& arguments, Access access,
                          Operation&& operation) {
  TRY(check_in_bounds(isolate, arguments, access.array));
  if (!is_valid_index(access.array, access.index)) return throw_range_error(isolate, invalid_index);
  return visit_element_bits(access.kind(), [&]<typename Bits>(Bits) {
    const Bits result = operation(std::atomic_ref(*reinterpret_cast<Bits*>(access.address())));
    return load_element(isolate, access.kind(), reinterpret_cast<const uint8_t*>(&result));
  });
}

enum class Update : uint8_t { Add, Subtract, And, Or, Xor, Exchange, Store };

template <typename Bits>
Bits update(std::atomic_ref<Bits> element, Update how, uint64_t operand) {
  const auto bits = static_cast<Bits>(operand);
  switch (how) {
    case Update::Add: return element.fetch_add(bits);
    case Update::Subtract: return element.fetch_sub(bits);
    case Update::And: return element.fetch_and(bits);
    case Update::Or: return element.fetch_or(bits);
    case Update::Xor: return element.fetch_xor(bits);
    default: return element.exchange(bits);
  }
}

// AtomicReadModifyWrite. A store differs from an exchange only in its result.
Completion<Value> read_modify_write(Isolate& isolate, const Arguments& arguments, Update how) {
  const Access access = TRY(validate_access(isolate, arguments));
  const Value operand = TRY(to_operand(isolate, access.kind(), arguments[2]));
  const uint64_t bits = bits_of(isolate, operand);
  const Value previous =
      TRY(perform(isolate, arguments, access, [&](auto element) { return update(element, how, bits); }));
  return how == Update::Store ? operand : previous;
}

template <Update How>
Completion<Value> atomics_update(Isolate& isolate, const Arguments& arguments) {
  return read_modify_write(isolate, arguments, How);
}

Completion<Value> atomics_load(Isolate& isolate, const Arguments& arguments) {
  return perform(isolate, arguments, TRY(validate_access(isolate, arguments)),
                 [](auto element) { return element.load(); });
}

Completion<Value> atomics_compare_exchange(Isolate& isolate, const Arguments& arguments) {
  const Access access = TRY(validate_access(isolate, arguments));
  const uint64_t expected = bits_of(isolate, TRY(to_operand(isolate, access.kind(), arguments[2])));
  const uint64_t replacement = bits_of(isolate, TRY(to_operand(isolate, access.kind(), arguments[3])));
  return perform(isolate, arguments, access, [&]<typename Bits>(std::atomic_ref<Bits> element) {
    auto found = static_cast<Bits>(expected);
    element.compare_exchange_strong(found, static_cast<Bits>(replacement));
    return found;
  });
}

Completion<Value> atomics_is_lock_free(Isolate& isolate, const Arguments& arguments) {
  const double size = TRY(to_integer_or_infinity(isolate, arguments[0]));
  return Value::boolean(size == sizeof(uint8_t) || size == sizeof(uint16_t) || size == sizeof(uint32_t) ||
                        (size == sizeof(uint64_t) && std::atomic_ref<uint64_t>::is_always_lock_free));
}

// The start of DoWait.
Completion<WaitRequest> parse_wait(Isolate& isolate, const Arguments& arguments) {
  const Access access = TRY(validate_access(isolate, arguments, Use::Waiting));
  const uint64_t expected = bits_of(isolate, TRY(to_operand(isolate, access.kind(), arguments[2])));
  const double timeout = TRY(to_number(isolate, arguments[3]));
  return WaitRequest{access.array->buffer->store, access.address(), element_size(access.kind()),
                     static_cast<int64_t>(expected), std::isnan(timeout) ? INFINITY : std::fmax(timeout, 0)};
}

Completion<Value> atomics_wait(Isolate& isolate, const Arguments& arguments) {
  const WaitRequest request = TRY(parse_wait(isolate, arguments));
  if (!can_block(isolate)) return throw_type_error(isolate, "Atomics.wait cannot be called in this context");
  return wait_blocking(isolate, request);
}

Completion<Value> atomics_wait_async(Isolate& isolate, const Arguments& arguments) {
  const Value outcome = wait_async(isolate, TRY(parse_wait(isolate, arguments)));
  JSObject* result = create_plain_object(isolate);
  result->add_named(String::intern(isolate, "async"), Value::boolean(outcome.is<JSObject>(isolate)));
  result->add_named(names::value, outcome);
  return result;
}

Completion<Value> atomics_notify(Isolate& isolate, const Arguments& arguments) {
  const Access access = TRY(validate_access(isolate, arguments, Use::Notifying));
  const double limit =
      arguments[2].is_undefined() ? INFINITY : TRY(to_integer_or_infinity(isolate, arguments[2]));
  if (!access.array->buffer->is_shared) return Value::smi(0);
  return make_integer(isolate, notify_waiters(isolate, access.array->buffer->store, access.address(), limit));
}

Completion<Value> atomics_pause(Isolate& isolate, const Arguments& arguments) {
  const Value hint = arguments[0];
  const double count = is_number(isolate, hint) ? number_value(isolate, hint) : NAN;
  if (!hint.is_undefined() && (!std::isfinite(count) || count != std::trunc(count)))
    return throw_type_error(isolate, "Atomics.pause argument must be undefined or an integer");
  std::this_thread::yield();
  return Value::undefined();
}

constexpr BuiltinProperty atomics_properties[] = {
    method("load", atomics_load, 2),
    method("store", atomics_update<Update::Store>, 3),
    method(names::add, atomics_update<Update::Add>, 3),
    method("sub", atomics_update<Update::Subtract>, 3),
    method("and", atomics_update<Update::And>, 3),
    method("or", atomics_update<Update::Or>, 3),
    method("xor", atomics_update<Update::Xor>, 3),
    method("exchange", atomics_update<Update::Exchange>, 3),
    method("compareExchange", atomics_compare_exchange, 4),
    method("isLockFree", atomics_is_lock_free, 1),
    method("wait", atomics_wait, 4),
    method("waitAsync", atomics_wait_async, 4),
    method("notify", atomics_notify, 3),
    method("pause", atomics_pause, 0),
    to_string_tag("Atomics"),
};

}  // namespace

const IntrinsicSpec atomics_spec{.properties = atomics_properties};

}  // namespace i6::internal

// What a value is, and what it converts to.
#include <fmt/core.h>

#include <cmath>

#include "api/conversion.h"
#include "api/handles.h"
#include "builtins/json/json.h"
#include "inspect/custom_inspection.h"
#include "inspect/value_format.h"
#include "objects/text_codecs.h"
#include "runtime/buffers/buffers.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"
#include "runtime/operations/conversions.h"

namespace i6 {
namespace {

using detail::Engine;
using detail::enter_with;
using detail::peek;
using internal::Completion;

Completion<void> copy_as_utf8(Engine& engine, internal::Text text, std::string& bytes) {
  internal::Isolate& isolate = *engine.isolate();
  // A short text is not worth measuring first.
  if (text.length() <= internal::chunk_length) {
    bytes = text.to_utf8();
    return charge_copy(engine, bytes.size());
  }
  const size_t size = TRY(utf8_size(isolate, text));
  TRY(charge_copy(engine, size));
  bytes.reserve(size);
  // The string grows a piece at a time, since growing it is a pass over the new bytes.
  return for_each_piece(isolate, text, [&](uint32_t begin, uint32_t end) {
    const internal::Text piece = text.slice(begin, end);
    if (size == text.length() && text.is_latin1()) {
      bytes.append(static_cast<const char*>(piece.data()), piece.length());
      return;
    }
    const size_t start = bytes.size();
    bytes.resize(start + utf8_size(piece));
    write_utf8(piece, std::span(reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()).subspan(start));
  });
}

Error out_of_range(const std::string& text, int64_t minimum, uint64_t maximum) {
  return Error(fmt::format("{} is not an integer from {} to {}", text, minimum, maximum),
               Error::Type::RangeError);
}

Result<uint64_t> integer_from_number(double number, int64_t minimum, uint64_t maximum) {
  if (number == std::trunc(number) && number >= static_cast<double>(minimum) && number < 0x1p64) {
    if (number < 0) return static_cast<uint64_t>(static_cast<int64_t>(number));
    if (static_cast<uint64_t>(number) <= maximum) return static_cast<uint64_t>(number);
  }
  return out_of_range(internal::format_number(number), minimum, maximum);
}

}  // namespace

void Value::retain() { slot_ = engine_->copy_slot(slot_); }
void Value::release() { engine_->free_slot(slot_); }

Result<Isolate*> Value::isolate() const {
  if (engine_ == nullptr || engine_->isolate() == nullptr)
    I6_TRY(enter_with(*this, "an object",
                      [](internal::Isolate&, internal::Value) { return Completion<void>(); }));
  return &engine_->owner();
}

bool Value::is_array() const { return peek<internal::JSArray>(*this) != nullptr; }
bool Value::is_promise() const { return peek<internal::JSPromise>(*this) != nullptr; }

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_ || engine_ != other.engine_) return false;
  if (engine_ == nullptr) return is_undefined() || number_ == other.number_;
  const Result<bool> is_equal =
      enter_with(*this, "", [&](internal::Isolate& isolate, internal::Value value) -> Completion<bool> {
        return is_strictly_equal(isolate, value, engine_->unwrap(other).value());
      });
  return is_equal && *is_equal;
}

bool Value::to_boolean() const {
  if (engine_ == nullptr) return std::fabs(number_) > 0;
  return engine_->isolate() != nullptr &&
         internal::to_boolean(*engine_->isolate(), engine_->unwrap(*this).value());
}

Result<double> Value::convert_to_number() const {
  if (engine_ == nullptr) return is_undefined() ? std::nan("") : number_;
  return enter_with(*this, "", internal::to_number);
}

Result<uint64_t> Value::to_integer(int64_t minimum, uint64_t maximum) const {
  const auto* big = peek<internal::BigInt>(*this);
  if (big == nullptr) return integer_from_number(I6_TRY(to_number()), minimum, maximum);
  const uint64_t bits = bigint_to_uint64(big);
  const bool fits = big->is_negative != 0 ? -bits <= -static_cast<uint64_t>(minimum) : bits <= maximum;
  if (big->length() <= 1 && fits) return bits;
  return out_of_range(big->length() <= 2 ? I6_TRY(to_string()) : "The BigInt", minimum, maximum);
}

Result<std::string> Value::to_json() const {
  if (is_number()) return std::isfinite(number_) ? internal::format_number(number_) : "null";
  if (engine_ == nullptr && !is_undefined()) return to_string();
  constexpr const char* expected = "a value that JSON can hold";
  std::string text;
  I6_TRY(
      enter_with(*this, expected, [&](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
        const internal::Value json =
            TRY(stringify_json(isolate, value, internal::Value::undefined(), internal::Value::undefined()));
        if (json.is_undefined()) return throw_type_error(isolate, "{} is not {}", value, +expected);
        return copy_as_utf8(*engine_, TRY(json.as<internal::String>(isolate)->flatten()), text);
      }));
  return text;
}

Result<std::string> Value::to_string() const {
  switch (kind_) {
    case Kind::Undefined: return "undefined";
    case Kind::Null: return "null";
    case Kind::Boolean: return to_boolean() ? "true" : "false";
    case Kind::Number: return internal::format_number(number_);
    default: break;
  }
  std::string text;
  I6_TRY(enter_with(*this, "", [&](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
    if (engine_->is_nested() && isolate.poll.is_due()) TRY(isolate.serve_interrupts());
    const auto* symbol = value.try_as<internal::Symbol>(isolate);
    const internal::String* string =
        TRY(symbol != nullptr ? symbol_descriptive_string(isolate, symbol) : to_flat_string(isolate, value));
    return copy_as_utf8(*engine_, string->text(), text);
  }));
  return text;
}

std::string Value::inspect(const InspectOptions& options) const {
  const internal::FormatOptions format{.depth = static_cast<double>(options.depth), .colors = options.colors};
  switch (kind_) {
    case Kind::Undefined: return format_oddball(internal::Value::undefined(), format);
    case Kind::Null: return format_oddball(internal::Value::null(), format);
    case Kind::Boolean: return format_oddball(internal::Value::boolean(to_boolean()), format);
    case Kind::Number: return format_double(number_, format);
    default: break;
  }
  std::string text;
  const Result<void> outcome =
      enter_with(*this, "", [&](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
        TRY(format_value(isolate, value, format, text));
        return charge_copy(*engine_, text.size());
      });
  if (!outcome) return "[" + outcome.error().message() + "]";
  return text;
}

Result<std::string> Isolate::inspect(const Value& value, const Value& options) {
  std::string text;
  I6_TRY(engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    const internal::FormatOptions format = TRY(read_format_options(isolate, TRY(engine_->unwrap(options))));
    return format_value(isolate, TRY(engine_->unwrap(value)), format, text);
  }));
  return text;
}

bool Value::is_pending() const {
  const internal::JSPromise* promise = peek<internal::JSPromise>(*this);
  return promise != nullptr && promise->is_pending();
}

Result<Value> Value::settled_value() const {
  if (!is_promise() || is_pending()) return Engine::misuse("The value is not a settled promise");
  return enter_with(*this, "",
                    [&](internal::Isolate& isolate, internal::Value value) -> Completion<internal::Value> {
                      const auto* promise = value.as<internal::JSPromise>(isolate);
                      if (promise->state() == internal::JSPromise::State::Rejected)
                        return engine_->refuse(engine_->describe_rejection(promise));
                      return promise->result();
                    });
}

Result<std::span<uint8_t>> Value::bytes() const {
  if (const auto* array = peek<internal::JSTypedArray>(*this)) return bytes_of(array);
  constexpr const char* expected = "an ArrayBuffer or a view on one";
  return enter_with(
      *this, expected,
      [](internal::Isolate& isolate, internal::Value value) -> Completion<std::span<uint8_t>> {
        if (const auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate); buffer != nullptr) {
          return std::span(buffer->data.get(), byte_length_of(buffer));
        }
        if (value.is<internal::JSTypedArray>(isolate) || value.is<internal::JSDataView>(isolate)) {
          return bytes_of(value.as<internal::JSArrayBufferView>(isolate));
        }
        return throw_type_error(isolate, "{} is not {}", value, +expected);
      });
}

Result<void> Value::detach() const {
  return enter_with(*this, "an ArrayBuffer",
                    [](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
                      auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate);
                      if (buffer == nullptr || buffer->is_shared)
                        return throw_type_error(isolate, "{} is not an ArrayBuffer", value);
                      if (!buffer->is_detached) detach_array_buffer(buffer);
                      return {};
                    });
}

Result<SharedMemory> Value::shared_memory() const {
  const auto find_store = [](internal::Isolate& isolate,
                             internal::Value value) -> Completion<internal::BackingStore*> {
    const auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate);
    if (buffer == nullptr || !buffer->is_shared)
      return throw_type_error(isolate, "{} is not a SharedArrayBuffer", value);
    return buffer->store.get();
  };
  internal::BackingStore* store = I6_TRY(enter_with(*this, "a SharedArrayBuffer", find_store));
  store->retain();
  return SharedMemory(
      std::shared_ptr<internal::BackingStore>(store, [](internal::BackingStore* held) { held->release(); }));
}

}  // namespace i6

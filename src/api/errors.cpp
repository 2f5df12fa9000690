// Between pending exceptions and public Errors.
#include <fmt/core.h>

#include <algorithm>

#include "api/engine.h"
#include "inspect/value_format.h"
#include "runtime/call_site.h"
#include "runtime/compiler.h"
#include "runtime/errors.h"
#include "runtime/jobs.h"
#include "runtime/object_operations.h"
#include "runtime/syntax_errors.h"

namespace i6 {
namespace {

struct ErrorType {
  const char* name;
  internal::Intrinsic prototype;
};

// Indexed by Error::Type.
constexpr ErrorType error_types[] = {
    {"Error", internal::Intrinsic::ErrorPrototype},
    {"TypeError", internal::Intrinsic::TypeErrorPrototype},
    {"RangeError", internal::Intrinsic::RangeErrorPrototype},
    {"SyntaxError", internal::Intrinsic::SyntaxErrorPrototype},
};

const ErrorType& info_of(Error::Type type) { return error_types[static_cast<size_t>(type)]; }

SourceLocation locate(internal::Script* script, uint32_t begin, uint32_t end) {
  const internal::Heap& heap = script->heap();
  const internal::Script::Location place = script->locate(begin);
  const internal::Text source = script->source->text();
  const auto byte_offset = [&](uint32_t position) {
    return source.slice(place.line_start, std::clamp(position, place.line_start, place.line_end))
        .to_utf8()
        .size();
  };
  const auto* name = script->name->try_as<internal::String>(heap);
  return {.source_name = name != nullptr ? name->to_utf8() : "<anonymous>",
          .line = place.line,
          .column = place.column,
          .line_text = source.slice(place.line_start, place.line_end).to_utf8(),
          .begin = byte_offset(begin),
          .end = byte_offset(end)};
}

std::optional<SourceLocation> locate_syntax_error(const internal::Heap& heap, internal::Value thrown) {
  const std::optional<internal::ErrorPlace> place = syntax_error_place(heap, thrown);
  if (!place) return std::nullopt;
  SourceLocation location = locate(place->script, place->start, place->end);
  location.is_incomplete = place->is_incomplete;
  return location;
}

std::optional<SourceLocation> locate_exception(internal::Isolate& isolate, internal::Value thrown) {
  if (auto location = locate_syntax_error(isolate, thrown)) return location;
  const auto [function, offset] = isolate.last_throw_site();
  if (function == nullptr || function->script == nullptr) return std::nullopt;
  const uint32_t position = source_position(function, offset);
  return locate(function->script, position, position);
}

// A rejection does not remember where it was thrown. The nearest thing is where its error was created.
std::optional<SourceLocation> locate_rejection(const internal::Heap& heap, internal::Value reason) {
  if (auto location = locate_syntax_error(heap, reason)) return location;
  auto* error = reason.try_as<internal::JSObject>(heap);
  const auto* calls =
      error == nullptr
          ? nullptr
          : peek_property(error, internal::symbols::stack_trace).try_as<internal::FixedArray>(heap);
  for (uint32_t i = 0; calls != nullptr && i < calls->length() / internal::CallSite::word_count; ++i) {
    const auto site = internal::CallSite::read(calls, i);
    if (site.script(heap) != nullptr)
      return locate(site.script(heap), site.position(heap), site.position(heap));
  }
  return std::nullopt;
}

}  // namespace

Error::Error(detail::ErrorData data) : data_(std::make_shared<detail::ErrorData>(std::move(data))) {}

Error::Error(std::string message, Type type)
    : Error(detail::ErrorData{.message = fmt::format("{}: {}", info_of(type).name, message),
                              .type = type,
                              .text = std::move(message)}) {}

Error Error::from_value(const Value& thrown) {
  detail::Engine* engine = detail::Engine::of(thrown);
  if (engine == nullptr || engine->isolate() == nullptr) {
    return Error(detail::ErrorData{.message = "Uncaught " + thrown.inspect(), .thrown = thrown});
  }
  return engine->describe_exception(engine->unwrap(thrown).value(), std::nullopt);
}

Error::Kind Error::kind() const { return data_->kind; }
const std::string& Error::message() const { return data_->message; }
const std::optional<SourceLocation>& Error::location() const { return data_->location; }
Value Error::value() const { return data_->thrown.value_or(Value()); }

std::string Error::stack() const {
  const Result<Value> stack = value().get("stack");
  if (!stack || !stack->is_string()) return {};
  const Result<std::string> text = stack->to_string();
  return text ? *text : std::string();
}

namespace detail {

Error Engine::misuse(std::string message) {
  return Error(ErrorData{.kind = Error::Kind::Misuse,
                         .message = message,
                         .type = Error::Type::TypeError,
                         .text = std::move(message)});
}

Error Engine::missing_isolate_error() const {
  if (is_shut_down_) return misuse("The value's isolate has been destroyed");
  return Error(ErrorData{.kind = Error::Kind::HeapLimit,
                         .message = "There is no address space for the isolate's heap"});
}

Error Engine::describe_exception(internal::Value thrown, std::optional<SourceLocation> location) {
  return Error(ErrorData{.message = summarize_exception(*isolate_, thrown),
                         .location = std::move(location),
                         .thrown = wrap(thrown)});
}

Error Engine::describe_rejection(const internal::JSPromise* promise) {
  return describe_exception(promise->result(), locate_rejection(*isolate_, promise->result()));
}

Error Engine::take_error() {
  internal::Isolate& isolate = *isolate_;
  const char* const misuse_message = std::exchange(pending_misuse_, nullptr);
  const internal::Termination termination = isolate.termination;
  if (termination == internal::Termination::None) {
    const internal::Value thrown = isolate.catch_exception().value();
    if (misuse_message != nullptr) return misuse(misuse_message);
    return describe_exception(thrown, locate_exception(isolate, thrown));
  }

  // Termination stays pending until it has passed through every host function.
  if (depth_ == 0) {
    isolate.termination = internal::Termination::None;
    root(isolate, internal::Root::Exception) = internal::Value::hole();
    discard_jobs(isolate);
  }
  if (termination == internal::Termination::HeapLimit) {
    return Error(ErrorData{.kind = Error::Kind::HeapLimit, .message = "The script reached the heap limit"});
  }
  return Error(ErrorData{.kind = Error::Kind::Terminated, .message = "The script was terminated"});
}

internal::Thrown Engine::throw_misuse(const char* message) {
  pending_misuse_ = message;
  return isolate_->rethrow(internal::Value::undefined());
}

internal::Thrown Engine::throw_error(const Error& error) {
  const ErrorData& data = *error.data_;
  const Engine* home = data.thrown ? of(*data.thrown) : nullptr;
  if (data.thrown && (home == this || home == nullptr)) {
    const internal::Value thrown = unwrap(*data.thrown).value();
    // An exception that only passes through the host keeps its place.
    return data.location ? isolate_->rethrow(thrown) : isolate_->throw_value(thrown);
  }
  return internal::throw_error(*isolate_, info_of(data.type).prototype, "{}",
                               {data.text.empty() ? data.message : data.text});
}

}  // namespace detail
}  // namespace i6

// Between pending exceptions and public Errors.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "api/engine.h"
#include "inspect/value_format.h"
#include "runtime/async/jobs.h"
#include "runtime/errors/call_site.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/errors/syntax_errors.h"
#include "runtime/properties/object_operations.h"
#include "runtime/scripts/scripts.h"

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
  // A whole program may be on one line.
  constexpr uint32_t max_context = 512;
  const uint32_t first = std::max(place.line_start, begin - std::min(begin, max_context));
  const uint32_t last = std::clamp(begin + max_context, first, std::max(first, place.line_end));
  const auto byte_offset = [&](uint32_t position) {
    return source.slice(first, std::clamp(position, first, last)).to_utf8().size();
  };
  const auto* name = script->name->try_as<internal::String>(heap);
  return {.source_name = name != nullptr ? name->to_utf8() : "<anonymous>",
          .line = place.line,
          .column = place.column,
          .line_text = source.slice(first, last).to_utf8(),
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

size_t bytes_of(const detail::ErrorData& data) {
  const size_t bytes = sizeof(data) + data.message.size() + data.stack.size();
  if (!data.location) return bytes;
  return bytes + data.location->source_name.size() + data.location->line_text.size();
}

}  // namespace

Error::Error(detail::ErrorData data) : data_(std::make_shared<detail::ErrorData>(std::move(data))) {}

Error::Error(std::string message, Type type)
    : Error(detail::ErrorData{.message = fmt::format("{}: {}", info_of(type).name, message),
                              .type = type,
                              .text = std::move(message)}) {}

Error Error::from_value(const Value& thrown) {
  detail::Engine* engine = detail::Engine::of(thrown);
  Error error(detail::ErrorData{.message = "Uncaught " + (engine == nullptr ? thrown.inspect() : "value"),
                                .thrown = thrown});
  if (engine == nullptr) return error;
  engine->enter([&](internal::Isolate&) {
    error = engine->describe_exception(engine->unwrap(thrown).value(), std::nullopt);
    return internal::Completion<void>();
  });
  return error;
}

Error::Kind Error::kind() const { return data_->kind; }
const std::string& Error::message() const { return data_->message; }
const std::optional<SourceLocation>& Error::location() const { return data_->location; }
Value Error::value() const { return data_->thrown.value_or(Value()); }

std::string Error::stack() const {
  const Result<Value> stack = value().get("stack");
  if (!stack) return data_->stack;
  if (!stack->is_string()) return {};
  Result<std::string> text = stack->to_string();
  if (!text) return data_->stack;
  return *std::move(text);
}

namespace detail {

Error Engine::misuse(std::string message) {
  return Error(ErrorData{.kind = Error::Kind::Misuse,
                         .message = message,
                         .type = Error::Type::TypeError,
                         .text = std::move(message)});
}

void fail_to_unwrap(const Error* error) {
  fmt::print(stderr, "i6: a Result was used without being tested: {}\n",
             error != nullptr ? error->message() : "it is no error");
  std::abort();
}

Error Engine::failure(Error::Kind kind, std::string message) {
  return Error(ErrorData{.kind = kind, .message = std::move(message)});
}

Error Engine::describe_exception(internal::Value thrown, std::optional<SourceLocation> location) {
  ErrorData data{.message = summarize_exception(*isolate_, thrown),
                 .location = std::move(location),
                 .thrown = wrap(thrown)};
  // An error that has left every script may outlive the isolate.
  if (auto* object = thrown.try_as<internal::JSObject>(*isolate_); object != nullptr && !is_script_running())
    data.stack = peek_error_stack(*isolate_, object, data.message);
  data.charge.add(owner_, bytes_of(data));
  return Error(std::move(data));
}

Error Engine::describe_rejection(const internal::JSPromise* promise) {
  return describe_exception(promise->result(), locate_rejection(*isolate_, promise->result()));
}

Error Engine::take_error() {
  std::optional<Error> error = std::exchange(pending_refusal_, std::nullopt);
  const Completion<internal::Value> caught = isolate_->catch_exception();
  if (caught.threw()) return take_termination();
  if (!error) error = describe_exception(caught.value(), locate_exception(*isolate_, caught.value()));
  // The error itself counts.
  if (check_limits().threw()) return take_termination();
  return *std::move(error);
}

Error Engine::take_termination() {
  internal::Isolate& isolate = *isolate_;
  const internal::Termination termination = isolate.termination;
  // Termination stays pending until it has passed through every host function.
  if (depth_ == 1) {
    isolate.termination = internal::Termination::None;
    root(isolate, internal::Root::Exception) = internal::Value::hole();
    discard_jobs(isolate);
    if (termination == internal::Termination::HeapLimit) recoveries_due_ = 2;
  }
  switch (termination) {
    case internal::Termination::HeapLimit:
      return failure(Error::Kind::HeapLimit, "The script reached the heap limit");
    case internal::Termination::TimeLimit:
      return failure(Error::Kind::TimeLimit, "The script reached the time limit");
    default: return failure(Error::Kind::Terminated, "The script was terminated");
  }
}

internal::Thrown Engine::refuse(Error error) {
  pending_refusal_ = std::move(error);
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

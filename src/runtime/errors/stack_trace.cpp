#include "runtime/errors/stack_trace.h"

#include "bytecode/instructions.h"
#include "heap/forbidding_scopes.h"
#include "runtime/async/promise.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/call_site.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// Making an error must not fail.
constexpr uint32_t max_recorded_calls = FixedArray::max_bounded_length() / CallSite::word_count;

// Nothing unless Error.stackTraceLimit is a number.
std::optional<uint32_t> stack_trace_limit(Isolate& isolate) {
  const Value limit = peek_property(isolate.intrinsic(Intrinsic::ErrorConstructor), names::stack_trace_limit);
  if (!is_number(isolate, limit)) return std::nullopt;
  return static_cast<uint32_t>(std::fmin(std::fmax(number_value(isolate, limit), 0), max_recorded_calls));
}

bool is_shown(const Heap& heap, const JSCallable* function) {
  const Builtin identity = builtin_of(heap, function);
  return !function->shared->is(SharedFunction::IsHiddenFromTraces) && identity != Builtin::FunctionCall &&
         identity != Builtin::FunctionApply;
}

FixedArray* record_calls(Isolate& isolate, uint32_t limit, Value skip_until) {
  ValueList words(isolate);
  const auto record = [&](Value function, Value receiver, uint32_t offset, CallSite::Kind kind) {
    const Value site[CallSite::word_count] = {function, receiver.is_hole() ? Value::undefined() : receiver,
                                              Value::smi(offset), Value::smi(static_cast<int>(kind))};
    words.append(site);
    --limit;
  };
  bool is_skipping = skip_until.is<JSFunction>(isolate);
  for (ActivationIterator call(isolate); !call.done() && limit > 0; call.advance()) {
    if (is_skipping) {
      is_skipping = Value(call->function) != skip_until;
    } else if (is_shown(isolate, call->function)) {
      record(call->function, call.read_receiver(), call->offset,
             call->is_construct ? CallSite::Kind::Construct : CallSite::Kind::Call);
    }
  }
  ValueList awaiting(isolate);
  if (!is_skipping && limit > 0) collect_awaiting_functions(isolate, awaiting, limit);
  for (const Value value : awaiting) {
    if (const auto* generator = value.try_as<JSGenerator>(isolate)) {
      record(generator->function.value(), generator->registers->get(this_register),
             generator->suspend_offset->to_count(), CallSite::Kind::Await);
    } else {
      const auto* element = value.as<ElementReaction>(isolate);
      record(element->combinator, Value::undefined(), element->index->to_count(),
             CallSite::Kind::PromiseElement);
    }
  }
  return FixedArray::of(isolate, words);
}

void put_own(JSObject* holder, Value name, Value value, Attributes attributes) {
  if (holder->find_named(name).exists()) {
    holder->redefine_named(name, value, attributes);
  } else {
    holder->add_named(name, value, attributes);
  }
}

// The object itself, or the prototype that it inherits its stack from. Null if there is none.
JSObject* find_holder(JSObject* object) {
  while (object != nullptr && !object->find_named(symbols::stack_trace).exists())
    object = object->prototype();
  return object;
}

void append_calls(Isolate& isolate, const FixedArray* words, StringBuilder& text) {
  for (uint32_t index = 0; index < words->length() / CallSite::word_count && !isolate.poll.must_stop();
       ++index) {
    text.append(Text("\n    at "));
    CallSite::read(words, index).append_to(isolate, text);
  }
}

Completion<Value> format_calls(Isolate& isolate, JSObject* holder, const FixedArray* words) {
  StringBuilder text(isolate);
  if (const Completion<String*> header = error_to_string(isolate, holder); header.threw()) {
    TRY(isolate.catch_exception());
    text.append(Text("<error>"));
  } else {
    text.append(header.value());
  }
  append_calls(isolate, words, text);
  TRY(isolate.check_stack());
  return text.finish();
}

Completion<Value> create_call_sites(Isolate& isolate, FixedArray* words) {
  JSArray* sites = create_array(isolate, ElementsKind::Packed);
  for (uint32_t index = 0; index < words->length() / CallSite::word_count; ++index) {
    auto* site = create_object<JSCallSite>(isolate, Intrinsic::CallSitePrototype);
    site->words = words;
    site->index = Value::smi(index);
    TRY(sites->push(site));
  }
  return sites;
}

// Error.prepareStackTrace may itself read a stack, which then gets the default format.
Completion<Value> prepare_stack(Isolate& isolate, JSObject* holder, FixedArray* words) {
  Field<Value>& is_preparing = isolate.realm()->slot(RealmSlot::IsPreparingStack);
  if (is_preparing->is_true()) return format_calls(isolate, holder, words);
  JSObject* constructor = isolate.intrinsic(Intrinsic::ErrorConstructor);
  const Value prepare = TRY(get(isolate, constructor, names::prepare_stack_trace));
  if (!is_callable(isolate, prepare)) return format_calls(isolate, holder, words);
  const Value sites = TRY(create_call_sites(isolate, words));
  is_preparing = Value::boolean(true);
  const Completion<Value> result = call(isolate, prepare, constructor, holder, sites);
  is_preparing = Value::boolean(false);
  return result;
}

}  // namespace

void capture_stack_trace(Isolate& isolate, JSObject* holder, Value skip_until) {
  const std::optional<uint32_t> limit = stack_trace_limit(isolate);
  const Value calls =
      limit.has_value() ? Value(record_calls(isolate, *limit, skip_until)) : Value::undefined();
  const AccessorPair* accessors =
      AccessorPair::create(isolate, isolate.intrinsic(Intrinsic::ErrorStackGetter),
                           isolate.intrinsic(Intrinsic::ErrorStackSetter));
  create_lazy_properties(holder);
  put_own(holder, names::stack, accessors, Attributes::Configurable | Attributes::Accessor);
  put_own(holder, symbols::stack_trace, calls, Attributes::NonEnumerable);
}

Completion<Value> get_error_stack(Isolate& isolate, JSObject* receiver) {
  JSObject* holder = find_holder(receiver);
  if (holder == nullptr) return Value::undefined();
  const Value stored = holder->read(holder->find_named(symbols::stack_trace));
  if (!stored.is<FixedArray>(isolate)) return stored;
  const Value stack = TRY(prepare_stack(isolate, holder, stored.as<FixedArray>(isolate)));
  set_error_stack(holder, stack);
  return stack;
}

std::string peek_error_stack(Isolate& isolate, JSObject* error, const std::string& first_line) {
  const NoScriptScope no_script(isolate);
  const Value stored = peek_property(error, symbols::stack_trace);
  if (stored.is<String>(isolate)) return stored.as<String>(isolate)->to_utf8();
  if (!stored.is<FixedArray>(isolate)) return {};
  StringBuilder text(isolate);
  append_calls(isolate, stored.as<FixedArray>(isolate), text);
  return first_line + text.text().to_utf8();
}

void set_error_stack(JSObject* receiver, Value value) {
  if (JSObject* holder = find_holder(receiver))
    holder->write(holder->find_named(symbols::stack_trace), value);
}

Completion<String*> error_to_string(Isolate& isolate, JSObject* error) {
  const auto read = [&](PropertyKey key, const char* fallback) -> Completion<String*> {
    const Value value = TRY(get(isolate, error, key));
    return value.is_undefined() ? String::create(isolate, fallback) : to_string(isolate, value);
  };
  String* name = TRY(read(names::name, "Error"));
  String* message = TRY(read(names::message, ""));
  if (name->length() == 0) return message;
  if (message->length() == 0) return name;
  return String::concat(isolate, TRY(String::concat(isolate, name, String::create(isolate, ": "))), message);
}

}  // namespace i6::internal

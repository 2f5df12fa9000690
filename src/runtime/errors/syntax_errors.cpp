#include "runtime/errors/syntax_errors.h"

#include "runtime/errors/errors.h"

namespace i6::internal {
namespace {

struct StoredPlace : Record {
  Field<Script> script;
  Field<Value> start;
  Field<Value> end;
  Field<Value> is_incomplete;
};

}  // namespace

Thrown throw_syntax_error_at(Isolate& isolate, ErrorPlace place, const std::string& message) {
  JSObject* error =
      create_error(isolate, Intrinsic::SyntaxErrorPrototype, TRY(String::from_utf8(isolate, message)));
  auto* stored = Record::create<StoredPlace>(isolate);
  stored->script = place.script;
  stored->start = Value::smi(place.start);
  stored->end = Value::smi(place.end);
  stored->is_incomplete = Value::boolean(place.is_incomplete);
  error->add_named(symbols::error_position, stored, Attributes::None);
  return isolate.throw_value(error);
}

std::optional<ErrorPlace> syntax_error_place(const Heap& heap, Value thrown) {
  const auto* error = thrown.try_as<JSObject>(heap);
  const Slot slot = error != nullptr ? error->find_named(symbols::error_position) : Slot();
  if (!slot.exists()) return std::nullopt;
  const auto* stored = error->read(slot).as<StoredPlace>(heap);
  return ErrorPlace{stored->script, stored->start->to_count(), stored->end->to_count(),
                    stored->is_incomplete->is_true()};
}

}  // namespace i6::internal

#include "runtime/scripts/scripts.h"

#include "bytecode/decoder.h"
#include "bytecode/runtime_functions.h"
#include "bytecode/source_positions.h"
#include "runtime/code_cache/code_cache.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/parsed_source.h"
#include "syntax/expression_text.h"

namespace i6::internal {
namespace {

CulpritRole role_of_operand(const Decoder& instruction) {
  if (instruction.opcode() == Opcode::Call || instruction.opcode() == Opcode::Construct)
    return CulpritRole::Callee;
  if (instruction.opcode() != Opcode::CallRuntime) return CulpritRole::Subject;
  const auto function = static_cast<RuntimeFunction>(instruction.as<op::CallRuntime>().function);
  const bool is_call =
      function == RuntimeFunction::CallSpread || function == RuntimeFunction::ConstructSpread;
  return is_call ? CulpritRole::Callee : CulpritRole::Subject;
}

}  // namespace

Completion<JSFunction*> compile_script(Isolate& isolate, String* source, Value name) {
  TRY(source->flatten());
  CompiledSource compiled;
  TRY(compile_source(isolate, create_script(isolate, source, name), {.goal = ParseGoal::Script}, compiled));
  return create_closure(compiled.code, Value::undefined());
}

Completion<void> compile_function(Isolate& isolate, SharedFunction* function) {
  if (TRY(load_cached_function(isolate, function))) return {};
  TRY(ParsedSource(isolate, function->script, outer_scopes_of(function), ParsedSource::request_for(function))
          .compile_into(function));
  record_function(isolate, function);
  return {};
}

// Keeping the text of every callee would cost more than parsing again for the few that fail.
std::optional<std::string> describe_culprit(Isolate& isolate) {
  const ActivationIterator running(isolate);
  if (running.done() || running->function->shared->is(SharedFunction::IsNative)) return std::nullopt;
  const SharedFunction* function = running->function->shared;
  ParseRequest request = ParsedSource::request_for(function);
  if (request.traits.is_default_constructor) return std::nullopt;
  request.culprit_position = source_position(function, running->offset);
  request.culprit_role = role_of_operand(Decoder(function->bytecode, running->offset));
  const ParsedSource parsed(isolate, function->script, outer_scopes_of(function), request);
  if (parsed.tree().culprit == nullptr) return std::nullopt;
  return expression_text(parsed.tree().culprit, function->script->source->text());
}

uint32_t source_position(const SharedFunction* function, uint32_t offset) {
  if (function->bytecode != nullptr) return find_source_position(function->bytecode->positions, offset);
  const auto* data = function->parse_data->try_as<FixedArray>(function->heap());
  const ByteArray* flushed =
      data != nullptr ? reinterpret_cast<const ParseData*>(data)->flushed_positions.get() : nullptr;
  return flushed != nullptr ? find_source_position(flushed, offset) : function->source_start;
}

}  // namespace i6::internal

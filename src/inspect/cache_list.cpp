#include "inspect/cache_list.h"

#include "runtime/realms/factory.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

// The name for an instruction without a constant one, or null if it has no cache.
const char* generic_name(Opcode opcode) {
  switch (opcode) {
    case Opcode::Call: return "()";
    case Opcode::Construct: return "new";
    case Opcode::In: return "in";
    case Opcode::InstanceOf: return "instanceof";
    default: return opcode >= Opcode::LoadGlobal && opcode <= Opcode::DefineKeyed ? "[]" : nullptr;
  }
}

CacheState state_at(const Bytecode* bytecode, Opcode opcode, int32_t site) {
  if (opcode == Opcode::Call || opcode == Opcode::Construct)
    return state_of(site_at<CalleeSite>(bytecode->feedback, site));
  if (opcode == Opcode::LoadGlobal || opcode == Opcode::StoreGlobal)
    return state_of(site_at<GlobalSite>(bytecode->feedback, site));
  return state_of(site_at<PropertySite>(bytecode->feedback, site));
}

}  // namespace

std::optional<CacheSummary> summarize_cache(Heap& heap, const Bytecode* bytecode,
                                            const Decoder& instruction) {
  if (generic_name(instruction.opcode()) == nullptr) return std::nullopt;
  CacheSummary cache{.name = String::intern(heap, generic_name(instruction.opcode()))};
  instruction.for_each_operand([&](OperandKind kind, int32_t operand) {
    if (kind == OperandKind::Constant) cache.name = bytecode->constant(operand);
    if (kind == OperandKind::Site) cache.site = operand;
  });
  if (const auto* symbol = cache.name.try_as<Symbol>(heap)) cache.name = symbol->description;
  cache.state = state_at(bytecode, instruction.opcode(), cache.site);
  return cache;
}

Completion<Value> list_inline_caches(Isolate& isolate, const SharedFunction* function) {
  const Bytecode* bytecode = function->bytecode;
  JSArray* list = create_array(isolate);
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    const std::optional<CacheSummary> cache = summarize_cache(isolate, bytecode, at);
    if (!cache) continue;
    const Script::Location location = function->script->locate(source_position(function, at.offset()));
    JSObject* entry = create_plain_object(isolate);
    entry->add_named(names::name, cache->name);
    entry->add_named(String::intern(isolate, "state"), String::intern(isolate, name_of(cache->state)));
    entry->add_named(String::intern(isolate, "line"), Value::smi(location.line));
    entry->add_named(String::intern(isolate, "column"), Value::smi(location.column));
    TRY(list->push(entry));
  }
  return list;
}

}  // namespace i6::internal

#include "builtins/builtin.h"
#include "builtins/iterator_steps.h"
#include "builtins/regexp_literal.h"

namespace i6::internal {
namespace {

constexpr const IntrinsicSpec* intrinsic_specs[] = {
#define I6_ENTRY(name, spec) &(spec),
    I6_INTRINSICS(I6_ENTRY)
#undef I6_ENTRY
};

Completion<Value> step_builtin_iterator(Isolate& isolate, Builtin next, Value iterator) {
  auto* object = iterator.as<JSObject>(isolate);
  const Type type = object->type();
  if (next == Builtin::ArrayIteratorNext && type == Type::ArrayIterator)
    return step_array_iterator(isolate, object);
  if (next == Builtin::MapIteratorNext && type == Type::MapIterator)
    return step_map_iterator(isolate, object);
  if (next == Builtin::SetIteratorNext && type == Type::SetIterator)
    return step_set_iterator(isolate, object);
  if (next == Builtin::StringIteratorNext && type == Type::StringIterator)
    return step_string_iterator(isolate, object);
  if (next == Builtin::GeneratorNext && type == Type::Generator) return step_generator(isolate, object);
  if (next == Builtin::IteratorHelperNext && type == Type::IteratorHelper)
    return step_iterator_helper(isolate, object);
  return no_shortcut;
}

}  // namespace

void install_builtin_hooks(IsolateHooks& hooks) {
  hooks.intrinsic_specs = intrinsic_specs;
  hooks.create_regexp = evaluate_regexp_literal;
  hooks.step_builtin_iterator = step_builtin_iterator;
}

}  // namespace i6::internal

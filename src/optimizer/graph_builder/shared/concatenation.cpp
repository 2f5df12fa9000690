#include "optimizer/graph_builder/shared/concatenation.h"

#include "objects/joined_keys.h"

namespace i6::internal::ir::graph_builder {
namespace {

Completion<Value> join_two(Isolate& isolate, Value left, Value right) {
  return String::concat(isolate, left.as<String>(isolate), right.as<String>(isolate));
}

Completion<Value> join_two_as_key(Isolate& isolate, Value left, Value right) {
  return join_key(isolate, left.as<String>(isolate), right.as<String>(isolate));
}

Completion<Value> join_three(Isolate& isolate, Value first, Value second, Value third) {
  return String::concat(isolate, first.as<String>(isolate), second.as<String>(isolate),
                        third.as<String>(isolate));
}

}  // namespace

Node* join_strings(Core& core, const Nodes& strings) {
  I6_ASSERT(strings.size() == 2 || strings.size() == 3);
  if (strings.size() == 2) return core.call_throwing_helper(join_two, strings, types::string);
  return core.call_throwing_helper(join_three, strings, types::string);
}

void note_use_as_key(Node* key) {
  if (key->op != Op::CallRuntime) return;
  CFunction& function = key->data<RuntimeCall>().function;
  if (function.anchored == to_anchored(join_two)) function.anchored = to_anchored(join_two_as_key);
}

}  // namespace i6::internal::ir::graph_builder

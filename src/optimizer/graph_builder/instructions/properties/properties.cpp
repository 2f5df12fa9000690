// The instructions that access properties, and the guards of their cases.
#include "ic/inline_cache.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/instructions/properties/property_access.h"
#include "optimizer/graph_builder/shared/concatenation.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal::ir::graph_builder {
namespace {

TypeTest test_for_primitive(Type type) {
  switch (type) {
    case Type::String: return TypeTest::String;
    case Type::Symbol: return TypeTest::Symbol;
    case Type::Number: return TypeTest::Number;
    case Type::BigInt: return TypeTest::BigInt;
    default: I6_UNREACHABLE();
  }
}

void check_case(Core& core, Node* receiver, const CaseGroup& group) {
  if (group.maps[0]->is_object()) {
    core.check_maps(receiver, group.maps);
  } else {
    check_type(core, receiver, test_for_primitive(group.maps[0]->type));
  }
}

Path split_on_case(Core& core, Node* receiver, const CaseGroup& group) {
  if (group.maps[0]->is_object()) return core.split_on_maps(receiver, group.maps);
  return core.split(Op::BranchType, {receiver}, test_for_primitive(group.maps[0]->type));
}

// Bundlers make a module's exports getters, by redefining them, which leaves a dictionary. As a watched
// object it has a cell for each, and so they can be inlined.
void watch_namespace(const Core& core, const PropertyAccess& access) {
  auto* object = core.constant_as<JSObject>(access.receiver);
  const auto* name = core.constant_as<String>(access.key);
  if (object == nullptr || name == nullptr || !name->is_interned() || object->type() != Type::Object ||
      !object->is_plain_dictionary() || object->has_any_element())
    return;
  if (const Slot slot = object->find_named(name); slot.exists() && slot.details.is_accessor())
    object->become_watched();
}

bool have_one_key(const AccessCase* first) {
  for (const AccessCase* entry = first; entry != nullptr; entry = entry->next) {
    if (entry->name.get() != first->name.get()) return false;
  }
  return first->name.get() != any_name;
}

// Data that was made before a field first held a fraction may last for the whole run.
void migrate_if_expected(Core& core, Node* receiver, const Vector<CaseGroup>& groups) {
  const auto expects_migrants = [](const CaseGroup& group) {
    return std::ranges::any_of(group.maps, [](const Map* map) { return map->is(Map::IsMigrationTarget); });
  };
  if (core.compiled_function()->deoptimization_count != 0 && !core.known_maps(receiver) &&
      std::ranges::any_of(groups, expects_migrants))
    core.emit(Op::Migrate, {receiver});
}

// Finishes the instruction where one of the site's cases applies. If they are complete, all else deoptimizes.
void access_by_cases(Core& core, const PropertyAccess& access) {
  const PropertySite::State state = access.site.state();
  bool is_complete = !state.saw_uncacheable && state.relapses == 0 &&
                     state_of(access.site) != CacheState::Megamorphic && core.speculates();
  const auto* first = access.site.cases->try_as<AccessCase>(core.isolate());
  const bool is_key_known =
      access.key->op == Op::Constant && (!access.key->is_only(types::smi) || access.key->number >= 0);
  // One check of the key must serve all cases, and its failure would deoptimize.
  if (first != nullptr && !is_key_known) {
    if (!have_one_key(first) || (!is_complete && first->name.get() != any_index)) return;
  }
  if (first == nullptr && is_complete && core.skip_unless_it_runs()) return;
  const auto [groups, leaves_some_out] = usable_cases(core, access);
  if (groups.empty()) return;
  if (leaves_some_out) is_complete = false;

  if (!is_key_known && first->name.get() != any_index) {
    Node* name = core.check(DeoptReason::WrongValue, Op::ToName, {access.key});
    core.check(DeoptReason::WrongValue, Op::CheckSame, {name, core.constant(first->name)});
  } else if (!is_complete && groups[0].model->name.get() == any_index) {
    return;  // The general path may be for odd keys, or for elements that the cases do not cover.
  }
  migrate_if_expected(core, access.receiver, groups);
  for (const CaseGroup& group : groups) {
    const bool is_last = &group == &groups.back();
    Path other;
    if (is_last && is_complete) {
      check_case(core, access.receiver, group);
    } else {
      other = split_on_case(core, access.receiver, group);
    }
    if (is_last) core.weigh(other, mir::odds::unlikely);
    if (core.is_reachable()) perform_action(core, access, group);
    if (!core.resume(std::move(other))) return;
  }
}

void access_property(Core& core, const PropertyAccess& access) {
  note_use_as_key(access.key);
  watch_namespace(core, access);
  access_by_cases(core, access);
  if (core.is_reachable()) access_generically(core, access);
}

}  // namespace

void reduce_get(Core& core) {
  const auto& get = core.op<op::GetKeyed>();
  access_property(core, {.site = core.site<PropertySite>(get.site),
                         .receiver = core.read(get.object),
                         .key = core.read(get.key),
                         .self = core.read(get.object)});
}

void reduce_get_super(Core& core) {
  const auto& get = core.op<op::GetSuper>();
  access_property(core, {.site = core.site<PropertySite>(get.site),
                         .receiver = core.read(get.start),
                         .key = core.read(get.key),
                         .self = core.read(get.receiver)});
}

void reduce_set(Core& core) {
  const auto& set = core.op<op::DefineKeyed>();
  access_property(core, {.site = core.site<PropertySite>(set.site),
                         .receiver = core.read(set.object),
                         .key = core.read(set.key),
                         .value = core.read(set.source),
                         .self = core.read(set.object)});
}

void reduce_instance_of(Core& core) {
  const auto& test = core.op<op::InstanceOf>();
  access_property(core, {.site = core.site<PropertySite>(test.site),
                         .receiver = core.read(test.constructor),
                         .key = core.constant(names::prototype),
                         .self = core.read(test.source)});
}

void reduce_load_prototype(Core& core) {
  Node* object = core.read(core.op<op::LoadPrototype>().object);
  auto* known = core.constant_as<JSObject>(object);
  if (known == nullptr || known->type() == Type::Proxy ||
      (!known->is_watched() && !core.heap().depend_on_stability(known->map()))) {
    core.set_result(core.call_runtime(load_prototype, {object}));
    return;
  }
  if (known->is_watched()) core.heap().depend_on(known->own_validity());
  core.set_result(core.constant(known->prototype() == nullptr ? Value::null() : Value(known->prototype())));
}

}  // namespace i6::internal::ir::graph_builder

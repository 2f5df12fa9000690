// Accesses that no case covers: a few shortcuts, and then the inline cache.
#include "codegen/code_space.h"
#include "codegen/routines.h"
#include "ic/inline_cache.h"
#include "optimizer/graph_builder/core/reduction.h"
#include "optimizer/graph_builder/instructions/properties/property_access.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "optimizer/graph_builder/shared/listed_keys.h"

namespace i6::internal::ir::graph_builder {
namespace {

Reduction load_listed_field(Core& core, const PropertyAccess& access) {
  const ListedKey* listed = core.notes<ListedKeys>().find(access.key);
  if (listed == nullptr || !access.receiver->may_be(types::object)) return Reduction::Declined;
  Vector<Path> others;
  core.exclude(others, core.split(Op::BranchSmi, {access.receiver}));
  core.require(others, core.split(Op::BranchSame, {load_map(core, access.receiver), listed->guard}));
  Node* value = core.emit(Op::LoadListedField, {access.receiver, listed->index});
  core.exclude(others, core.split(Op::BranchSame, {value, core.hole()}));
  core.finish(value);
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

// A site that has met an index of -1, say, still reads mostly the elements that are there.
Reduction load_element_if_present(Core& core, const PropertyAccess& access) {
  if (!access.site.map->is_live_weak() || !access.key->may_be(types::smi) ||
      !access.receiver->may_be(types::plain_object) || access.key->form == Form::Float64)
    return Reduction::Declined;
  Vector<Path> others;
  core.require(others, core.split(Op::BranchSmi, {access.key}));
  core.require(others, core.split_on_maps(access.receiver, tagged_array_maps(core)));
  if (core.is_reachable()) {
    Node* index = to_int32(core, access.key);
    core.require(others, core.split(index, Condition::Below, load_length(core, access.receiver)));
    Node* value = load_fast_element(core, load_elements(core, access.receiver), index, ElementsKind::Holey);
    core.exclude(others, core.split(Op::BranchSame, {value, core.hole()}));
    core.finish(value);
  }
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

// Through the data cache, which runs no script.
Reduction load_data(Core& core, const PropertyAccess& access) {
  const PropertySite::State state = access.site.state();
  const bool is_load = state.kind == AccessKind::Get || state.kind == AccessKind::GetMethod;
  if (!is_load || state.saw_more_than_data || access.self != access.receiver ||
      !access.key->may_be(types::string | types::symbol))
    return Reduction::Declined;
  const SiteHistory history = core.history();
  if (history.has_failed_for(DeoptReason::NotData) || history.defeats_guesses()) return Reduction::Declined;

  Node* node = core.graph().make(Op::LoadData, {access.receiver, access.key});
  const auto* text = core.constant_as<String>(access.key);
  if ((text != nullptr && text->is_interned()) || core.constant_as<Symbol>(access.key) != nullptr)
    node->reads = region_of_field(core, core.heap().value_of(access.key));
  node->guess.reason = DeoptReason::NotData;
  node->types = types::any & ~types::hole;
  core.finish(core.add(node));
  return Reduction::Reduced;
}

Node* call_inline_cache(Core& core, const PropertyAccess& access) {
  const PropertySite::State state = access.site.state();
  Node* place = core.address_of(&access.site);
  if (state.kind == AccessKind::InstanceOf)
    return core.call_runtime(cached_instance_of, {access.receiver, access.self, place});
  if (core.opcode() == Opcode::GetSuper)
    return core.call_runtime(cached_super_load, {access.receiver, access.key, place, access.self});
  Nodes inputs{access.receiver, access.key, place};
  if (access.value != nullptr) inputs.push_back(access.value);
  const Routines& routines = CodeSpace::of(core.isolate())->routines();
  const Routine routine{routines.access(state.kind, state.is_keyed ? KeyKind::Any : KeyKind::Name)};
  return core.add_call(core.graph().make(Op::CallCache, inputs, routine));
}

}  // namespace

void access_generically(Core& core, const PropertyAccess& access) {
  if (core.opcode() == Opcode::GetKeyed) {
    attempt(core, load_listed_field, access);
    attempt(core, load_element_if_present, access);
  }
  attempt(core, load_data, access);
  if (!core.is_reachable()) return;
  const AccessKind kind = access.site.state().kind;
  const bool is_test = kind == AccessKind::Has || kind == AccessKind::InstanceOf;
  Node* result = call_inline_cache(core, access);
  result->types = is_test ? types::boolean : types::any & ~types::hole;
  core.finish(result);
}

}  // namespace i6::internal::ir::graph_builder

// Chooses the cases of a site that can matter here, and groups those that compile to the same code.
#include "ic/inline_cache.h"
#include "optimizer/graph_builder/instructions/properties/property_access.h"
#include "optimizer/graph_builder/shared/elements.h"

namespace i6::internal::ir::graph_builder {
namespace {

using Cases = Vector<const AccessCase*>;

bool is_element_action(Action action) {
  return action == Action::LoadElement || action == Action::HasElement || action == Action::LoadCharacter ||
         action == Action::StoreElement;
}

bool is_supported(const AccessCase* access) {
  const AccessShape shape = access->shape();
  if (shape.action == Action::General || shape.location == Location::Dictionary) return false;
  return shape.action != Action::Store || shape.location != Location::Cell ||
         access->cell()->state() == PropertyCell::State::Mutable;
}

Representation representation_in(const AccessCase* access) {
  const Map* map = access->guarded_map();
  return map->details_at(map->find_field(access->name)).representation;
}

bool have_same_code(const AccessCase* model, const AccessCase* other) {
  const AccessShape first = model->shape();
  const AccessShape second = other->shape();
  if (first.action != second.action || model->name.get() != other->name.get() ||
      !model->guarded_map()->is_object() || !other->guarded_map()->is_object())
    return false;
  if (first.action == Action::LoadElement && is_fast(first.elements_kind) && is_fast(second.elements_kind)) {
    return first.is_array == second.is_array &&
           holds_doubles(first.elements_kind) == holds_doubles(second.elements_kind) &&
           first.allows_missing == second.allows_missing;
  }
  if (is_element_action(first.action)) return first.bits() == second.bits();
  if (first.action == Action::AddField || first.location != second.location ||
      model->data.get() != other->data.get())
    return false;
  if (first.location == Location::Cell || (first.action != Action::Load && first.action != Action::Store))
    return true;
  if (representation_in(model) == representation_in(other)) return true;
  return first.action == Action::Load && !is_boxed(representation_in(model)) && !is_boxed(representation_in(other));
}

// A site is shared by all the callers of its function, but here the receiver may be known. Then its cases can
// be had even if the site has given up on listing them.
Cases cases_for_known_maps(Core& core, const PropertyAccess& access) {
  const std::optional<Maps> known = core.known_maps(access.receiver);
  if (!known || access.key->op != Op::Constant || !access.key->is_only(types::string | types::symbol))
    return {};
  Cases cases;
  for (Map* map : *known) {
    const AccessCase* found =
        case_for_map(core.isolate(), access.site, map, core.constant_as<JSObject>(access.receiver),
                     core.heap().value_of(access.key));
    if (found == nullptr || !is_supported(found)) return {};
    cases.push_back(found);
  }
  return cases;
}

// The oldest first.
Cases cases_of_site(const Core& core, const PropertySite& site) {
  Cases cases;
  for (const auto* entry = site.cases->try_as<AccessCase>(core.isolate()); entry != nullptr;
       entry = entry->next)
    cases.insert(cases.begin(), entry);
  return cases;
}

bool is_for_other_key(Core& core, const AccessCase* entry, const Node* key) {
  if (key->op != Op::Constant) return false;
  return entry->name.get() != (key->is_only(types::smi) ? any_index : core.heap().value_of(key));
}

// `map` is the one that the receiver has after any change of its elements kind.
void add_to_group(Vector<CaseGroup>& groups, const AccessCase* entry, Map* map) {
  const AccessShape shape = entry->shape();
  const auto joined = std::ranges::find_if(groups, [&](const CaseGroup& group) {
    return have_same_code(group.model, entry) ||
           (shape.action == Action::StoreElement && group.model->shape().action == Action::StoreElement &&
            group.maps == Maps{map});
  });
  if (joined == groups.end()) {
    groups.push_back({entry, {map}, shape});
    return;
  }
  if (!contains(joined->maps, map)) joined->maps.push_back(map);
  joined->shape.allows_missing = joined->shape.allows_missing || shape.allows_missing;
  if (is_fast(joined->shape.elements_kind))
    joined->shape.elements_kind = unite(joined->shape.elements_kind, shape.elements_kind);
}

}  // namespace

UsableCases usable_cases(Core& core, const PropertyAccess& access) {
  Cases cases = cases_for_known_maps(core, access);
  if (cases.empty()) cases = cases_of_site(core, access.site);
  const std::optional<Maps> known = core.known_maps(access.receiver);
  UsableCases usable;
  for (const AccessCase* entry : cases) {
    if (entry->is_obsolete()) {
      // Its receivers may keep coming without ever leaving a case that lasts until the next compilation.
      if (core.history().has_failed_repeatedly()) usable.leaves_some_out = true;
      continue;
    }
    const Action action = entry->shape().action;
    if (!is_supported(entry) || (action == Action::TypedArrayLength && access.self != access.receiver)) {
      usable.leaves_some_out = true;
      continue;
    }
    if (is_for_other_key(core, entry, access.key)) continue;
    Map* map = entry->guarded_map();
    const bool may_change_kind = action == Action::StoreElement;
    if (!access.receiver->may_be(types_of(map) | (map->type == Type::Number ? types::smi : 0))) continue;
    if (known && !may_change_kind && !contains(*known, map)) continue;
    core.heap().depend_on(entry->validity.get());
    if (may_change_kind && entry->target_map() != nullptr) {
      change_elements_kind(core, access.receiver, map, entry->target_map());
      map = entry->target_map();
    }
    add_to_group(usable.groups, entry, map);
  }
  return usable;
}

}  // namespace i6::internal::ir::graph_builder

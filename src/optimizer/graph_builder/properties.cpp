// Translates access cases to IR: the guards of each, then its action.
#include "ic/inline_cache.h"
#include "optimizer/graph_builder/builder.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir {
namespace {

bool is_element_action(Action action) { return action >= Action::LoadElement; }

bool is_supported(const AccessCase* access) {
  const AccessShape shape = access->shape();
  if (shape.action == Action::General || shape.location == Location::Dictionary) return false;
  return shape.action != Action::Store || shape.location != Location::Cell ||
         access->cell()->state() == PropertyCell::State::Mutable;
}

Types types_for(Representation representation) {
  constexpr Types table[] = {types::smi, types::number, types::any & ~(types::smi | types::hole),
                             types::any & ~types::hole};
  return table[static_cast<size_t>(representation)];
}

Completion<Value> test_instance_slowly(Isolate& isolate, Value value, Value prototype) {
  return Value::boolean(TRY(is_instance_by_prototype(isolate, value, prototype)));
}

}  // namespace

void Builder::visit_property() {
  const Opcode opcode = scope_->at.opcode();
  if (opcode == Opcode::LoadPrototype) {
    Node* object = read(op<op::LoadPrototype>().object);
    const auto* known = heap_.constant_as<JSObject>(object);
    if (known == nullptr || known->type() == Type::Proxy ||
        (!known->is_watched() && !heap_.depend_on_stability(known->map()))) {
      set_result(call_runtime(load_prototype, {object}));
      return;
    }
    if (known->is_watched()) heap_.depend_on(heap_.constant_as<JSObject>(object)->own_validity());
    set_result(constant(known->prototype() == nullptr ? Value::null() : Value(known->prototype())));
  } else if (opcode == Opcode::GetSuper) {
    const auto& get = op<op::GetSuper>();
    access_property(
        {site<PropertySite>(get.site), read(get.start), read(get.key), nullptr, read(get.receiver)});
  } else if (opcode == Opcode::InstanceOf) {
    const auto& test = op<op::InstanceOf>();
    access_property({site<PropertySite>(test.site), read(test.constructor), constant(names::prototype),
                     nullptr, read(test.source)});
  } else if (opcode == Opcode::SetNamed || opcode == Opcode::SetKeyed || opcode == Opcode::DefineKeyed) {
    const auto& set = op<op::DefineKeyed>();
    access_property(
        {site<PropertySite>(set.site), read(set.object), read(set.key), read(set.source), read(set.object)});
  } else {
    const auto& get = op<op::GetKeyed>();
    access_property(
        {site<PropertySite>(get.site), read(get.object), read(get.key), nullptr, read(get.object)});
  }
}

// Cases that compile to the same code share one check of their maps.
bool Builder::can_join(const CaseGroup& group, const AccessCase* other) const {
  const AccessCase* model = group.model;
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
  const auto representation = [&](const AccessCase* access) {
    const Map* map = access->guarded_map();
    return map->details_at(map->find_field(access->name)).representation;
  };
  if (first.action == Action::Store) return representation(model) == representation(other);
  return (representation(model) == Representation::Double) ==
         (representation(other) == Representation::Double);
}

// A site is shared by all the callers of its function, but here the receiver may be known. Then its cases can
// be had even if the site has given up on listing them.
Vector<const AccessCase*> Builder::cases_for_known_maps(const PropertyAccess& access) {
  const std::optional<Maps> known = known_maps(access.receiver);
  if (!known || access.key->op != Op::Constant || !access.key->is_only(types::string | types::symbol))
    return {};
  Vector<const AccessCase*> cases;
  for (Map* map : *known) {
    const AccessCase* found = case_for_map(
        isolate_, access.site, map, heap_.constant_as<JSObject>(access.receiver), heap_.value_of(access.key));
    if (found == nullptr || !is_supported(found)) return {};
    cases.push_back(found);
  }
  return cases;
}

Vector<Builder::CaseGroup> Builder::usable_cases(const PropertyAccess& access,
                                                 Vector<const AccessCase*> cases, bool& is_complete) {
  const std::optional<Maps> known = known_maps(access.receiver);
  std::erase_if(cases, [&](const AccessCase* entry) {
    if (entry->is_obsolete()) {
      // Its receivers may keep coming without ever leaving a case that lasts until the next compilation.
      if (history().has_failed_repeatedly()) is_complete = false;
      return true;
    }
    if (!is_supported(entry) ||
        (entry->shape().action == Action::TypedArrayLength && access.self != access.receiver)) {
      is_complete = false;
      return true;
    }
    return access.key->op == Op::Constant &&
           entry->name.get() != (access.key->is_only(types::smi) ? any_index : heap_.value_of(access.key));
  });
  Vector<CaseGroup> groups;
  for (const AccessCase* entry : cases) {
    Map* map = entry->guarded_map();
    const bool may_change_kind = entry->shape().action == Action::StoreElement;
    if (!access.receiver->may_be(types_of(map) | (map->type == Type::Number ? types::smi : 0))) continue;
    if (known && !may_change_kind && std::ranges::find(*known, map) == known->end()) continue;
    heap_.depend_on(entry->validity.get());
    if (may_change_kind && entry->target_map() != nullptr) {
      change_elements_kind(access.receiver, map, entry->target_map());
      map = entry->target_map();
    }
    const auto joined = std::ranges::find_if(groups, [&](const CaseGroup& group) {
      return can_join(group, entry) ||
             (may_change_kind && group.model->shape().action == Action::StoreElement &&
              group.maps == Maps{map});
    });
    if (joined == groups.end()) {
      groups.push_back({entry, {map}, entry->shape()});
      continue;
    }
    if (std::ranges::find(joined->maps, map) == joined->maps.end()) joined->maps.push_back(map);
    joined->shape.allows_missing = joined->shape.allows_missing || entry->shape().allows_missing;
    if (is_fast(joined->shape.elements_kind))
      joined->shape.elements_kind = unite(joined->shape.elements_kind, entry->shape().elements_kind);
  }
  return groups;
}

// Returns the path on which the case does not apply. For the last one, that is a deoptimization.
Builder::Path Builder::guard_case(const PropertyAccess& access, const CaseGroup& group, bool is_last) {
  const Map* map = group.maps[0];
  if (!map->is_object()) {
    constexpr TypeTest tests[] = {TypeTest::String, TypeTest::Symbol, TypeTest::Number, TypeTest::BigInt};
    const TypeTest test = tests[static_cast<size_t>(map->type)];
    if (!is_last) return split(Op::BranchType, {access.receiver}, test);
    check_type(access.receiver, test);
    return {};
  }
  if (!is_last) return split_on_maps(access.receiver, group.maps);
  check_maps(access.receiver, group.maps);
  return {};
}

// Bundlers make a module's exports getters, by redefining them, which leaves a dictionary. As a watched
// object it has a cell for each, and so they can be inlined.
void Builder::watch_namespace(const PropertyAccess& access) {
  auto* object = heap_.constant_as<JSObject>(access.receiver);
  const auto* name = heap_.constant_as<String>(access.key);
  if (object == nullptr || name == nullptr || !name->is_interned() || object->type() != Type::Object ||
      !object->is_plain_dictionary() || object->has_any_element())
    return;
  if (const Slot slot = object->find_named(name); slot.exists() && slot.details.is_accessor())
    object->become_watched();
}

void Builder::access_property(const PropertyAccess& access) {
  watch_namespace(access);
  const PropertySite::State state = access.site.state();
  bool is_complete = !state.saw_uncacheable && state.relapses == 0 &&
                     state_of(access.site) != CacheState::Megamorphic && speculates();
  // One check of the key must serve all cases, and its failure would deoptimize.
  const auto* first = access.site.cases->try_as<AccessCase>(isolate_);
  bool has_one_key = first != nullptr;
  for (const AccessCase* entry = first; entry != nullptr; entry = entry->next)
    has_one_key = has_one_key && entry->name.get() == first->name.get();
  const bool is_key_known =
      access.key->op == Op::Constant && (!access.key->is_only(types::smi) || access.key->number >= 0);
  if (first != nullptr && !is_key_known &&
      (!has_one_key || (!is_complete && first->name.get() != any_index) || first->name.get() == any_name)) {
    access_generically(access);
    return;
  }
  if (first == nullptr && is_complete && skip_unless_it_runs()) return;
  Vector<const AccessCase*> cases = cases_for_known_maps(access);
  if (cases.empty()) {
    for (const AccessCase* entry = first; entry != nullptr; entry = entry->next)
      cases.insert(cases.begin(), entry);
  }
  const Vector<CaseGroup> groups = usable_cases(access, std::move(cases), is_complete);

  if (!groups.empty() && !is_key_known && first->name.get() != any_index) {
    check(DeoptReason::WrongValue, Op::CheckSame,
          {check(DeoptReason::WrongValue, Op::ToName, {access.key}), constant(first->name)});
  } else if (!groups.empty() && !is_complete && groups[0].model->name.get() == any_index) {
    // The general path may be for odd keys, or for elements that the cases do not cover.
    access_generically(access);
    return;
  }
  // Data that was made before a field first held a fraction may last for the whole run.
  const auto expects_migrants = [](const CaseGroup& group) {
    return std::ranges::any_of(group.maps, [](const Map* map) { return map->is(Map::IsMigrationTarget); });
  };
  if (code_->function->deoptimization_count != 0 && !known_maps(access.receiver) &&
      std::ranges::any_of(groups, expects_migrants))
    emit(Op::Migrate, {access.receiver});
  for (const CaseGroup& group : groups) {
    Path other = guard_case(access, group, is_complete && &group == &groups.back());
    if (&group == &groups.back()) weigh(other, mir::odds::unlikely);
    if (is_reachable()) emit_case(access, group);
    if (!resume(std::move(other))) return;
  }
  access_generically(access);
}

bool Builder::can_load_data(const PropertyAccess& access) const {
  const PropertySite::State state = access.site.state();
  return state.kind <= AccessKind::GetMethod && !state.saw_more_than_data && access.self == access.receiver &&
         access.key->may_be(types::string | types::symbol) &&
         !history().has_failed_for(DeoptReason::NotData) && !history().defeats_guesses();
}

void Builder::load_data(const PropertyAccess& access) {
  Node* node = graph_.make(Op::LoadData, {access.receiver, access.key});
  const auto* text = heap_.constant_as<String>(access.key);
  if ((text != nullptr && text->is_interned()) || heap_.constant_as<Symbol>(access.key) != nullptr)
    node->reads = region_of_field(heap_.value_of(access.key));
  node->guess.reason = DeoptReason::NotData;
  node->types = types::any & ~types::hole;
  finish(add(node));
}

// The key of a `for…in`, on an object with the map that listed it, is the field with the key's number.
void Builder::try_listed_field(const PropertyAccess& access) {
  const auto listed = listed_keys_.find(access.key);
  if (listed == listed_keys_.end() || !access.receiver->may_be(types::object)) return;
  Vector<Path> others;
  exclude(others, split(Op::BranchSmi, {access.receiver}));
  require(others, split(Op::BranchSame, {load(access.receiver, 0, Region::AnyMap), listed->second.guard}));
  Node* value = emit(Op::LoadListedField, {access.receiver, listed->second.index});
  exclude(others, split(Op::BranchSame, {value, constant(Value::hole())}));
  finish(value);
  merge(std::move(others), scope_->at.offset());
}

// A site that has met an index of -1, say, still reads mostly the elements that are there.
void Builder::try_present_element(const PropertyAccess& access) {
  if (!access.site.map->is_live_weak() || !access.key->may_be(types::smi) ||
      !access.receiver->may_be(types::plain_object) || access.key->form == Form::Float64)
    return;
  Vector<Path> others;
  require(others, split(Op::BranchSmi, {access.key}));
  require(others, split_on_maps(access.receiver, tagged_array_maps()));
  if (is_reachable()) {
    Node* index = to_int32(access.key);
    require(others, split(index, Condition::Below, load_length(access.receiver)));
    Node* value = load_fast_element(load_elements(access.receiver), index, ElementsKind::Holey);
    exclude(others, split(Op::BranchSame, {value, constant(Value::hole())}));
    finish(value);
  }
  merge(std::move(others), scope_->at.offset());
}

void Builder::access_generically(const PropertyAccess& access) {
  if (scope_->at.opcode() == Opcode::GetKeyed) {
    try_listed_field(access);
    try_present_element(access);
  }
  if (can_load_data(access)) return load_data(access);
  const PropertySite::State state = access.site.state();
  Node* place = address_of(&access.site);
  Node* result = nullptr;
  if (state.kind == AccessKind::InstanceOf) {
    result = call_runtime(cached_instance_of, {access.receiver, access.self, place});
  } else if (scope_->at.opcode() == Opcode::GetSuper) {
    result = call_runtime(cached_super_load, {access.receiver, access.key, place, access.self});
  } else {
    Nodes inputs{access.receiver, access.key, place};
    if (access.value != nullptr) inputs.push_back(access.value);
    result = add_call(
        graph_.make(Op::CallCache, inputs,
                    Routine{routines_.access(state.kind, state.is_keyed ? KeyKind::Any : KeyKind::Name)}));
  }
  result->types = state.kind == AccessKind::Has || state.kind == AccessKind::InstanceOf
                      ? types::boolean
                      : types::any & ~types::hole;
  finish(result);
}

void Builder::emit_case(const PropertyAccess& access, const CaseGroup& group) {
  Node* object = access.receiver;
  switch (group.shape.action) {
    case Action::Load:
      if (access.site.state().kind == AccessKind::InstanceOf) {
        test_instance(access.self, load_named(object, group));
      } else if (scope_->at.opcode() == Opcode::GetMethod) {
        finish_method_load(load_named(object, group));
      } else {
        finish(load_named(object, group));
      }
      break;
    case Action::CallGetter:
    case Action::CallSetter: call_accessor(access, group); break;
    case Action::LoadUndefined: finish(constant(Value::undefined())); break;
    case Action::ArrayLength: {
      const bool is_smi =
          std::ranges::all_of(group.maps, [](const Map* map) { return is_fast(map->elements_kind); });
      finish(is_smi ? load_length(object)
                    : load(object, offsetof(JSArray, length_value), Region::Length, types::number));
      break;
    }
    case Action::StringLength: finish(load_count(object)); break;
    case Action::TypedArrayLength: {
      Node* length = load_fast_length(object, offsetof(JSTypedArray, fast_length));
      length->range = {0, INT32_MAX};
      Path is_empty = split(length, Condition::NotEqual, integer(0));
      weigh(is_empty, mir::odds::rare);
      finish(length);
      if (resume(std::move(is_empty)))
        finish(call_helper(cached_load, {object, access.key, address_of(&access.site)}, types::number,
                           Op::CallRuntime));
      break;
    }
    case Action::Present:
    case Action::Absent: finish(constant(Value::boolean(group.shape.action == Action::Present))); break;
    case Action::Store: store_named(access, group); break;
    case Action::AddField: add_field(access, group); break;
    case Action::LoadElement: load_element(object, access.key, group.shape); break;
    case Action::HasElement: test_element(object, access.key, group.shape); break;
    case Action::StoreElement: store_element(object, access.key, access.value, group.shape); break;
    case Action::LoadCharacter: {
      Node* index = to_int32(access.key);
      require_in_bounds(index, load_count(object), group.shape.allows_missing);
      if (is_reachable()) finish(character_to_string(load_character(object, index)));
      break;
    }
    case Action::General: I6_UNREACHABLE();
  }
}

Node* Builder::load_cell(PropertyCell* cell) {
  heap_.depend_on(cell);
  if (cell->is_constant()) return constant(cell->value);
  Node* value = load(constant(cell), offsetof(PropertyCell, value), graph_.regions.of_cell(cell->offset()),
                     types::any & ~types::hole);
  return guarded_by(value, value);
}

void Builder::store_cell(PropertyCell* cell, Node* value) {
  heap_.depend_on(cell);
  store(constant(cell), offsetof(PropertyCell, value), value, graph_.regions.of_cell(cell->offset()));
  path_.block->nodes.back()->writes.add(Region::AnyMap);  // For LoadData, which knows no cells.
}

Node* Builder::load_named(Node* object, const CaseGroup& group) {
  return group.shape.location == Location::Cell ? load_cell(group.model->cell())
                                                : load_field(object, group.maps, group.model->name);
}

Node* Builder::load_properties(Node* object) {
  return guarded_by_maps(load(object, offsetof(JSObject, properties), Region::Properties, types::internal),
                         object);
}

// The field is in the same place, and boxed or not, for all the maps.
Node* Builder::load_field(Node* object, const Maps& maps, Value name) {
  Types possible = 0;
  bool is_mutable = false;
  bool is_boxed = false;
  for (Map* map : maps) {
    const uint32_t index = map->find_field(name);
    const Details details = map->details_at(index);
    heap_.depend_on_field(map, index);
    possible |= types_for(details.representation);
    is_mutable = is_mutable || details.is_mutable;
    is_boxed = details.representation == Representation::Double;
  }
  // The map has been checked, so the property has not been deleted or redefined since.
  const auto* known = heap_.constant_as<JSObject>(object);
  if (known != nullptr && !is_mutable && maps == Maps{known->map()})
    return constant(known->read_field(known->map()->find_field(name)));

  const uint32_t index = maps[0]->find_field(name);
  const bool is_inside = maps[0]->is_in_object(index);
  Node* holder = is_inside ? object : load_properties(object);
  Node* node = graph_.make(is_boxed ? Op::LoadBoxedField : Op::LoadField, {holder},
                           FieldAccess{static_cast<int32_t>(maps[0]->field_offset(index))});
  node->reads = is_mutable ? region_of_field(name) : Region::None;
  node->types = possible;
  return guarded_by_maps(add(node), object);
}

Node* Builder::checked_for_field(Node* value, Representation representation) {
  switch (representation) {
    case Representation::Smi: return to_smi(value);
    case Representation::Double: return to_float64(value);
    case Representation::Reference:
      return known_maps(value) ? value : check(DeoptReason::WrongType, Op::ToReference, {value});
    default: return value;
  }
}

// `value` has been through checked_for_field.
void Builder::store_field(Node* holder, const Map* map, uint32_t index, Node* value, StoreKind kind) {
  const Details details = map->details_at(index);
  Node* node =
      graph_.make(details.representation == Representation::Double ? Op::StoreBoxedField : Op::StoreField,
                  {holder, value}, FieldAccess{static_cast<int32_t>(map->field_offset(index)), {kind}});
  node->reads = details.is_mutable ? region_of_field(map->key_at(index)) : Region::None;
  if (kind == StoreKind::Overwrites) node->writes = {node->reads};
  add(node);
}

void Builder::store_named(const PropertyAccess& access, const CaseGroup& group) {
  if (group.shape.location == Location::Cell) {
    store_cell(group.model->cell(), access.value);
  } else {
    for (Map* map : group.maps) heap_.depend_on_field(map, map->find_field(group.model->name));
    const Map* map = group.maps[0];
    const uint32_t index = map->find_field(group.model->name);
    Node* value = checked_for_field(access.value, map->details_at(index).representation);
    Node* holder = map->is_in_object(index) ? access.receiver : load_properties(access.receiver);
    store_field(holder, map, index, value, StoreKind::Overwrites);
  }
  finish(nullptr);
}

void Builder::add_field(const PropertyAccess& access, const CaseGroup& group) {
  Map* target = group.model->target_map();
  const uint32_t index = target->field_count - 1U;
  heap_.depend_on_field(target, index);
  Node* value = checked_for_field(access.value, target->details_at(index).representation);
  Node* holder = access.receiver;
  if (!target->is_in_object(index)) {
    holder = graph_.make(Op::ReserveFields, {access.receiver, constant(target)},
                         Integer{static_cast<int32_t>(index - target->in_object_capacity + 1)});
    holder->writes = {Region::Properties};
    holder->types = types::internal;
    add(holder);
  }
  store_field(holder, target, index, value, StoreKind::Initializes);
  change_map(access.receiver, group.maps, target);
  finish(nullptr);
}

void Builder::call_accessor(const PropertyAccess& access, const CaseGroup& group) {
  Node* pair = load_named(access.receiver, group);
  const auto* known = heap_.constant_as<AccessorPair>(pair);
  const Value function =
      known == nullptr ? Value::undefined() : (access.value == nullptr ? known->getter : known->setter).get();
  if (function.is_undefined()) {
    access_generically(access);
  } else {
    call({constant(function),
          access.value == nullptr ? Nodes{access.self} : Nodes{access.self, access.value}});
  }
}

void Builder::test_instance(Node* value, Node* prototype) {
  const auto* expected = heap_.constant_as<JSObject>(prototype);
  const std::optional<Maps> maps = known_maps(value);
  if (!value->may_be(types::object)) {
    finish(constant(Value::boolean(false)));
    return;
  }
  if (expected != nullptr && maps && maps->size() == 1 && !maps->front()->is(Map::IsWatched)) {
    const Map* map = maps->front();
    while (map->type != Type::Proxy && map->prototype != nullptr && map->prototype != expected)
      map = map->prototype->map();
    if (map->type != Type::Proxy) {
      heap_.depend_on(maps->front()->prototype_validity());
      finish(constant(Value::boolean(map->prototype != nullptr)));
      return;
    }
  }
  if (!speculates() || history().has_failed_for(DeoptReason::Proxy) || history().has_failed_repeatedly()) {
    finish(call_runtime(test_instance_slowly, {value, prototype}));
    return;
  }
  check_type(prototype, TypeTest::IsReceiver);
  finish_with_boolean(split(check(DeoptReason::Proxy, Op::HasPrototype, {value, prototype}),
                            Condition::NotEqual, integer(0)));
}

void Builder::visit_global() {
  const bool is_load = scope_->at.opcode() == Opcode::LoadGlobal;
  const auto& load_op = op<op::LoadGlobal>();
  const auto& store_op = op<op::StoreGlobal>();
  auto& cache = site<GlobalSite>(is_load ? load_op.site : store_op.site);
  auto* cell = cache.cell->as<PropertyCell>(isolate_);
  if (is_load && !cell->value->is_hole()) {
    set_result(load_cell(cell));
  } else if (is_load) {
    const Value name = constant_operand(load_op.name);
    // A variable that is there would have been cached if the instruction had run.
    const Slot slot = realm()->global_object->find_named(name);
    if (slot.exists() && !slot.details.is_accessor() && skip_unless_it_runs()) return;
    set_result(
        call_runtime(load_global_slowly, {constant(name), address_of(&cache), raw(load_op.is_for_typeof)}));
  } else if (cell->state() == PropertyCell::State::Mutable) {
    store_cell(cell, read(store_op.source));
  } else {
    call_runtime(store_global_slowly,
                 {read(store_op.name), address_of(&cache), read(store_op.source), raw(store_op.is_strict)});
  }
}

}  // namespace i6::internal::ir

// Creating patterns and RegExp objects.
#include "builtins/regexp/regexp_object.h"

#include "builtins/regexp_literal.h"
#include "runtime/scripts/compilation_cache.h"
#include "syntax/regexp_parser.h"

namespace i6::internal {
namespace {

Completion<GroupNames*> create_group_names(Isolate& isolate, std::span<const RegExpGroupName> names) {
  if (names.empty()) return nullptr;
  FixedArray* pairs = TRY(FixedArray::try_create(isolate, 2 * names.size()));
  for (size_t i = 0; i < names.size(); ++i) {
    pairs->set(2 * i, TRY(String::try_intern(isolate, names[i].name)));
    pairs->set((2 * i) + 1, Value::smi(names[i].capture));
  }
  return reinterpret_cast<GroupNames*>(pairs);
}

I6_NOINLINE void create_regexp_map(Realm* realm) {
  Map* map = with_last_index(realm->instance_map(Intrinsic::RegExpPrototype, regexp_instance_spec));
  realm->slot(RealmSlot::RegExpValidity) = invalid_cell;
  realm->slot(RealmSlot::RegExpMap) = map;
}

// Null if the property is no longer the original.
PropertyCell* pristine_cell(JSObject* holder, Value name) {
  const Slot slot = find_own_slot(holder, name);
  auto* cell = slot.exists() ? slot.location->get().as<PropertyCell>(holder->heap()) : nullptr;
  return cell != nullptr && cell->state() == PropertyCell::State::Pristine ? cell : nullptr;
}

}  // namespace

Completion<RegExpPattern*> RegExpPattern::find_or_create(Isolate& isolate, String* source,
                                                         RegExpFlags flags) {
  TRY(source->flatten());
  const uint32_t hash = source->hash() + flags.bits();
  const Value cached = CompilationCache::find(isolate, hash, [&](Value cell) {
    const auto* candidate = cell.as<RegExpPattern>(isolate);
    return cell.is<FixedArray>(isolate) && candidate->flags() == flags &&
           String::equals(candidate->source, source);
  });
  if (!cached.is_zero()) return cached.as<RegExpPattern>(isolate);

  Arena arena;
  const auto [tree, error] = parse_regexp(source->text(), flags, RegExpDetail::Outline, arena, isolate.poll);
  if (error != nullptr) return throw_error(isolate, source, flags, error);
  auto* pattern = Record::create<RegExpPattern>(isolate);
  pattern->source = source;
  pattern->flag_bits = Value::smi(flags.bits());
  pattern->names = TRY(create_group_names(isolate, tree.names));
  CompilationCache::add(isolate, hash, pattern);
  return pattern;
}

Thrown RegExpPattern::throw_error(Isolate& isolate, const String* source, RegExpFlags flags,
                                  const char* error) {
  if (isolate.check_stack().threw()) return {};  // The real cause may be an interrupt.
  return throw_syntax_error(isolate, "{}", regexp_error_message(source->text(), flags, error));
}

Map* with_last_index(Map* root) {
  Map* map = root->with_property(names::last_index, Attributes::Writable, Representation::Any);
  map->mark_field_mutable(0);
  return map;
}

bool revalidate_regexp_prototype(Realm* realm) {
  static constexpr StaticName relied_on[] = {
      names::exec,        names::constructor, names::flags,     names::has_indices, names::global,
      names::ignore_case, names::multiline,   names::dot_all,   names::unicode,     names::unicode_sets,
      names::sticky,      symbols::match,     symbols::replace, symbols::search,    symbols::split};
  JSObject* prototype = realm->intrinsic(Intrinsic::RegExpPrototype);
  for (const StaticName name : relied_on) {
    if (pristine_cell(prototype, name) == nullptr) return false;
  }
  if (!realm->is_intact(Protector::RegExpSpecies)) return false;

  PropertyCell* validity =
      PropertyCell::create(realm->heap(), Value::boolean(true), PropertyCell::State::Constant);
  for (const StaticName name : relied_on) add_dependent(pristine_cell(prototype, name)->dependents, validity);
  add_dependent(realm->protector_cell(Protector::RegExpSpecies)->dependents, validity);
  realm->slot(RealmSlot::RegExpValidity) = validity;
  return true;
}

Completion<bool> is_regexp(Isolate& isolate, Value value) {
  auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr) return false;
  const Value matcher = TRY(get(isolate, object, symbols::match));
  return matcher.is_undefined() ? JSRegExp::matches(object) : to_boolean(isolate, matcher);
}

JSRegExp* create_regexp_object(Isolate& isolate, RegExpPattern* pattern) {
  Realm* realm = isolate.realm();
  Field<Value>& map = realm->slot(RealmSlot::RegExpMap);
  if (I6_UNLIKELY(map->is_zero())) create_regexp_map(realm);
  auto* regexp = static_cast<JSRegExp*>(
      JSObject::create_sized(isolate, map->as<Map>(isolate), sizeof(JSRegExp) + word_size));
  regexp->pattern.initialize(pattern);
  regexp->legacy_realm.initialize(realm);
  return regexp;
}

Completion<RegExpPattern*> to_regexp_pattern(Isolate& isolate, Value source, Value flags) {
  String* source_string = TRY(to_string(isolate, source.is_undefined() ? names::empty.value : source));
  const String* letters = TRY(to_flat_string(isolate, flags.is_undefined() ? names::empty.value : flags));
  const std::optional<RegExpFlags> parsed = RegExpFlags::parse(letters->text());
  if (!parsed)
    return throw_syntax_error(isolate, "Invalid flags supplied to RegExp constructor '{}'", letters);
  return RegExpPattern::find_or_create(isolate, source_string, *parsed);
}

Completion<JSRegExp*> regexp_create(Isolate& isolate, Value source, Value flags) {
  return create_regexp_object(isolate, TRY(to_regexp_pattern(isolate, source, flags)));
}

Completion<Value> evaluate_regexp_literal(Isolate& isolate, String* pattern, String* flags,
                                          Field<Value>& cache) {
  if (I6_UNLIKELY(cache->is_zero())) cache = TRY(to_regexp_pattern(isolate, pattern, flags));
  return create_regexp_object(isolate, cache->as<RegExpPattern>(isolate));
}

}  // namespace i6::internal

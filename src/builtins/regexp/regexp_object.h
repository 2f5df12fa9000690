// RegExp (ECMA-262, 22.2 and B.2.4), on top of the engine in src/regexp/.
//
// A RegExp object is its `lastIndex` and a RegExpPattern, which all objects with the same source and flags
// share. A pattern is checked when it is created, compiled when it first runs, and turned into machine code
// once it has done some work.
//
// The specification has every method call `exec` and read `flags` anew, in case a script has replaced them.
// An *unmodified* object, one with its first map and a prototype whose methods are the original ones, cannot
// tell whether that happens. For it the methods run a RegExpRun in a loop and make no object but their
// result.
#pragma once

#include "builtins/string/spans.h"
#include "syntax/regexp_flags.h"

namespace i6::internal {

// It belongs to no realm.
struct RegExpPattern : Record {
  struct Compiled {
    Field<ByteArray> program;
    Field<Code> code;
    Field<Value> work;  // An estimate of the time spent interpreting. Undefined once code has been asked for.
  };

  Field<String> source;  // Not a rope.
  Field<Value> flag_bits;
  Field<GroupNames> names;       // Null if there are none.
  Field<String> escaped_source;  // Null until it is asked for.
  Compiled compiled[2];          // By regexp::Encoding.

  RegExpFlags flags() const { return RegExpFlags(flag_bits->to_count()); }

  // Throws a SyntaxError for a bad source.
  static Completion<RegExpPattern*> find_or_create(Isolate& isolate, String* source, RegExpFlags flags);
  // `error` is from the parser or the compiler.
  static Thrown throw_error(Isolate& isolate, const String* source, RegExpFlags flags, const char* error);
};

struct JSRegExp : ObjectOf<Type::RegExp> {
  Field<RegExpPattern> pattern;
  Field<Realm> legacy_realm;  // The realm in which `compile` may be used on it. Null for a subclass.

  bool has(RegExpFlag flag) const { return pattern->flags().has(flag); }
  // With the realm's first map, `lastIndex` is the only field, and can be written without further ado.
  bool has_initial_map(Realm* realm) const { return map_word == realm->slot(RealmSlot::RegExpMap).get(); }
  Field<Value>& last_index() const { return at_byte(sizeof(JSRegExp)); }
};

inline constexpr InstanceSpec regexp_instance_spec = instance_spec<JSRegExp>(1);
// From a root map of that shape to the map that objects start with.
Map* with_last_index(Map* root);

// Makes a new cell for RealmSlot::RegExpValidity if the prototype is unmodified, and says whether it is.
bool revalidate_regexp_prototype(Realm* realm);

// Null unless it is unmodified, and its `lastIndex` can be converted without running script.
I6_INLINE JSRegExp* as_unmodified_regexp(Isolate& isolate, Value value) {
  if (value.is_smi()) return nullptr;
  Realm* realm = isolate.realm();
  auto* regexp = value.as<JSRegExp>(isolate);
  if (!regexp->has_initial_map(realm) || !regexp->last_index()->is_smi()) return nullptr;
  const bool is_valid = realm->slot(RealmSlot::RegExpValidity)->as<PropertyCell>(isolate)->is_valid();
  return I6_LIKELY(is_valid) || revalidate_regexp_prototype(realm) ? regexp : nullptr;
}

Completion<bool> is_regexp(Isolate& isolate, Value value);
// The conversions and checks of RegExpInitialize.
Completion<RegExpPattern*> to_regexp_pattern(Isolate& isolate, Value source, Value flags);
Completion<JSRegExp*> regexp_create(Isolate& isolate, Value source, Value flags);
// A direct instance of the realm's RegExp.
JSRegExp* create_regexp_object(Isolate& isolate, RegExpPattern* pattern);

// The methods that String.prototype delegates to.
Completion<Value> regexp_match(Isolate& isolate, JSObject* regexp, Value string);
Completion<Value> regexp_match_all(Isolate& isolate, JSObject* regexp, Value string);
Completion<Value> regexp_replace(Isolate& isolate, JSObject* regexp, Value string, Value replace_value);
Completion<Value> regexp_search(Isolate& isolate, JSObject* regexp, Value string);
Completion<Value> regexp_split(Isolate& isolate, JSObject* regexp, Value string, Value limit);

inline Completion<uint32_t> to_split_limit(Isolate& isolate, Value limit) {
  return limit.is_undefined() ? UINT32_MAX : to_uint32(isolate, limit);
}

}  // namespace i6::internal

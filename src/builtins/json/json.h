// JSON (ECMA-262, 25.5).
//
// Real JSON is many objects of few shapes, so both directions work with hidden classes: the parser guesses
// each object's map from the last one in the same place, and the serializer walks a map's fields.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// `source` is not a rope.
Completion<Value> parse_json(Isolate& isolate, String* source);

// What a value was when it was parsed, so that a reviver is shown source text only for unchanged ones.
struct JsonParseRecord : Record {
  Field<Value> value;
  // A primitive's source text. For an array, a FixedArray of records. For an object, an object of records.
  Field<Value> detail;
};
Completion<JsonParseRecord*> parse_json_with_records(Isolate& isolate, String* source);

Completion<Value> stringify_json(Isolate& isolate, Value value, Value replacer, Value space);

struct JSRawJson : ObjectOf<Type::RawJson> {};

}  // namespace i6::internal

// What the class of a printed object is called.
#pragma once

#include <optional>

#include "inspect/value_formatter.h"

namespace i6::internal {

struct ClassName {
  std::optional<std::string> constructor;  // Nothing for a null prototype.
  std::string original;                    // With a null prototype, the class that the object was made as.
  std::string tag;                         // Symbol.toStringTag, unless that is listed as a property.

  // "Point", "Map(2)", "Object [Generator]" or "[Object: null prototype]".
  std::string text(std::optional<uint64_t> size = {}) const;
  // "[Point]", for an object that lies too deep to be shown.
  std::string in_brackets() const;
  // " [Generator]", unless the tag says nothing new.
  std::string tag_suffix() const;
};

Completion<ClassName> class_name_of(ValueFormatter& formatter, JSObject* object);
// The `name` of a function or class. Empty if it has none.
Completion<std::string> name_of_function(Isolate& isolate, JSObject* function);
// Whether this is the `prototype` of one of the engine's constructors.
bool is_built_in_prototype(JSObject* object);

// These run no script. The first gives an empty text unless the property holds a string.
std::string peek_text(JSObject* object, PropertyKey key);
std::string peek_class_name(JSObject* object);

}  // namespace i6::internal

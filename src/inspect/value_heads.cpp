#include "inspect/value_heads.h"

#include <fmt/core.h>

#include "builtins/date/date.h"
#include "builtins/regexp/regexp_object.h"
#include "builtins/temporal/text.h"
#include "inspect/value_contents.h"
#include "inspect/value_errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

Completion<std::string> describe_class(Isolate& isolate, JSFunction* function, const ClassName& name) {
  const bool is_named = TRY(has_own_property(isolate, function, names::name));
  const std::string own_name = is_named ? TRY(name_of_function(isolate, function)) : "";
  std::string text = "[class " + (own_name.empty() ? "(anonymous)" : own_name);
  if (name.constructor.value_or("Function") != "Function") text += " [" + *name.constructor + "]";
  text += name.tag_suffix();
  JSObject* parent = function->prototype();
  const std::string parent_name =
      parent == nullptr ? "[null prototype]" : TRY(name_of_function(isolate, parent));
  if (!parent_name.empty()) text += " extends " + parent_name;
  return text + "]";
}

Completion<std::string> describe_function(Isolate& isolate, JSFunction* function, const ClassName& name) {
  const SharedFunction* shared = function->shared;
  if (shared->is(SharedFunction::IsClassConstructor)) return describe_class(isolate, function, name);
  const std::string type = fmt::format("{}{}Function", shared->is(SharedFunction::IsAsync) ? "Async" : "",
                                       shared->is(SharedFunction::IsGenerator) ? "Generator" : "");
  const std::string own_name = TRY(name_of_function(isolate, function));
  std::string text = "[" + type;
  if (!name.constructor) text += " (null prototype)";
  text += own_name.empty() ? " (anonymous)]" : ": " + own_name + "]";
  if (name.constructor.value_or(type) != type) text += " " + *name.constructor;
  return text + name.tag_suffix();
}

// A subclass may have its own `source` and `flags`.
Completion<std::string> describe_regexp(Isolate& isolate, JSRegExp* regexp) {
  if (regexp->prototype() == nullptr) {
    const Value source =
        TRY(get(isolate, isolate.intrinsic(Intrinsic::RegExpPrototype), names::source, regexp));
    return fmt::format("/{}/{}", TRY(to_string(isolate, source))->to_utf8(),
                       regexp->pattern->flags().to_string());
  }
  std::string text;
  for (const StaticName part : {names::source, names::flags})
    text += "/" + TRY(to_string(isolate, TRY(get(isolate, regexp, part))))->to_utf8();
  return text;
}

Completion<std::string> describe_wrapper(ValueFormatter& formatter, Value primitive, const ClassName& name) {
  Isolate& isolate = formatter.isolate;
  std::string type = type_of(isolate, primitive)->to_utf8();
  type.front() = static_cast<char>(type.front() & ~ascii_case_bit);
  if (primitive.is<BigInt>(isolate)) type = "BigInt";

  std::string text = "[" + type;
  if (name.constructor != type) text += " (" + name.constructor.value_or("null prototype") + ")";
  text += ": ";
  FormatOptions plainly = formatter.options;
  plainly.colors = false;
  TRY(format_value(isolate, primitive, plainly, text));
  return text + "]" + name.tag_suffix();
}

// "Temporal.PlainDate 2024-02-29". A subclass goes by its own name.
std::string describe_temporal(const JSObject* object, const ClassName& name) {
  const bool is_built_in = name.constructor && name.tag == "Temporal." + *name.constructor;
  return fmt::format("{} {}", is_built_in ? name.tag : name.text(), temporal::text_of(object).text());
}

// The name and a space, unless it is the one that goes without saying.
std::string prefix_unless(std::string_view usual, const ClassName& name) {
  const std::string text = name.text();
  return text == usual ? "" : text + " ";
}

// Empty for an object that is shown by its brackets.
Completion<std::string> base_of(ValueFormatter& formatter, JSObject* object, Type kind,
                                const ClassName& name) {
  Isolate& isolate = formatter.isolate;
  if (temporal::is_temporal(kind)) return describe_temporal(object, name);
  switch (kind) {
    case Type::Function: return describe_function(isolate, static_cast<JSFunction*>(object), name);
    case Type::Date:
      return prefix_unless("Date", name) +
             date::format(isolate, static_cast<JSDate*>(object)->time, date::Style::Iso);
    case Type::RegExp: {
      const std::string literal = TRY(describe_regexp(isolate, static_cast<JSRegExp*>(object)));
      return prefix_unless("RegExp", name) + literal;
    }
    case Type::Error: return describe_error(formatter, object, name);
    case Type::PrimitiveWrapper:
      return describe_wrapper(formatter, static_cast<JSPrimitiveWrapper*>(object)->value, name);
    case Type::StringWrapper:
      return describe_wrapper(formatter, static_cast<JSStringWrapper*>(object)->value.value(), name);
    default: return std::string();
  }
}

// What comes before the opening bracket.
std::string prefix_of(JSObject* object, Type kind, const ClassName& name) {
  switch (kind) {
    case Type::Array:
      if (name.text() == "Array") return "";
      [[fallthrough]];
    case Type::TypedArray:
    case Type::Map:
    case Type::Set: return name.text(size_of_collection(object)) + " ";
    case Type::Arguments:
    case Type::MappedArguments: return name.constructor ? "[Arguments] " : "[Arguments: null prototype] ";
    case Type::MapIterator: return iterates_entries(object) ? "[Map Entries] " : "[Map Iterator] ";
    case Type::SetIterator: return iterates_entries(object) ? "[Set Entries] " : "[Set Iterator] ";
    case Type::ModuleNamespace: {
      const Value tag = object->peek(object->find_named(symbols::to_string_tag));
      return "[" + tag.as<String>(object->heap())->to_utf8() + ": null prototype] ";
    }
    default: return prefix_unless("Object", name);
  }
}

bool inherits_from(const JSObject* object, const JSObject* ancestor) {
  do {
    object = object->prototype();
  } while (object != nullptr && object != ancestor);
  return object != nullptr;
}

}  // namespace

Completion<Type> kind_to_show(Isolate& isolate, JSObject* object, const ClassName& name) {
  switch (object->type()) {
    case Type::Array:
    case Type::TypedArray:
    case Type::Map:
    case Type::Set:
    case Type::MapIterator:
    case Type::SetIterator: {
      const bool is_iterable = !name.constructor || TRY(has_property(isolate, object, symbols::iterator));
      return is_iterable ? object->type() : Type::Object;
    }
    case Type::Object:
      return inherits_from(object, isolate.intrinsic(Intrinsic::ErrorPrototype)) ? Type::Error : Type::Object;
    // These are themselves a number, a string and a boolean.
    case Type::PrimitiveWrapper:
    case Type::StringWrapper: return is_built_in_prototype(object) ? Type::Object : object->type();
    default: return object->type();
  }
}

Completion<void> write_head(ValueFormatter& formatter, JSObject* object, Type kind, const ClassName& name,
                            Listing& listing) {
  listing.base = TRY(base_of(formatter, object, kind, name));
  if (!listing.base.empty()) return formatter.hold(listing.base.size());
  listing.is_array = kind == Type::Array || kind == Type::TypedArray;
  listing.open = prefix_of(object, kind, name) + (listing.is_array ? "[" : "{");
  listing.close = listing.is_array ? "]" : "}";
  return {};
}

std::string head_alone(const ValueFormatter& formatter, JSObject* object, Type kind, const Listing& listing) {
  if (temporal::is_temporal(kind)) return formatter.tone(listing.base, Tone::Date);
  switch (kind) {
    case Type::Function: return formatter.tone(listing.base, Tone::Special);
    case Type::Date: return formatter.tone(listing.base, Tone::Date);
    case Type::RegExp: return formatter.tone(listing.base, Tone::RegExp);
    case Type::Error: return listing.base;
    case Type::StringWrapper: return formatter.tone(listing.base, Tone::Text);
    case Type::PrimitiveWrapper: {
      const bool is_symbol = static_cast<JSPrimitiveWrapper*>(object)->value->is<Symbol>(formatter.isolate);
      return formatter.tone(listing.base, is_symbol ? Tone::Text : Tone::Number);
    }
    default: return listing.open + listing.close;
  }
}

}  // namespace i6::internal

// RegExp.prototype. The methods named by symbols are in regexp_protocol.cpp.
#include "builtins/regexp/regexp_run.h"
#include "objects/string_builder.h"

namespace i6::internal {
namespace {

// In the order of RegExpFlag.
constexpr StaticName flag_names[] = {names::has_indices,  names::global,  names::ignore_case,
                                     names::multiline,    names::dot_all, names::unicode,
                                     names::unicode_sets, names::sticky};

// Null for RegExp.prototype itself, on which the accessors give a default.
Completion<RegExpPattern*> this_pattern(Isolate& isolate, Value receiver, StaticName accessor_name) {
  if (const auto* regexp = receiver.try_as<JSRegExp>(isolate)) return regexp->pattern.get();
  if (isolate.realm()->is_intrinsic(receiver, Intrinsic::RegExpPrototype))
    return static_cast<RegExpPattern*>(nullptr);
  if (receiver.is<JSObject>(isolate))
    return throw_type_error(isolate, "RegExp.prototype.{} getter called on non-RegExp object", accessor_name);
  return throw_type_error(isolate, "RegExp.prototype.{} getter called on non-object {}", accessor_name,
                          receiver);
}

template <RegExpFlag Flag>
Completion<Value> get_flag(Isolate& isolate, const Arguments& arguments) {
  const RegExpPattern* pattern =
      TRY(this_pattern(isolate, arguments.receiver(), flag_names[static_cast<size_t>(Flag)]));
  return pattern == nullptr ? Value::undefined() : Value::boolean(pattern->flags().has(Flag));
}

template <RegExpFlag Flag>
constexpr BuiltinProperty flag_accessor() {
  return accessor(flag_names[static_cast<size_t>(Flag)], get_flag<Flag>);
}

Completion<Value> get_flags(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments.receiver().try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, "RegExp.prototype.flags getter called on non-object {}",
                            arguments.receiver());
  RegExpFlags flags;
  if (const JSRegExp* regexp = as_unmodified_regexp(isolate, object)) {
    flags = regexp->pattern->flags();
  } else {
    for (size_t i = 0; i < std::size(flag_names); ++i) {
      if (to_boolean(isolate, TRY(get(isolate, object, flag_names[i]))))
        flags = flags.with(static_cast<RegExpFlag>(i));
    }
  }
  return String::create(isolate, std::string_view(flags.to_string()));
}

// EscapeRegExpPattern: the source as it could stand between slashes.
Completion<String*> escape_pattern(Isolate& isolate, Text source) {
  if (source.empty()) return String::create(isolate, "(?:)");
  StringBuilder result(isolate);
  bool is_in_class = false;
  bool is_escaped = false;
  for (uint32_t i = 0; i < source.length(); ++i) {
    const char16_t unit = source[i];
    if (!is_escaped && (is_line_terminator(unit) || (unit == '/' && !is_in_class))) result.append('\\');
    switch (unit) {
      case '\n': result.append('n'); break;
      case '\r': result.append('r'); break;
      case u'\u2028': result.append(Text("u2028")); break;
      case u'\u2029': result.append(Text("u2029")); break;
      default: result.append(unit); break;
    }
    if (!is_escaped && (unit == '[' || unit == ']')) is_in_class = unit == '[';
    is_escaped = !is_escaped && unit == '\\';
  }
  return result.finish();
}

Completion<Value> get_source(Isolate& isolate, const Arguments& arguments) {
  RegExpPattern* pattern = TRY(this_pattern(isolate, arguments.receiver(), names::source));
  if (pattern == nullptr) return escape_pattern(isolate, "");
  if (pattern->escaped_source == nullptr)
    pattern->escaped_source = TRY(escape_pattern(isolate, pattern->source->text()));
  return pattern->escaped_source.value();
}

Completion<Value> exec(Isolate& isolate, const Arguments& arguments) {
  auto* regexp = TRY(receiver_as<JSRegExp>(isolate, arguments, "RegExp.prototype.exec"));
  return regexp_builtin_exec(isolate, regexp, TRY(to_flat_string(isolate, arguments[0])));
}

Completion<Value> test(Isolate& isolate, const Arguments& arguments) {
  auto* regexp = TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.test"));
  return regexp_test(isolate, regexp, TRY(to_flat_string(isolate, arguments[0])));
}

Completion<Value> regexp_to_string(Isolate& isolate, const Arguments& arguments) {
  auto* regexp = TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.toString"));
  StringBuilder result(isolate);
  for (const StaticName part : {names::source, names::flags}) {
    result.append('/');
    result.append(TRY(to_string(isolate, TRY(get(isolate, regexp, part)))));
  }
  return result.finish();
}

Completion<Value> compile(Isolate& isolate, const Arguments& arguments) {
  auto* regexp = TRY(receiver_as<JSRegExp>(isolate, arguments, "RegExp.prototype.compile"));
  if (regexp->legacy_realm != isolate.realm()) {
    return throw_type_error(
        isolate, "RegExp.prototype.compile cannot be used on a subclass's or another realm's instance");
  }
  const auto* other = arguments[0].try_as<JSRegExp>(isolate);
  if (other != nullptr && !arguments[1].is_undefined())
    return throw_type_error(isolate, "Cannot supply flags when constructing one RegExp from another");
  regexp->pattern =
      other != nullptr ? other->pattern.get() : TRY(to_regexp_pattern(isolate, arguments[0], arguments[1]));
  TRY(set(isolate, regexp, names::last_index, Value::smi(0)));
  return regexp;
}

Completion<Value> match(Isolate& isolate, const Arguments& arguments) {
  return regexp_match(isolate, TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.@@match")),
                      arguments[0]);
}

Completion<Value> match_all(Isolate& isolate, const Arguments& arguments) {
  return regexp_match_all(
      isolate, TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.@@matchAll")), arguments[0]);
}

Completion<Value> replace(Isolate& isolate, const Arguments& arguments) {
  return regexp_replace(isolate, TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.@@replace")),
                        arguments[0], arguments[1]);
}

Completion<Value> search(Isolate& isolate, const Arguments& arguments) {
  return regexp_search(isolate, TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.@@search")),
                       arguments[0]);
}

Completion<Value> split(Isolate& isolate, const Arguments& arguments) {
  return regexp_split(isolate, TRY(receiver_as<JSObject>(isolate, arguments, "RegExp.prototype.@@split")),
                      arguments[0], arguments[1]);
}

constexpr BuiltinProperty properties[] = {
    link_to(names::constructor, Intrinsic::RegExpConstructor),
    method(names::exec, exec, 1),
    flag_accessor<RegExpFlag::DotAll>(),
    accessor(names::flags, get_flags),
    flag_accessor<RegExpFlag::Global>(),
    flag_accessor<RegExpFlag::HasIndices>(),
    flag_accessor<RegExpFlag::IgnoreCase>(),
    flag_accessor<RegExpFlag::Multiline>(),
    accessor(names::source, get_source),
    flag_accessor<RegExpFlag::Sticky>(),
    flag_accessor<RegExpFlag::Unicode>(),
    flag_accessor<RegExpFlag::UnicodeSets>(),
    method("compile", compile, 2),
    method(names::to_string, regexp_to_string, 0),
    method("test", test, 1),
    method(symbols::match, match, 1),
    method(symbols::match_all, match_all, 1),
    method(symbols::replace, replace, 2),
    method(symbols::search, search, 1),
    method(symbols::split, split, 2),
};

}  // namespace

const IntrinsicSpec regexp_prototype_spec{.properties = properties};

}  // namespace i6::internal

// The RegExp constructor, `RegExp.escape`, and the legacy accessors that show the last match.
#include "builtins/regexp/regexp_run.h"
#include "objects/string_builder.h"

namespace i6::internal {
namespace {

Completion<Value> regexp_constructor(Isolate& isolate, const Arguments& arguments) {
  const Value pattern = arguments[0];
  Value source = pattern;
  Value flags = arguments[1];
  const bool pattern_is_regexp = TRY(is_regexp(isolate, pattern));
  if (!arguments.is_construct() && pattern_is_regexp && flags.is_undefined() &&
      TRY(get_value(isolate, pattern, names::constructor)) == arguments.function) {
    return pattern;
  }

  RegExpPattern* shared = nullptr;
  if (const auto* original = pattern.try_as<JSRegExp>(isolate)) {
    source = original->pattern->source.value();
    if (flags.is_undefined()) shared = original->pattern;
  } else if (pattern_is_regexp) {
    source = TRY(get_value(isolate, pattern, names::source));
    if (flags.is_undefined()) flags = TRY(get_value(isolate, pattern, names::flags));
  }

  Map* derived_map = nullptr;
  if (arguments.is_construct() && arguments.new_target != arguments.function) {
    derived_map = TRY(map_from_constructor(isolate, arguments.new_target, Intrinsic::RegExpPrototype,
                                           regexp_instance_spec));
  }
  if (shared == nullptr) shared = TRY(to_regexp_pattern(isolate, source, flags));
  if (derived_map == nullptr) return create_regexp_object(isolate, shared);

  auto* regexp = static_cast<JSRegExp*>(JSObject::create(isolate, with_last_index(derived_map)));
  regexp->pattern = shared;
  return regexp;
}

void append_hex_escape(StringBuilder& result, char32_t unit) {
  const bool is_short = unit <= max_latin1;
  result.append(Text(is_short ? "\\x" : "\\u"));
  for (int shift = is_short ? 4 : 12; shift >= 0; shift -= 4)
    result.append("0123456789abcdef"[(unit >> shift) % 16]);
}

// EncodeForRegExpEscape
void append_escaped(StringBuilder& result, char32_t point) {
  const auto is_one_of = [&](std::u32string_view points) {
    return points.find(point) != std::u32string_view::npos;
  };
  if (is_one_of(U"^$\\.*+?()[]{}|/")) {
    result.append('\\');
    result.append_code_point(point);
  } else if (point >= '\t' && point <= '\r') {
    result.append('\\');
    result.append("tnvfr"[point - '\t']);
  } else if (is_one_of(U",-=<>#&!%:;@~'`\"") || is_white_space_or_line_terminator(point) ||
             is_surrogate(point)) {
    append_hex_escape(result, point);
  } else {
    result.append_code_point(point);
  }
}

Completion<Value> regexp_escape(Isolate& isolate, const Arguments& arguments) {
  auto* string = arguments[0].try_as<String>(isolate);
  if (string == nullptr) return throw_type_error(isolate, "input argument must be a string");
  const Text text = TRY(string->flatten());
  StringBuilder result(isolate);
  for (uint32_t i = 0; i < text.length();) {
    TRY(isolate.check_stack());
    const char32_t point = code_point_at(text, i);
    // A letter or digit at the start could continue an escape that comes before.
    if (i == 0 && (is_ascii_letter(point) || is_decimal_digit(point))) {
      append_hex_escape(result, point);
    } else {
      append_escaped(result, point);
    }
    i += utf16_length(point);
  }
  return result.finish();
}

Completion<LastMatch*> this_last_match(Isolate& isolate, const Arguments& arguments) {
  Realm* realm = isolate.realm();
  if (realm->is_intrinsic(arguments.receiver(), Intrinsic::RegExpConstructor)) return LastMatch::of(realm);
  return throw_type_error(isolate, "RegExp legacy accessor called on incompatible receiver {}",
                          arguments.receiver());
}

Completion<Value> get_input(Isolate& isolate, const Arguments& arguments) {
  return TRY(this_last_match(isolate, arguments))->input.value();
}

Completion<Value> set_input(Isolate& isolate, const Arguments& arguments) {
  LastMatch* last = TRY(this_last_match(isolate, arguments));
  last->input = TRY(to_string(isolate, arguments[0]));
  return Value::undefined();
}

Value group_or_empty(const LastMatch* last, size_t group) {
  const Spans groups = last->groups();
  return group < groups.size() && groups[group].exists() ? groups[group].value_in(last->subject)
                                                         : names::empty.value;
}

template <size_t Group>
Completion<Value> get_group(Isolate& isolate, const Arguments& arguments) {
  return group_or_empty(TRY(this_last_match(isolate, arguments)), Group);
}

Completion<Value> get_last_paren(Isolate& isolate, const Arguments& arguments) {
  const LastMatch* last = TRY(this_last_match(isolate, arguments));
  return group_or_empty(last, std::max<size_t>(last->groups().size() - 1, 1));
}

Completion<Value> get_left_context(Isolate& isolate, const Arguments& arguments) {
  const LastMatch* last = TRY(this_last_match(isolate, arguments));
  return last->subject->substring(0, last->groups()[0].begin);
}

Completion<Value> get_right_context(Isolate& isolate, const Arguments& arguments) {
  const LastMatch* last = TRY(this_last_match(isolate, arguments));
  return last->subject->substring(last->groups()[0].end, last->subject->length());
}

constexpr BuiltinProperty properties[] = {
    accessor(names::input, get_input, set_input),
    accessor("$_", get_input, set_input),
    accessor("lastMatch", get_group<0>),
    accessor("$&", get_group<0>),
    accessor("lastParen", get_last_paren),
    accessor("$+", get_last_paren),
    accessor("leftContext", get_left_context),
    accessor("$`", get_left_context),
    accessor("rightContext", get_right_context),
    accessor("$'", get_right_context),
    accessor("$1", get_group<1>),
    accessor("$2", get_group<2>),
    accessor("$3", get_group<3>),
    accessor("$4", get_group<4>),
    accessor("$5", get_group<5>),
    accessor("$6", get_group<6>),
    accessor("$7", get_group<7>),
    accessor("$8", get_group<8>),
    accessor("$9", get_group<9>),
    method("escape", regexp_escape, 1),
    accessor(symbols::species, return_receiver),
};

}  // namespace

const IntrinsicSpec regexp_constructor_spec{.function = regexp_constructor,
                                            .name = "RegExp",
                                            .length = 2,
                                            .prototype = Intrinsic::RegExpPrototype,
                                            .properties = properties};

}  // namespace i6::internal

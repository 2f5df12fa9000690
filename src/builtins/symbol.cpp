// Symbol (ECMA-262, 20.4).
#include "builtins/primitives.h"

namespace i6::internal {
namespace {

Completion<Value> symbol_constructor(Isolate& isolate, const Arguments& arguments) {
  if (arguments.is_construct()) return throw_type_error(isolate, messages::not_a_constructor, "Symbol");
  const Value description =
      arguments[0].is_undefined() ? arguments[0] : Value(TRY(to_flat_string(isolate, arguments[0])));
  return Symbol::create(isolate, description);
}

// The registry belongs to the isolate, so all its realms share it.
Completion<Value> symbol_for(Isolate& isolate, const Arguments& arguments) {
  String* text = TRY(to_flat_string(isolate, arguments[0]));
  const String* key = TRY(text->try_intern());
  Value& registry = root(isolate, Root::SymbolRegistry);
  if (registry.is_smi()) registry = Dictionary::create(isolate);
  auto* table = registry.as<Dictionary>(isolate);
  if (Dictionary::Entry entry = table->find_name(key)) return entry[Dictionary::value_word].get();
  const Symbol* symbol = Symbol::create(isolate, key, Symbol::Kind::Registered);
  registry = TRY(table->try_add(key, symbol, {}));
  return symbol;
}

Completion<Value> symbol_key_for(Isolate& isolate, const Arguments& arguments) {
  const auto* symbol = arguments[0].try_as<Symbol>(isolate);
  if (symbol == nullptr) return throw_type_error(isolate, "{} is not a symbol", arguments[0]);
  return symbol->kind() == Symbol::Kind::Registered ? symbol->description.get() : Value::undefined();
}

Completion<Symbol*> this_symbol_value(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  const Value value = unwrapped_receiver(isolate, arguments);
  if (value.is<Symbol>(isolate)) return value.as<Symbol>(isolate);
  return throw_type_error(isolate, "{} requires that 'this' be a Symbol", method_name);
}

Completion<Value> symbol_description(Isolate& isolate, const Arguments& arguments) {
  return TRY(this_symbol_value(isolate, arguments, "Symbol.prototype.description"))->description.get();
}

Completion<Value> symbol_to_string(Isolate& isolate, const Arguments& arguments) {
  return symbol_descriptive_string(isolate,
                                   TRY(this_symbol_value(isolate, arguments, "Symbol.prototype.toString")));
}

Completion<Value> symbol_value_of(Isolate& isolate, const Arguments& arguments) {
  return this_symbol_value(isolate, arguments, "Symbol.prototype.valueOf");
}

Completion<Value> symbol_to_primitive(Isolate& isolate, const Arguments& arguments) {
  return this_symbol_value(isolate, arguments, "Symbol.prototype [ @@toPrimitive ]");
}

constexpr BuiltinProperty constructor_properties[] = {
    method("for", symbol_for, 1),
    method("keyFor", symbol_key_for, 1),
    constant("asyncDispose", symbols::async_dispose),
    constant("asyncIterator", symbols::async_iterator),
    constant("dispose", symbols::dispose),
    constant("hasInstance", symbols::has_instance),
    constant("isConcatSpreadable", symbols::is_concat_spreadable),
    constant("iterator", symbols::iterator),
    constant("match", symbols::match),
    constant("matchAll", symbols::match_all),
    constant("replace", symbols::replace),
    constant("search", symbols::search),
    constant("species", symbols::species),
    constant("split", symbols::split),
    constant("toPrimitive", symbols::to_primitive),
    constant("toStringTag", symbols::to_string_tag),
    constant("unscopables", symbols::unscopables),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::SymbolConstructor),
    method(names::to_string, symbol_to_string, 0),
    method(names::value_of, symbol_value_of, 0),
    accessor("description", symbol_description),
    to_string_tag("Symbol"),
    method(symbols::to_primitive, symbol_to_primitive, 1).with(Attributes::Configurable),
};

}  // namespace

const IntrinsicSpec symbol_constructor_spec{.function = symbol_constructor,
                                            .name = "Symbol",
                                            .prototype = Intrinsic::SymbolPrototype,
                                            .properties = constructor_properties};
const IntrinsicSpec symbol_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal

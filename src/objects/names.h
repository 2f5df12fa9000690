// The strings and symbols that every heap starts with. `names::length` and `symbols::iterator` are constants
// that convert to a Value or a PropertyKey.
#pragma once

// X(identifier, text). One-character strings have a table of their own.
#define I6_NAMES(X)                                                \
  X(empty, "")                                                     \
  X(length, "length")                                              \
  X(name, "name")                                                  \
  X(prototype, "prototype")                                        \
  X(constructor, "constructor")                                    \
  X(message, "message")                                            \
  X(stack, "stack")                                                \
  X(cause, "cause")                                                \
  X(errors, "errors")                                              \
  X(error, "error")                                                \
  X(suppressed, "suppressed")                                      \
  X(value, "value")                                                \
  X(done, "done")                                                  \
  X(next, "next")                                                  \
  X(return_, "return")                                             \
  X(throw_, "throw")                                               \
  X(then, "then")                                                  \
  X(resolve, "resolve")                                            \
  X(reject, "reject")                                              \
  X(catch_, "catch")                                               \
  X(finally, "finally")                                            \
  X(get, "get")                                                    \
  X(set, "set")                                                    \
  X(has, "has")                                                    \
  X(add, "add")                                                    \
  X(writable, "writable")                                          \
  X(enumerable, "enumerable")                                      \
  X(configurable, "configurable")                                  \
  X(to_string, "toString")                                         \
  X(value_of, "valueOf")                                           \
  X(to_locale_string, "toLocaleString")                            \
  X(to_json, "toJSON")                                             \
  X(to_iso_string, "toISOString")                                  \
  X(join, "join")                                                  \
  X(callee, "callee")                                              \
  X(caller, "caller")                                              \
  X(arguments, "arguments")                                        \
  X(eval, "eval")                                                  \
  X(default_, "default")                                           \
  X(undefined, "undefined")                                        \
  X(null, "null")                                                  \
  X(true_, "true")                                                 \
  X(false_, "false")                                               \
  X(object, "object")                                              \
  X(function, "function")                                          \
  X(number, "number")                                              \
  X(string, "string")                                              \
  X(symbol, "symbol")                                              \
  X(boolean, "boolean")                                            \
  X(bigint, "bigint")                                              \
  X(nan, "NaN")                                                    \
  X(infinity, "Infinity")                                          \
  X(anonymous, "anonymous")                                        \
  X(proxy, "proxy")                                                \
  X(revoke, "revoke")                                              \
  X(raw, "raw")                                                    \
  X(raw_json, "rawJSON")                                           \
  X(source, "source")                                              \
  X(flags, "flags")                                                \
  X(index, "index")                                                \
  X(input, "input")                                                \
  X(groups, "groups")                                              \
  X(indices, "indices")                                            \
  X(last_index, "lastIndex")                                       \
  X(exec, "exec")                                                  \
  X(global, "global")                                              \
  X(ignore_case, "ignoreCase")                                     \
  X(multiline, "multiline")                                        \
  X(dot_all, "dotAll")                                             \
  X(unicode, "unicode")                                            \
  X(unicode_sets, "unicodeSets")                                   \
  X(sticky, "sticky")                                              \
  X(has_indices, "hasIndices")                                     \
  X(size, "size")                                                  \
  X(keys, "keys")                                                  \
  X(values, "values")                                              \
  X(entries, "entries")                                            \
  X(promise, "promise")                                            \
  X(status, "status")                                              \
  X(reason, "reason")                                              \
  X(fulfilled, "fulfilled")                                        \
  X(rejected, "rejected")                                          \
  X(apply, "apply")                                                \
  X(construct, "construct")                                        \
  X(define_property, "defineProperty")                             \
  X(delete_property, "deleteProperty")                             \
  X(get_own_property_descriptor, "getOwnPropertyDescriptor")       \
  X(get_prototype_of, "getPrototypeOf")                            \
  X(set_prototype_of, "setPrototypeOf")                            \
  X(is_extensible, "isExtensible")                                 \
  X(prevent_extensions, "preventExtensions")                       \
  X(own_keys, "ownKeys")                                           \
  X(max_byte_length, "maxByteLength")                              \
  X(stack_trace_limit, "stackTraceLimit")                          \
  X(prepare_stack_trace, "prepareStackTrace")                      \
  X(type, "type")                                                  \
  X(with, "with")                                                  \
  X(proto, "__proto__")                                            \
  X(async_dispose_description, "Symbol.asyncDispose")              \
  X(async_iterator_description, "Symbol.asyncIterator")            \
  X(dispose_description, "Symbol.dispose")                         \
  X(has_instance_description, "Symbol.hasInstance")                \
  X(is_concat_spreadable_description, "Symbol.isConcatSpreadable") \
  X(iterator_description, "Symbol.iterator")                       \
  X(match_description, "Symbol.match")                             \
  X(match_all_description, "Symbol.matchAll")                      \
  X(replace_description, "Symbol.replace")                         \
  X(search_description, "Symbol.search")                           \
  X(species_description, "Symbol.species")                         \
  X(split_description, "Symbol.split")                             \
  X(to_primitive_description, "Symbol.toPrimitive")                \
  X(to_string_tag_description, "Symbol.toStringTag")               \
  X(unscopables_description, "Symbol.unscopables")

// X(identifier), described by names::identifier_description.
#define I6_WELL_KNOWN_SYMBOLS(X) \
  X(async_dispose)               \
  X(async_iterator)              \
  X(dispose)                     \
  X(has_instance)                \
  X(is_concat_spreadable)        \
  X(iterator)                    \
  X(match)                       \
  X(match_all)                   \
  X(replace)                     \
  X(search)                      \
  X(species)                     \
  X(split)                       \
  X(to_primitive)                \
  X(to_string_tag)               \
  X(unscopables)

// Keys for the engine's own data on objects. Scripts never see them.
#define I6_HIDDEN_SYMBOLS(X) \
  X(stack_trace)             \
  X(error_position)          \
  X(class_fields)

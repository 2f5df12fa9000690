// The global object (ECMA-262, 19).
#include <limits>

#include "builtins/builtin.h"
#include "builtins/uri.h"

namespace i6::internal {
namespace {

Completion<Value> global_is_nan(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(std::isnan(TRY(to_number(isolate, arguments[0]))));
}

Completion<Value> global_is_finite(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(std::isfinite(TRY(to_number(isolate, arguments[0]))));
}

constexpr BuiltinProperty global_properties[] = {
    constant(names::infinity, std::numeric_limits<double>::infinity()),
    constant(names::nan, std::numeric_limits<double>::quiet_NaN()),
    constant(names::undefined, Value::undefined()),

    link_to(names::eval, Intrinsic::Eval),
    method("isFinite", global_is_finite, 1, Builtin::GlobalIsFinite),
    method("isNaN", global_is_nan, 1, Builtin::GlobalIsNaN),
    link_to("parseFloat", Intrinsic::ParseFloat),
    link_to("parseInt", Intrinsic::ParseInt),
    method("decodeURI", decode_uri, 1),
    method("decodeURIComponent", decode_uri_component, 1),
    method("encodeURI", encode_uri, 1),
    method("encodeURIComponent", encode_uri_component, 1),
    method("escape", global_escape, 1),
    method("unescape", global_unescape, 1),

    link_to("AggregateError", Intrinsic::AggregateErrorConstructor),
    link_to("Array", Intrinsic::ArrayConstructor),
    link_to("ArrayBuffer", Intrinsic::ArrayBufferConstructor),
    link_to("AsyncDisposableStack", Intrinsic::AsyncDisposableStackConstructor),
    link_to("BigInt", Intrinsic::BigIntConstructor),
    link_to("BigInt64Array", Intrinsic::BigInt64ArrayConstructor),
    link_to("BigUint64Array", Intrinsic::BigUint64ArrayConstructor),
    link_to("Boolean", Intrinsic::BooleanConstructor),
    link_to("DataView", Intrinsic::DataViewConstructor),
    link_to("Date", Intrinsic::DateConstructor),
    link_to("DisposableStack", Intrinsic::DisposableStackConstructor),
    link_to("Error", Intrinsic::ErrorConstructor),
    link_to("EvalError", Intrinsic::EvalErrorConstructor),
    link_to("FinalizationRegistry", Intrinsic::FinalizationRegistryConstructor),
    link_to("Float16Array", Intrinsic::Float16ArrayConstructor),
    link_to("Float32Array", Intrinsic::Float32ArrayConstructor),
    link_to("Float64Array", Intrinsic::Float64ArrayConstructor),
    link_to("Function", Intrinsic::FunctionConstructor),
    link_to("Int8Array", Intrinsic::Int8ArrayConstructor),
    link_to("Int16Array", Intrinsic::Int16ArrayConstructor),
    link_to("Int32Array", Intrinsic::Int32ArrayConstructor),
    link_to("Iterator", Intrinsic::IteratorConstructor),
    link_to("Map", Intrinsic::MapConstructor),
    link_to("Number", Intrinsic::NumberConstructor),
    link_to("Object", Intrinsic::ObjectConstructor),
    link_to("Promise", Intrinsic::PromiseConstructor),
    link_to("Proxy", Intrinsic::ProxyConstructor),
    link_to("RangeError", Intrinsic::RangeErrorConstructor),
    link_to("ReferenceError", Intrinsic::ReferenceErrorConstructor),
    link_to("RegExp", Intrinsic::RegExpConstructor),
    link_to("Set", Intrinsic::SetConstructor),
    link_to("SharedArrayBuffer", Intrinsic::SharedArrayBufferConstructor),
    link_to("String", Intrinsic::StringConstructor),
    link_to("SuppressedError", Intrinsic::SuppressedErrorConstructor),
    link_to("Symbol", Intrinsic::SymbolConstructor),
    link_to("SyntaxError", Intrinsic::SyntaxErrorConstructor),
    link_to("TypeError", Intrinsic::TypeErrorConstructor),
    link_to("Uint8Array", Intrinsic::Uint8ArrayConstructor),
    link_to("Uint8ClampedArray", Intrinsic::Uint8ClampedArrayConstructor),
    link_to("Uint16Array", Intrinsic::Uint16ArrayConstructor),
    link_to("Uint32Array", Intrinsic::Uint32ArrayConstructor),
    link_to("URIError", Intrinsic::UriErrorConstructor),
    link_to("WeakMap", Intrinsic::WeakMapConstructor),
    link_to("WeakRef", Intrinsic::WeakRefConstructor),
    link_to("WeakSet", Intrinsic::WeakSetConstructor),

    link_to("Atomics", Intrinsic::Atomics),
    link_to("Intl", Intrinsic::Intl),
    link_to("JSON", Intrinsic::Json),
    link_to("Math", Intrinsic::Math),
    link_to("Reflect", Intrinsic::Reflect),
    link_to("Temporal", Intrinsic::Temporal),
};

}  // namespace

const IntrinsicSpec global_spec{.properties = global_properties};

}  // namespace i6::internal

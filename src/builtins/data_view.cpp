// DataView (ECMA-262, 25.3).
#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/running_method.h"
#include "runtime/buffers.h"

namespace i6::internal {
namespace {

constexpr const char* invalid_start = "Start offset {} is outside the bounds of the buffer";
constexpr const char* invalid_length = "Invalid DataView length {}";
constexpr const char* invalid_offset = "Offset is outside the bounds of the DataView";

std::string method_name(const Heap& heap, const Arguments& arguments) {
  return qualified_method_name(heap, arguments, "DataView.prototype");
}

Completion<void> check_start(Isolate& isolate, const JSArrayBuffer* buffer, uint64_t offset) {
  if (buffer->is_detached) return throw_type_error(isolate, messages::detached_buffer, "DataView");
  if (offset > byte_length_of(buffer)) return throw_range_error(isolate, invalid_start, offset);
  return {};
}

Completion<Value> data_view_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "DataView");
  auto* buffer = arguments[0].try_as<JSArrayBuffer>(isolate);
  if (buffer == nullptr)
    return throw_type_error(isolate, "First argument to DataView constructor must be an ArrayBuffer");
  const uint64_t offset = TRY(to_index(isolate, arguments[1], invalid_start));
  TRY(check_start(isolate, buffer, offset));
  const uint64_t available = byte_length_of(buffer) - offset;
  std::optional<uint64_t> length;
  if (!arguments[2].is_undefined()) {
    length = TRY(to_index(isolate, arguments[2], invalid_length));
    if (*length > available) return throw_range_error(isolate, invalid_length, *length);
  } else if (!buffer->is_resizable) {
    length = available;
  }
  auto* view =
      TRY(create_from_constructor<JSDataView>(isolate, arguments.new_target, Intrinsic::DataViewPrototype));
  // Reading the prototype may have run script.
  TRY(check_start(isolate, buffer, offset));
  if (offset + length.value_or(0) > byte_length_of(buffer))
    return throw_range_error(isolate, invalid_length, *length);
  attach_view(view, buffer, offset, length);
  return view;
}

I6_INLINE Completion<JSDataView*> this_view(Isolate& isolate, const Arguments& arguments) {
  if (auto* view = arguments.receiver().try_as<JSDataView>(isolate); I6_LIKELY(view != nullptr)) return view;
  return throw_type_error(isolate, messages::incompatible_receiver, method_name(isolate, arguments),
                          arguments.receiver());
}

Completion<void> check_in_bounds(Isolate& isolate, const Arguments& arguments, const JSDataView* view) {
  if (!is_out_of_bounds(view)) return {};
  return throw_type_error(
      isolate,
      view->buffer->is_detached ? messages::detached_buffer : "Invalid DataView accessor {}: out of bounds",
      method_name(isolate, arguments));
}

Completion<Value> data_view_buffer(Isolate& isolate, const Arguments& arguments) {
  return TRY(this_view(isolate, arguments))->buffer.value();
}

Completion<Value> data_view_byte_length(Isolate& isolate, const Arguments& arguments) {
  const JSDataView* view = TRY(this_view(isolate, arguments));
  TRY(check_in_bounds(isolate, arguments, view));
  return make_integer(isolate, static_cast<int64_t>(view_length(view)));
}

Completion<Value> data_view_byte_offset(Isolate& isolate, const Arguments& arguments) {
  const JSDataView* view = TRY(this_view(isolate, arguments));
  TRY(check_in_bounds(isolate, arguments, view));
  return make_integer(isolate, static_cast<int64_t>(view->byte_offset));
}

I6_INLINE Completion<uint64_t> to_offset(Isolate& isolate, Value value) {
  if (I6_LIKELY(value.is_smi() && value.to_smi() >= 0)) return uint64_t{value.to_count()};
  return to_index(isolate, value, invalid_offset);
}

I6_INLINE Completion<void> check_access(Isolate& isolate, const Arguments& arguments, const JSDataView* view,
                                        uint64_t end) {
  if (I6_LIKELY(end <= view->fast_length)) return {};
  TRY(check_in_bounds(isolate, arguments, view));
  if (end > view_length(view)) return throw_range_error(isolate, invalid_offset);
  return {};
}

// Copies between the machine's byte order and the one that `little_endian` asks for.
template <size_t Size>
I6_INLINE void copy_in_order(const Heap& heap, uint8_t* target, const uint8_t* source, Value little_endian) {
  uint8_t bytes[Size];
  std::memcpy(bytes, source, Size);
  if (to_boolean(heap, little_endian) != (std::endian::native == std::endian::little))
    std::reverse(bytes, bytes + Size);
  std::memcpy(target, bytes, Size);
}

// GetViewValue
template <ElementsKind Kind>
Completion<Value> get_view_value(Isolate& isolate, const Arguments& arguments) {
  const JSDataView* view = TRY(this_view(isolate, arguments));
  const uint64_t offset = TRY(to_offset(isolate, arguments[0]));
  uint8_t bytes[element_size(Kind)];
  TRY(check_access(isolate, arguments, view, offset + sizeof(bytes)));
  copy_in_order<sizeof(bytes)>(isolate, bytes, view->data + offset, arguments[1]);
  return load_element(isolate, Kind, bytes);
}

// SetViewValue
template <ElementsKind Kind>
Completion<Value> set_view_value(Isolate& isolate, const Arguments& arguments) {
  const JSDataView* view = TRY(this_view(isolate, arguments));
  const uint64_t offset = TRY(to_offset(isolate, arguments[0]));
  uint8_t bytes[element_size(Kind)];
  store_element(isolate, Kind, bytes, TRY(to_element(isolate, Kind, arguments[1])));
  TRY(check_access(isolate, arguments, view, offset + sizeof(bytes)));
  copy_in_order<sizeof(bytes)>(isolate, view->data + offset, bytes, arguments[2]);
  return Value::undefined();
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::DataViewConstructor),
    accessor("buffer", data_view_buffer),
    accessor("byteLength", data_view_byte_length),
    accessor("byteOffset", data_view_byte_offset),
    method("getInt8", get_view_value<ElementsKind::Int8>, 1),
    method("setInt8", set_view_value<ElementsKind::Int8>, 2),
    method("getUint8", get_view_value<ElementsKind::Uint8>, 1),
    method("setUint8", set_view_value<ElementsKind::Uint8>, 2),
    method("getInt16", get_view_value<ElementsKind::Int16>, 1),
    method("setInt16", set_view_value<ElementsKind::Int16>, 2),
    method("getUint16", get_view_value<ElementsKind::Uint16>, 1),
    method("setUint16", set_view_value<ElementsKind::Uint16>, 2),
    method("getInt32", get_view_value<ElementsKind::Int32>, 1),
    method("setInt32", set_view_value<ElementsKind::Int32>, 2),
    method("getUint32", get_view_value<ElementsKind::Uint32>, 1),
    method("setUint32", set_view_value<ElementsKind::Uint32>, 2),
    method("getFloat16", get_view_value<ElementsKind::Float16>, 1),
    method("setFloat16", set_view_value<ElementsKind::Float16>, 2),
    method("getFloat32", get_view_value<ElementsKind::Float32>, 1),
    method("setFloat32", set_view_value<ElementsKind::Float32>, 2),
    method("getFloat64", get_view_value<ElementsKind::Float64>, 1),
    method("setFloat64", set_view_value<ElementsKind::Float64>, 2),
    method("getBigInt64", get_view_value<ElementsKind::BigInt64>, 1),
    method("setBigInt64", set_view_value<ElementsKind::BigInt64>, 2),
    method("getBigUint64", get_view_value<ElementsKind::BigUint64>, 1),
    method("setBigUint64", set_view_value<ElementsKind::BigUint64>, 2),
    to_string_tag("DataView"),
};

}  // namespace

const IntrinsicSpec data_view_constructor_spec{.function = data_view_constructor,
                                               .name = "DataView",
                                               .length = 1,
                                               .prototype = Intrinsic::DataViewPrototype};
const IntrinsicSpec data_view_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal

// DataView (ECMA-262, 25.3).
#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/running_method.h"
#include "runtime/buffers/buffers.h"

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
  const uint64_t offset = TRY(to_index(isolate, arguments[0], invalid_offset));
  uint8_t bytes[element_size(Kind)];
  TRY(check_access(isolate, arguments, view, offset + sizeof(bytes)));
  copy_in_order<sizeof(bytes)>(isolate, bytes, view->data + offset, arguments[1]);
  return load_element(isolate, Kind, bytes);
}

// SetViewValue
template <ElementsKind Kind>
Completion<Value> set_view_value(Isolate& isolate, const Arguments& arguments) {
  const JSDataView* view = TRY(this_view(isolate, arguments));
  const uint64_t offset = TRY(to_index(isolate, arguments[0], invalid_offset));
  uint8_t bytes[element_size(Kind)];
  store_element(isolate, Kind, bytes, TRY(to_element(isolate, Kind, arguments[1])));
  TRY(check_access(isolate, arguments, view, offset + sizeof(bytes)));
  copy_in_order<sizeof(bytes)>(isolate, view->data + offset, bytes, arguments[2]);
  return Value::undefined();
}

template <ElementsKind Kind>
constexpr BuiltinProperty view_getter(const char* name) {
  return method(name, get_view_value<Kind>, 1, data_view_getter(Kind));
}

template <ElementsKind Kind>
constexpr BuiltinProperty view_setter(const char* name) {
  return method(name, set_view_value<Kind>, 2, data_view_setter(Kind));
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::DataViewConstructor),
    accessor("buffer", data_view_buffer),
    accessor("byteLength", data_view_byte_length),
    accessor("byteOffset", data_view_byte_offset),
    view_getter<ElementsKind::Int8>("getInt8"),
    view_setter<ElementsKind::Int8>("setInt8"),
    view_getter<ElementsKind::Uint8>("getUint8"),
    view_setter<ElementsKind::Uint8>("setUint8"),
    view_getter<ElementsKind::Int16>("getInt16"),
    view_setter<ElementsKind::Int16>("setInt16"),
    view_getter<ElementsKind::Uint16>("getUint16"),
    view_setter<ElementsKind::Uint16>("setUint16"),
    view_getter<ElementsKind::Int32>("getInt32"),
    view_setter<ElementsKind::Int32>("setInt32"),
    view_getter<ElementsKind::Uint32>("getUint32"),
    view_setter<ElementsKind::Uint32>("setUint32"),
    view_getter<ElementsKind::Float16>("getFloat16"),
    view_setter<ElementsKind::Float16>("setFloat16"),
    view_getter<ElementsKind::Float32>("getFloat32"),
    view_setter<ElementsKind::Float32>("setFloat32"),
    view_getter<ElementsKind::Float64>("getFloat64"),
    view_setter<ElementsKind::Float64>("setFloat64"),
    view_getter<ElementsKind::BigInt64>("getBigInt64"),
    view_setter<ElementsKind::BigInt64>("setBigInt64"),
    view_getter<ElementsKind::BigUint64>("getBigUint64"),
    view_setter<ElementsKind::BigUint64>("setBigUint64"),
    to_string_tag("DataView"),
};

}  // namespace

const IntrinsicSpec data_view_constructor_spec{.function = data_view_constructor,
                                               .name = "DataView",
                                               .length = 1,
                                               .prototype = Intrinsic::DataViewPrototype};
const IntrinsicSpec data_view_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal

// ArrayBuffer and SharedArrayBuffer (ECMA-262, 25.1 and 25.2).
#include <algorithm>

#include "builtins/array/shared_methods.h"
#include "runtime/buffers/buffers.h"

namespace i6::internal {
namespace {

constexpr const char* invalid_length = "Invalid array buffer length";

std::string method_name(const Heap& heap, const Arguments& arguments, Sharing sharing) {
  return qualified_method_name(
      heap, arguments, sharing == Sharing::Shared ? "SharedArrayBuffer.prototype" : "ArrayBuffer.prototype");
}

Thrown throw_incompatible(Isolate& isolate, const Arguments& arguments, Sharing sharing, Value value) {
  return throw_type_error(isolate, messages::incompatible_receiver, method_name(isolate, arguments, sharing),
                          value);
}

Completion<JSArrayBuffer*> require_buffer(Isolate& isolate, const Arguments& arguments, Sharing sharing,
                                          Value value) {
  auto* buffer = value.try_as<JSArrayBuffer>(isolate);
  if (buffer != nullptr && buffer->is_shared == (sharing == Sharing::Shared)) return buffer;
  return throw_incompatible(isolate, arguments, sharing, value);
}

Completion<JSArrayBuffer*> this_buffer(Isolate& isolate, const Arguments& arguments, Sharing sharing) {
  return require_buffer(isolate, arguments, sharing, arguments.receiver());
}

Completion<void> check_attached(Isolate& isolate, const Arguments& arguments, const JSArrayBuffer* buffer) {
  if (!buffer->is_detached) return {};
  return throw_type_error(isolate, messages::detached_buffer,
                          method_name(isolate, arguments, Sharing::Unshared));
}

uint64_t max_byte_length_of(const JSArrayBuffer* buffer) { return buffer->store.get()->max_byte_length(); }

template <Sharing Kind>
Completion<Value> buffer_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct())
    return throw_type_error(isolate, messages::requires_new, running_method_name(isolate, arguments));
  const uint64_t byte_length = TRY(to_index(isolate, arguments[0], invalid_length));
  std::optional<uint64_t> max_byte_length;
  if (auto* options = arguments[1].try_as<JSObject>(isolate)) {
    const Value option = TRY(get(isolate, options, names::max_byte_length));
    if (!option.is_undefined())
      max_byte_length = TRY(to_index(isolate, option, "Invalid array buffer max length"));
  }
  return create_array_buffer(isolate, byte_length, max_byte_length, Kind, arguments.new_target);
}

Completion<Value> array_buffer_is_view(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(arguments[0].is<JSTypedArray>(isolate) || arguments[0].is<JSDataView>(isolate));
}

template <Sharing Kind, uint64_t (*Measure)(const JSArrayBuffer*)>
Completion<Value> buffer_size(Isolate& isolate, const Arguments& arguments) {
  return make_integer(isolate, static_cast<int64_t>(Measure(TRY(this_buffer(isolate, arguments, Kind)))));
}

template <Sharing Kind, bool JSArrayBuffer::* Flag>
Completion<Value> buffer_flag(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(this_buffer(isolate, arguments, Kind))->*Flag);
}

// resize and grow
template <Sharing Kind>
Completion<Value> buffer_resize(Isolate& isolate, const Arguments& arguments) {
  JSArrayBuffer* buffer = TRY(this_buffer(isolate, arguments, Kind));
  if (!buffer->is_resizable) return throw_incompatible(isolate, arguments, Kind, buffer);
  const uint64_t byte_length = TRY(to_index(isolate, arguments[0], invalid_length));
  TRY(check_attached(isolate, arguments, buffer));
  if (byte_length > max_byte_length_of(buffer) || !TRY(resize_array_buffer(isolate, buffer, byte_length)))
    return throw_range_error(isolate, "{}: Invalid length parameter", method_name(isolate, arguments, Kind));
  return Value::undefined();
}

// Copies as much of the range as the source still has.
Completion<void> copy_bytes(const JSArrayBuffer* target, const JSArrayBuffer* source, IndexRange range) {
  const uint64_t end = std::min(range.end, byte_length_of(source));
  if (range.begin >= end) return {};
  return move_in_chunks(target->heap(), target->data, source->data + range.begin, end - range.begin);
}

template <Sharing Kind>
Completion<Value> buffer_slice(Isolate& isolate, const Arguments& arguments) {
  JSArrayBuffer* buffer = TRY(this_buffer(isolate, arguments, Kind));
  TRY(check_attached(isolate, arguments, buffer));
  const IndexRange range = TRY(to_index_range(isolate, arguments[0], arguments[1], byte_length_of(buffer)));
  const Value species = TRY(species_constructor(
      isolate, buffer,
      Kind == Sharing::Shared ? Intrinsic::SharedArrayBufferConstructor : Intrinsic::ArrayBufferConstructor));
  const JSObject* created =
      TRY(construct(isolate, species, make_integer(isolate, static_cast<int64_t>(range.size()))));
  const JSArrayBuffer* result = TRY(require_buffer(isolate, arguments, Kind, created));
  TRY(check_attached(isolate, arguments, result));
  if (result->store.get() == buffer->store.get())
    return throw_type_error(isolate, "ArrayBuffer subclass returned this from species constructor");
  if (byte_length_of(result) < range.size())
    return throw_type_error(isolate, "ArrayBuffer subclass created a buffer which was too small");
  TRY(check_attached(isolate, arguments, buffer));
  TRY(copy_bytes(result, buffer, range));
  return result;
}

enum class Resizability : uint8_t { Preserved, Fixed };

// ArrayBufferCopyAndDetach
template <Resizability Kind>
Completion<Value> array_buffer_transfer(Isolate& isolate, const Arguments& arguments) {
  JSArrayBuffer* buffer = TRY(this_buffer(isolate, arguments, Sharing::Unshared));
  const uint64_t byte_length = arguments[0].is_undefined()
                                   ? byte_length_of(buffer)
                                   : TRY(to_index(isolate, arguments[0], invalid_length));
  TRY(check_attached(isolate, arguments, buffer));
  if (buffer->is_resizable && Kind == Resizability::Preserved) {
    if (byte_length > max_byte_length_of(buffer)) return throw_range_error(isolate, invalid_length);
    TRY(resize_array_buffer(isolate, buffer, byte_length));
    return move_array_buffer(isolate, buffer);
  }
  if (!buffer->is_resizable && byte_length == byte_length_of(buffer))
    return move_array_buffer(isolate, buffer);
  const JSArrayBuffer* result = TRY(create_array_buffer(isolate, byte_length));
  TRY(copy_bytes(result, buffer, {0, byte_length}));
  detach_array_buffer(buffer);
  return result;
}

constexpr BuiltinProperty constructor_properties[] = {
    method("isView", array_buffer_is_view, 1),
    accessor(symbols::species, return_receiver),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::ArrayBufferConstructor),
    accessor("byteLength", buffer_size<Sharing::Unshared, byte_length_of>),
    method("slice", buffer_slice<Sharing::Unshared>, 2),
    accessor(names::max_byte_length, buffer_size<Sharing::Unshared, max_byte_length_of>),
    accessor("resizable", buffer_flag<Sharing::Unshared, &JSArrayBuffer::is_resizable>),
    method("resize", buffer_resize<Sharing::Unshared>, 1),
    method("transfer", array_buffer_transfer<Resizability::Preserved>, 0),
    method("transferToFixedLength", array_buffer_transfer<Resizability::Fixed>, 0),
    accessor("detached", buffer_flag<Sharing::Unshared, &JSArrayBuffer::is_detached>),
    to_string_tag("ArrayBuffer"),
};

constexpr BuiltinProperty shared_constructor_properties[] = {accessor(symbols::species, return_receiver)};

constexpr BuiltinProperty shared_prototype_properties[] = {
    link_to(names::constructor, Intrinsic::SharedArrayBufferConstructor),
    accessor("byteLength", buffer_size<Sharing::Shared, byte_length_of>),
    method("slice", buffer_slice<Sharing::Shared>, 2),
    accessor(names::max_byte_length, buffer_size<Sharing::Shared, max_byte_length_of>),
    accessor("growable", buffer_flag<Sharing::Shared, &JSArrayBuffer::is_resizable>),
    method("grow", buffer_resize<Sharing::Shared>, 1),
    to_string_tag("SharedArrayBuffer"),
};

}  // namespace

const IntrinsicSpec array_buffer_constructor_spec{.function = buffer_constructor<Sharing::Unshared>,
                                                  .name = "ArrayBuffer",
                                                  .length = 1,
                                                  .prototype = Intrinsic::ArrayBufferPrototype,
                                                  .properties = constructor_properties};
const IntrinsicSpec array_buffer_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec shared_array_buffer_constructor_spec{.function = buffer_constructor<Sharing::Shared>,
                                                         .name = "SharedArrayBuffer",
                                                         .length = 1,
                                                         .prototype = Intrinsic::SharedArrayBufferPrototype,
                                                         .properties = shared_constructor_properties};
const IntrinsicSpec shared_array_buffer_prototype_spec{.properties = shared_prototype_properties};

}  // namespace i6::internal

// The C API: values, properties and calls.
#include <cstring>

#include "api/c/bridge.h"

using namespace i6::c;  // NOLINT(google-build-using-namespace)
using i6::Value;

static_assert(I6_FUNCTION == static_cast<int>(Value::Kind::Function));

namespace {

// Apart, so that a number needs no frame.
[[gnu::noinline]] i6_error* convert_to_number(const Value& value, double* number) {
  return deliver(value.to_number(), number);
}

}  // namespace

i6_value i6_value_copy(const i6_value* value) { return to_c(from_c(value)); }

void i6_value_free(i6_value* value) {
  if (value != nullptr) *reinterpret_cast<Value*>(value) = Value();
}

i6_value i6_undefined() { return {}; }
i6_value i6_null() { return to_c(Value(nullptr)); }
i6_value i6_boolean(bool truth) { return to_c(Value(truth)); }

// The caller copies the first two words at once, which stalls unless they were stored at once.
i6_value i6_number(double number) {
  using Pair [[gnu::vector_size(16)]] = uint64_t;
  const i6_value words = to_c(Value(number));
  const Pair first{words.opaque[0], words.opaque[1]};
  i6_value handle{{0, 0, words.opaque[2]}};
  std::memcpy(&handle, &first, sizeof(first));
  return handle;
}

i6_error* i6_make_int64(i6_isolate* js, int64_t integer, i6_value* result) {
  return deliver(js->make(integer), result);
}
i6_error* i6_make_uint64(i6_isolate* js, uint64_t integer, i6_value* result) {
  return deliver(js->make(integer), result);
}
i6_error* i6_make_bigint(i6_isolate* js, int64_t integer, i6_value* result) {
  return deliver(js->make_bigint(integer), result);
}
i6_error* i6_make_string(i6_isolate* js, i6_text text, i6_value* result) {
  return deliver(js->make_string(from_c(text)), result);
}
i6_error* i6_make_object(i6_isolate* js, i6_value* result) { return deliver(js->make_object(), result); }
i6_error* i6_make_array(i6_isolate* js, const i6_value* elements, size_t count, i6_value* result) {
  return deliver(js->make_array(from_c(elements, count)), result);
}
i6_error* i6_make_map(i6_isolate* js, const i6_value* pairs, size_t count, i6_value* result) {
  return deliver(js->make_map({reinterpret_cast<const i6::Entry*>(pairs), count}), result);
}
i6_error* i6_parse_json(i6_isolate* js, i6_text text, i6_value* result) {
  return deliver(js->parse_json(from_c(text)), result);
}
i6_error* i6_make_buffer(i6_isolate* js, void* bytes, size_t size, i6_finalizer finalize, i6_value* result) {
  return deliver(js->make_buffer({static_cast<uint8_t*>(bytes), size}, own(bytes, finalize)), result);
}

i6_kind i6_kind_of(const i6_value* value) { return static_cast<i6_kind>(from_c(value).kind()); }
bool i6_is_array(const i6_value* value) { return from_c(value).is_array(); }
bool i6_is_promise(const i6_value* value) { return from_c(value).is_promise(); }
bool i6_is_pending(const i6_value* value) { return from_c(value).is_pending(); }
bool i6_is_same(const i6_value* first, const i6_value* second) { return from_c(first) == from_c(second); }

bool i6_to_boolean(const i6_value* value) { return from_c(value).to_boolean(); }
i6_error* i6_to_number(const i6_value* value, double* number) {
  if (!from_c(value).is_number()) return convert_to_number(from_c(value), number);
  *number = *from_c(value).to_number();
  return nullptr;
}
i6_error* i6_to_int64(const i6_value* value, int64_t* integer) {
  return deliver(from_c(value).as<int64_t>(), integer);
}
i6_error* i6_to_uint64(const i6_value* value, uint64_t* integer) {
  return deliver(from_c(value).as<uint64_t>(), integer);
}
i6_error* i6_to_json(const i6_value* value, i6_text* text) { return deliver(from_c(value).to_json(), text); }
i6_text i6_inspect(const i6_value* value) { return i6_text_copy(lend(from_c(value).inspect())); }

i6_error* i6_convert(i6_isolate* js, i6_error* (*body)(void* data), void* data) {
  return to_c(js->convert([&] { return from_c(body(data)); }));
}
i6_error* i6_charge(i6_isolate* js, size_t bytes) { return to_c(js->charge(bytes)); }

i6_error* i6_get_bytes(const i6_value* value, uint8_t** bytes, size_t* size) {
  std::span<uint8_t> span;
  i6_error* error = deliver(from_c(value).bytes(), &span);
  *bytes = span.data();
  *size = span.size();
  return error;
}

i6_error* i6_detach(const i6_value* buffer) { return to_c(from_c(buffer).detach()); }

i6_value i6_global(i6_isolate* js) { return to_c(js->global()); }
i6_error* i6_get_global(i6_isolate* js, i6_text name, i6_value* result) {
  return deliver(js->get(from_c(name)), result);
}
i6_error* i6_set_global(i6_isolate* js, i6_text name, const i6_value* value) {
  return to_c(js->set(from_c(name), from_c(value)));
}
i6_error* i6_get(const i6_value* object, i6_text name, i6_value* result) {
  return deliver(from_c(object).get(from_c(name)), result);
}
i6_error* i6_set(const i6_value* object, i6_text name, const i6_value* value) {
  return to_c(from_c(object).set(from_c(name), from_c(value)));
}
i6_error* i6_get_key(const i6_value* object, const i6_value* key, i6_value* result) {
  return deliver(from_c(object).get(from_c(key)), result);
}
i6_error* i6_set_key(const i6_value* object, const i6_value* key, const i6_value* value) {
  return to_c(from_c(object).set(from_c(key), from_c(value)));
}
i6_error* i6_has_key(const i6_value* object, const i6_value* key, bool* result) {
  return deliver(from_c(object).has(from_c(key)), result);
}
i6_error* i6_remove_key(const i6_value* object, const i6_value* key) {
  return to_c(from_c(object).remove(from_c(key)));
}

i6_error* i6_for_each(const i6_value* iterable, i6_error* (*visit)(void* data, const i6_value* element),
                      void* data) {
  return to_c(
      from_c(iterable).for_each([&](const Value& element) { return from_c(visit(data, lend(&element))); }));
}

i6_error* i6_for_each_entry(const i6_value* object,
                            i6_error* (*visit)(void* data, const i6_value* key, const i6_value* value),
                            void* data) {
  const i6::Result<i6::Isolate*> owner = from_c(object).isolate();
  if (!owner) return to_c(owner.error());
  i6::Isolate& js = **owner;
  const auto visit_all = [&]() -> i6::Result<void> {
    const std::vector<i6::Entry> entries = I6_TRY(from_c(object).entries());
    for (const i6::Entry& entry : entries) {
      I6_TRY(from_c(visit(data, lend(&entry.key), lend(&entry.value))));
      I6_TRY(js.charge(0));
    }
    return {};
  };
  return to_c(js.convert(visit_all));
}

i6_error* i6_call(const i6_value* function, const i6_value* receiver, const i6_value* arguments, size_t count,
                  i6_value* result) {
  static constexpr i6_value undefined{};
  return deliver(
      from_c(function).apply(from_c(arguments, count), from_c(receiver != nullptr ? receiver : &undefined)),
      result);
}

i6_error* i6_construct(const i6_value* constructor, const i6_value* arguments, size_t count,
                       i6_value* result) {
  return deliver(from_c(constructor).construct_with(from_c(arguments, count)), result);
}

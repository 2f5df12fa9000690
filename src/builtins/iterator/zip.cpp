// Iterator.zip and Iterator.zipKeyed.
#include "builtins/iterator/iterator.h"

namespace i6::internal {
namespace {

enum class ZipMode : uint8_t { Shortest, Longest, Strict };

// One of the iterators that are stepped together.
struct Lane : Record {
  StoredIterator source;  // Gone once it must not be closed.
  Field<Value> padding;
  Field<Value> key;  // For zipKeyed, in compact form.
};

// They are in a GrowingList.
class Lanes {
 public:
  Lanes(Isolate& isolate, Value list) : isolate_(isolate), list_(list) {}

  Value list() const { return list_; }
  size_t size() const { return GrowingList::values(isolate_, list_).size(); }
  Lane* operator[](size_t index) const {
    return GrowingList::values(isolate_, list_)[index].as<Lane>(isolate_);
  }

  Completion<void> add(Value iterable, Value key, const char* method_name) {
    const IteratorRecord record =
        TRY(get_iterator_flattenable(isolate_, iterable, Strings::Reject, method_name));
    auto* lane = Record::create<Lane>(isolate_);
    lane->source.set(record);
    lane->padding = Value::undefined();
    lane->key = key;
    list_ = TRY(GrowingList::try_append(isolate_, list_, lane));
    return {};
  }

  // IteratorCloseAll
  Completion<void> close(Completion<void> outcome) const {
    for (size_t index = size(); index-- > 0;) {
      const StoredIterator& source = (*this)[index]->source;
      if (!source.exists()) continue;
      outcome = outcome.threw() ? iterator_close_on_throw(isolate_, source.iterator)
                                : iterator_close(isolate_, source.iterator);
    }
    return outcome;
  }
  Thrown close_on_throw() const {
    static_cast<void>(close(Thrown{}));
    return {};
  }

 private:
  Isolate& isolate_;
  Value list_;
};

Thrown throw_uneven(Isolate& isolate) {
  return throw_type_error(isolate, "Iterators have different lengths in strict mode");
}

// In strict mode, after the first iterator has ended.
Completion<void> require_all_ended(Isolate& isolate, const Lanes& lanes) {
  for (size_t index = 1; index < lanes.size(); ++index) {
    StoredIterator& source = lanes[index]->source;
    const Completion<bool> has_more = iterator_skip(isolate, source.get());
    if (!has_more.threw() && has_more.value()) return throw_uneven(isolate);
    source.set({});
    TRY(has_more);
  }
  return {};
}

// Appends a value from each lane, and returns whether the iteration goes on. The caller closes what is left.
Completion<bool> collect_row(Isolate& isolate, const Lanes& lanes, ZipMode mode, ValueList& row) {
  bool has_any = false;
  for (size_t index = 0; index < lanes.size(); ++index) {
    Lane* lane = lanes[index];
    const Completion<Value> step =
        lane->source.exists() ? iterator_step_value(isolate, lane->source.get()) : Value::hole();
    if (!step.threw() && !step.value().is_hole()) {
      row.push_back(step.value());
      has_any = true;
      continue;
    }
    lane->source.set({});
    TRY(step);
    if (mode == ZipMode::Strict) TRY(index == 0 ? require_all_ended(isolate, lanes) : throw_uneven(isolate));
    if (mode != ZipMode::Longest) return false;
    row.push_back(lane->padding);
  }
  return has_any;
}

Completion<Value> row_as_array(Isolate& isolate, const Lanes& /*lanes*/, const ValueList& row) {
  return create_array_from_list(isolate, row);
}

Completion<Value> row_as_object(Isolate& isolate, const Lanes& lanes, const ValueList& row) {
  JSObject* object = create_object_with_prototype(isolate, nullptr);
  for (size_t index = 0; index < row.size(); ++index)
    TRY(create_data_property(isolate, object, PropertyKey::from_compact(isolate, lanes[index]->key),
                             row[index]));
  return object;
}

// The helper's `argument` is the lanes, and its `variable` the mode.
template <auto Finish>
Completion<Value> step_zip(Isolate& isolate, JSIteratorHelper* helper) {
  const Lanes lanes(isolate, helper->argument);
  ValueList row(isolate);
  const Completion<bool> goes_on =
      collect_row(isolate, lanes, static_cast<ZipMode>(helper->variable->to_smi()), row);
  if (goes_on.threw()) return lanes.close_on_throw();
  if (goes_on.value()) return Finish(isolate, lanes, row);
  TRY(lanes.close({}));
  return Value::hole();
}

Completion<void> close_zip(Isolate& isolate, JSIteratorHelper* helper) {
  return Lanes(isolate, helper->argument).close({});
}

constexpr HelperKind zip_kind{step_zip<row_as_array>, close_zip};
constexpr HelperKind zip_keyed_kind{step_zip<row_as_object>, close_zip};

struct ZipOptions {
  JSObject* iterables = nullptr;
  ZipMode mode = ZipMode::Shortest;
  JSObject* padding = nullptr;
};

Completion<ZipMode> to_mode(Isolate& isolate, Value value) {
  if (value.is_undefined() || is_text(isolate, value, "shortest")) return ZipMode::Shortest;
  if (is_text(isolate, value, "longest")) return ZipMode::Longest;
  if (is_text(isolate, value, "strict")) return ZipMode::Strict;
  return throw_type_error(isolate, "{} is not 'shortest', 'longest' or 'strict'", value);
}

// Null for undefined.
Completion<JSObject*> optional_object(Isolate& isolate, Value value) {
  if (value.is_undefined() || value.is<JSObject>(isolate)) return value.try_as<JSObject>(isolate);
  return throw_type_error(isolate, messages::not_an_object, value);
}

Completion<ZipOptions> read_options(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  ZipOptions options{.iterables = arguments[0].try_as<JSObject>(isolate)};
  if (options.iterables == nullptr)
    return throw_type_error(isolate, messages::called_on_non_object, method_name);
  JSObject* object = TRY(optional_object(isolate, arguments[1]));
  if (object == nullptr) return options;
  options.mode = TRY(to_mode(isolate, TRY(get(isolate, object, PropertyKey::from_text(isolate, "mode")))));
  if (options.mode == ZipMode::Longest)
    options.padding =
        TRY(optional_object(isolate, TRY(get(isolate, object, PropertyKey::from_text(isolate, "padding")))));
  return options;
}

Completion<void> read_padding_list(Isolate& isolate, const Lanes& lanes, JSObject* padding) {
  const IteratorRecord record = TRY(get_iterator(isolate, padding));
  for (size_t index = 0; index < lanes.size(); ++index) {
    const Value value = TRY(iterator_step_value(isolate, record));
    if (value.is_hole()) return {};
    lanes[index]->padding = value;
  }
  return iterator_close(isolate, record.iterator);
}

Completion<void> add_keyed_lanes(Isolate& isolate, Lanes& lanes, const ZipOptions& options) {
  ValueList keys(isolate);
  TRY(own_keys(isolate, options.iterables, keys));
  for (const Value compact_key : keys) {
    const PropertyKey key = PropertyKey::from_compact(isolate, compact_key);
    if (!TRY(get_own_property(isolate, options.iterables, key)).is_enumerable()) continue;
    const Value iterable = TRY(get(isolate, options.iterables, key));
    if (!iterable.is_undefined()) TRY(lanes.add(iterable, compact_key, "Iterator.zipKeyed"));
  }
  for (size_t index = 0; options.padding != nullptr && index < lanes.size(); ++index) {
    Lane* lane = lanes[index];
    lane->padding = TRY(get(isolate, options.padding, PropertyKey::from_compact(isolate, lane->key)));
  }
  return {};
}

Value create_zip(Isolate& isolate, const HelperKind& kind, const Lanes& lanes, ZipMode mode) {
  JSIteratorHelper* helper = create_helper(isolate, kind, lanes.list());
  helper->variable = Value::smi(static_cast<int32_t>(mode));
  return helper;
}

}  // namespace

Completion<Value> iterator_zip(Isolate& isolate, const Arguments& arguments) {
  const ZipOptions options = TRY(read_options(isolate, arguments, "Iterator.zip"));
  Lanes lanes(isolate, Value());
  const IteratorRecord input = TRY(get_iterator(isolate, options.iterables));
  while (true) {
    const Completion<Value> iterable = iterator_step_value(isolate, input);
    if (iterable.threw()) return lanes.close_on_throw();
    if (iterable.value().is_hole()) break;
    if (lanes.add(iterable.value(), Value(), "Iterator.zip").threw()) {
      static_cast<void>(lanes.close_on_throw());
      return iterator_close_on_throw(isolate, input.iterator);
    }
  }
  if (options.padding != nullptr && read_padding_list(isolate, lanes, options.padding).threw())
    return lanes.close_on_throw();
  return create_zip(isolate, zip_kind, lanes, options.mode);
}

Completion<Value> iterator_zip_keyed(Isolate& isolate, const Arguments& arguments) {
  const ZipOptions options = TRY(read_options(isolate, arguments, "Iterator.zipKeyed"));
  Lanes lanes(isolate, Value());
  if (add_keyed_lanes(isolate, lanes, options).threw()) return lanes.close_on_throw();
  return create_zip(isolate, zip_keyed_kind, lanes, options.mode);
}

}  // namespace i6::internal

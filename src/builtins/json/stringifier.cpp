// JSON.stringify. Like the parser it does not recurse, so that whatever can be parsed can be written again.
#include <algorithm>

#include "builtins/collections/collection.h"
#include "builtins/json/json.h"
#include "builtins/json/open_containers.h"
#include "builtins/json/quick_writer.h"
#include "builtins/json/scan.h"
#include "builtins/json/value_stack.h"
#include "builtins/object/enumeration.h"
#include "ic/data_cache.h"
#include "objects/string_builder.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal {
namespace {

// What a Number, String, Boolean or BigInt object stands for. Any other value stays as it is.
Completion<Value> unwrap(Isolate& isolate, Value value) {
  if (value.is<JSStringWrapper>(isolate)) return to_string(isolate, value);
  if (!value.is<JSPrimitiveWrapper>(isolate)) return value;
  const Value primitive = value.as<JSPrimitiveWrapper>(isolate)->value;
  if (is_number(isolate, primitive)) return make_number(isolate, TRY(to_number(isolate, value)));
  return primitive.is<Symbol>(isolate) ? value : primitive;
}

class JsonStringifier {
 public:
  explicit JsonStringifier(Isolate& isolate) : isolate_(isolate), output_(isolate), outer_(isolate) {}

  Completion<Value> stringify(Value value, Value replacer, Value space) {
    TRY(read_replacer(replacer));
    TRY(read_gap(space));
    JSObject* holder = nullptr;
    if (!replacer_.is_undefined()) {
      holder = create_plain_object(isolate_);
      holder->add_named(names::empty, value);
    }
    value = TRY(transform(holder, names::empty, value));
    if (is_omitted(value)) return Value::undefined();
    TRY(write_value(names::empty, value));
    const bool may_write_quickly = replacer_.is_undefined() && gap_.is_latin1();
    while (depth_ > 0 && !output_.has_overflowed()) {
      TRY(isolate_.check_stack());
      if (!may_write_quickly) {
        TRY(write_next_member());
      } else {
        TRY(output_.is_latin1() ? write_stored_members<uint8_t>() : write_stored_members<char16_t>());
      }
    }
    TRY(check_stop(isolate_));
    return output_.finish();
  }

 private:
  static constexpr uint32_t max_gap = 10;
  // A `toJSON` or a getter can go on making new levels for ever, which should end as a recursion does.
  static constexpr uint32_t max_depth = 1 << 20;
  // Beyond this depth, a set tells whether an object is open, since searching them all would be quadratic.
  static constexpr uint32_t max_searched_depth = 32;

  Completion<void> read_replacer(Value replacer) {
    if (is_callable(isolate_, replacer)) replacer_ = replacer;
    if (!replacer_.is_undefined() || !TRY(is_array(isolate_, replacer))) return {};
    property_list_ = create_array(isolate_);
    auto* list = replacer.as<JSObject>(isolate_);
    JSObject* seen = create_object_with_prototype(isolate_, nullptr);
    const uint64_t length = TRY(length_of_array_like(isolate_, list));
    for (uint64_t i = 0; i < length; ++i) {
      TRY(isolate_.check_stack());
      const Value item = TRY(get_index(isolate_, list, i));
      const auto* wrapper = item.try_as<JSPrimitiveWrapper>(isolate_);
      const bool is_text = item.is<String>(isolate_) || item.is<JSStringWrapper>(isolate_);
      if (!is_text && !is_number(isolate_, wrapper != nullptr ? wrapper->value.get() : item)) continue;
      const PropertyKey key = TRY(to_property_key(isolate_, TRY(to_string(isolate_, item))));
      if (TRY(has_own_property(isolate_, seen, key))) continue;
      TRY(create_data_property(isolate_, seen, key, Value::null()));
      TRY(property_list_->push(key.to_value(isolate_)));
    }
    return {};
  }

  Completion<void> read_gap(Value space) {
    space = TRY(unwrap(isolate_, space));
    if (is_number(isolate_, space)) {
      const double count = std::clamp<double>(TRY(to_integer_or_infinity(isolate_, space)), 0, max_gap);
      gap_ = Text("          ").slice(0, static_cast<uint32_t>(count));
    } else if (space.is<String>(isolate_)) {
      const Text text = TRY(space.as<String>(isolate_)->flatten());
      gap_ = text.slice(0, std::min(text.length(), max_gap));
    }
    if (!gap_.empty() && gap_.is_latin1()) gap_.copy_to(latin1_gap_.data());
    return {};
  }

  // The first half of SerializeJSONProperty: `toJSON`, the replacer, and unwrapping.
  I6_INLINE Completion<Value> transform(JSObject* holder, PropertyKey key, Value value) {
    if (replacer_.is_undefined()) {
      if (value.is_smi()) return value;
      const auto* cell = value.as<HeapObject>(isolate_);
      if (JSObject::matches(cell) ? is_plain(value.as<JSObject>(isolate_)) : !BigInt::matches(cell))
        return value;
    }
    return transform_slowly(holder, key, value);
  }

  // Whether it is quick to see that the object stands for itself.
  I6_INLINE bool is_plain(const JSObject* object) {
    return (object->type() == Type::Object || object->type() == Type::Array) &&
           object->has_fast_properties() &&
           data_cache::load_quickly(isolate_, object, names::to_json).is_undefined();
  }

  I6_NOINLINE Completion<Value> transform_slowly(JSObject* holder, PropertyKey key, Value value) {
    if (value.is<JSObject>(isolate_) || value.is<BigInt>(isolate_)) {
      const Value to_json = TRY(get_value(isolate_, value, names::to_json));
      if (is_callable(isolate_, to_json)) value = TRY(call(isolate_, to_json, value, key.to_value(isolate_)));
    }
    if (!replacer_.is_undefined())
      value = TRY(call(isolate_, replacer_, holder, key.to_value(isolate_), value));
    return unwrap(isolate_, value);
  }

  I6_INLINE bool is_omitted(Value value) const {
    return value.is_reference() &&
           (value.is_undefined() || value.is<Symbol>(isolate_) || is_callable(isolate_, value));
  }

  // The second half, for a value that is not omitted. An array or object is only opened.
  I6_INLINE Completion<void> write_value(PropertyKey key, Value value) {
    if (value.is<JSObject>(isolate_)) return open_container(key, value.as<JSObject>(isolate_));
    if (write_quickly(output_, [&](auto& writer) { return writer.write_primitive(isolate_, value); }))
      return {};
    return write_primitive_slowly(value);
  }

  I6_NOINLINE Completion<void> write_primitive_slowly(Value value) {
    if (value.is<BigInt>(isolate_))
      return throw_type_error(isolate_, "Do not know how to serialize a BigInt");
    if (value.is<String>(isolate_)) {
      write_with_escapes(TRY(value.as<String>(isolate_)->flatten()));
    } else if (value.is_boolean()) {
      output_.append(Text(value.is_true() ? "true" : "false"));
    } else if (value.is_null() || !std::isfinite(number_value(isolate_, value))) {
      output_.append(Text("null"));
    } else {
      NumberBuffer buffer;
      output_.append(Text(format_number(number_value(isolate_, value), buffer)));
    }
    return {};
  }

  I6_INLINE void write_key(const String* key) {
    if (!write_quickly(output_, [&](auto& writer) { return writer.write_quoted(key); }))
      write_with_escapes(key->text());
  }

  // QuoteJSONString
  void write_with_escapes(Text text) {
    output_.append('"');
    text.visit([&](auto units) {
      const auto* const end = units.data() + units.size();
      for (const auto* cursor = units.data();;) {
        const auto* special = skip_plain_characters<Surrogates::AreSpecial>(cursor, end);
        while (end - special > 1 && is_lead_surrogate(special[0]) && is_trail_surrogate(special[1])) {
          special = skip_plain_characters<Surrogates::AreSpecial>(special + 2, end);
        }
        output_.append(Text(cursor, static_cast<uint32_t>(special - cursor)));
        // The next poll or `finish` reports why it gives up.
        if (special == end || output_.has_overflowed() || isolate_.poll.is_stopping()) return;
        write_escape(*special);
        cursor = special + 1;
      }
    });
    output_.append('"');
  }

  void write_escape(char16_t unit) {
    output_.append('\\');
    const size_t index =
        unit <= max_ascii ? json_escaped.find(static_cast<char>(unit)) : std::string_view::npos;
    if (index != std::string_view::npos) {
      output_.append(json_escape_letters[index]);
      return;
    }
    output_.append('u');
    for (int shift = 12; shift >= 0; shift -= 4) output_.append("0123456789abcdef"[(unit >> shift) % 16]);
  }

  // The containers around the innermost, outermost first.
  std::span<const JsonContainer> outer_containers() const {
    return {reinterpret_cast<const JsonContainer*>(outer_.from(0).data()),
            outer_.size() / JsonContainer::word_count};
  }

  Completion<void> check_for_circle(PropertyKey key, Value object) {
    const Value compact_key = key.to_compact(isolate_);
    const bool is_deeply_open = deep_objects_ != nullptr && deep_objects_->find(isolate_, object) != nullptr;
    const std::span<const JsonContainer> open = outer_containers();
    for (size_t i = 0; i < open.size() && (i < max_searched_depth || is_deeply_open); ++i) {
      if (open[i].object == object) return throw_circular(isolate_, open.subspan(i), compact_key);
    }
    if (depth_ < max_searched_depth) return {};
    if (depth_ == max_depth) return throw_stack_overflow(isolate_);
    if (deep_objects_ == nullptr) deep_objects_ = create_collection<JSSet>(isolate_);
    TRY(deep_objects_->insert(isolate_, object));
    return {};
  }

  I6_INLINE Completion<Value> list_members(JSObject* object) {
    if (object->type() == Type::Array || (object->type() == Type::Proxy && TRY(is_array(isolate_, object)))) {
      const uint64_t length = object->type() == Type::Array ? static_cast<JSArray*>(object)->length()
                                                            : TRY(length_of_array_like(isolate_, object));
      // The text of a longer array is too long well before this.
      return Value::smi(static_cast<int64_t>(std::min<uint64_t>(length, Value::smi_max)));
    }
    if (property_list_ != nullptr) return property_list_;
    if (keys_are_in_map(object)) return object->map();
    return enumerable_keys_as_array(isolate_, object);
  }

  Completion<void> open_container(PropertyKey key, JSObject* object) {
    if (object->type() == Type::RawJson) {
      output_.append(peek_property(object, names::raw_json).as<String>(isolate_));
      return {};
    }
    if (depth_ > 0) {
      TRY(outer_.reserve());
      for (const Value word : std::bit_cast<std::array<Value, JsonContainer::word_count>>(innermost_))
        outer_.push(word);
      TRY(check_for_circle(key, object));
    }
    ++depth_;
    innermost_ = {object, key.to_compact(isolate_), TRY(list_members(object)), Value::smi(0),
                  Value::boolean(true)};
    output_.append(innermost_.members.is_smi() ? '[' : '{');
    return {};
  }

  Completion<void> close_container() {
    if (--depth_ >= max_searched_depth) deep_objects_->remove(isolate_, innermost_.object);
    if (innermost_.is_empty.is_false()) break_line();
    output_.append(innermost_.members.is_smi() ? ']' : '}');
    if (depth_ > 0) {
      innermost_ = outer_containers().back();
      outer_.truncate(outer_.size() - JsonContainer::word_count);
    }
    return {};
  }

  I6_INLINE void break_line() {
    if (gap_.empty()) return;
    if (gap_.is_latin1() && write_quickly(output_, [&](auto& writer) { return break_line(writer); })) return;
    output_.append('\n');
    for (uint32_t i = 0; i < depth_; ++i) output_.append(gap_);
  }

  I6_INLINE void start_member() {
    if (innermost_.is_empty.is_false()) output_.append(',');
    innermost_.is_empty = Value::boolean(false);
    break_line();
  }

  template <typename Unit>
  I6_INLINE bool break_line(QuickWriter<Unit>& writer) const {
    bool has_room = writer.write('\n');
    for (uint32_t level = 0; level < depth_ && has_room; ++level)
      has_room = writer.write(latin1_gap_, gap_.length());
    return has_room;
  }

  // The fast path in front of `write_next_member`, which runs no script. It writes primitives that lie in the
  // container's own storage, up to the first member that is anything else.
  template <typename Unit>
  Completion<void> write_stored_members() {
    const auto* object = innermost_.object.as<JSObject>(isolate_);
    Value child;
    PropertyKey child_key = names::empty;
    if (innermost_.members == object->map_word) {
      child = write_stored_fields<Unit>(object);
      if (!child.is_zero())
        child_key = PropertyKey::from_name(object->map()->key_at(innermost_.next.to_count() - 1));
    } else if (object->type() == Type::Array && is_fast_or_frozen(object->elements_kind())) {
      child = write_stored_elements<Unit>(static_cast<const JSArray*>(object));
      if (!child.is_zero()) child_key = PropertyKey::from_index(innermost_.next.to_count() - 1);
    }
    return child.is_zero() ? write_next_member() : open_container(child_key, child.as<JSObject>(isolate_));
  }

  // These two return zero, or a plain object whose key they have written last, and which must be opened next.
  template <typename Unit>
  I6_INLINE Value write_stored_fields(const JSObject* object) {
    QuickWriter<Unit> writer(output_);
    const Map* map = object->map();
    for (uint32_t index = innermost_.next.to_count(); index < map->field_count; ++index) {
      const auto* key = map->key_at(index).try_as<String>(isolate_);
      if (key == nullptr || !map->details_at(index).is_enumerable()) break;
      if (!start_member(writer) || !writer.write_quoted(key) || !writer.write(':')) break;
      if (!gap_.empty() && !writer.write(' ')) break;
      const Value value = object->field_at(map, index);
      if (!write_stored_value(writer, value)) break;
      accept_member(writer, index);
      if (value.is<JSObject>(isolate_)) return value;
    }
    return {};
  }

  template <typename Unit>
  I6_INLINE Value write_stored_elements(const JSArray* array) {
    QuickWriter<Unit> writer(output_);
    const uint32_t count = std::min(innermost_.members.to_count(), array->fast_length());
    const bool has_doubles = holds_doubles(array->elements_kind());
    for (uint32_t index = innermost_.next.to_count(); index < count && start_member(writer); ++index) {
      if (has_doubles) {
        const DoubleArray* numbers = array->double_elements();
        if (numbers->is_hole(index) || !writer.write_number(numbers->get(index))) break;
        accept_member(writer, index);
        continue;
      }
      const Value value = array->tagged_elements()->get(index);
      if (!write_stored_value(writer, value)) break;
      accept_member(writer, index);
      if (value.is<JSObject>(isolate_)) return value;
    }
    return {};
  }

  template <typename Unit>
  I6_INLINE bool start_member(QuickWriter<Unit>& writer) const {
    return (innermost_.is_empty.is_true() || writer.write(',')) && (gap_.empty() || break_line(writer));
  }

  // A plain object counts as written.
  template <typename Unit>
  I6_INLINE bool write_stored_value(QuickWriter<Unit>& writer, Value value) {
    const auto* object = value.try_as<JSObject>(isolate_);
    return object != nullptr ? is_plain(object) : writer.write_primitive(isolate_, value);
  }

  template <typename Unit>
  I6_INLINE void accept_member(QuickWriter<Unit>& writer, uint32_t index) {
    writer.accept();
    innermost_.next = Value::smi(index + 1);
    innermost_.is_empty = Value::boolean(false);
  }

  // One step of SerializeJSONArray or SerializeJSONObject.
  I6_INLINE Completion<void> write_next_member() {
    auto* object = innermost_.object.as<JSObject>(isolate_);
    const Value members = innermost_.members;
    const uint32_t index = innermost_.next.to_count();
    innermost_.next = Value::smi(index + 1);
    if (members.is_smi())
      return index < members.to_count() ? write_element(object, index) : close_container();
    if (const auto* map = members.try_as<Map>(isolate_); map != nullptr) {
      return index < map->field_count ? write_field(object, map, index) : close_container();
    }
    const auto* keys = members.as<JSArray>(isolate_);
    if (index == keys->length()) return close_container();
    const PropertyKey key = TRY(to_property_key(isolate_, keys->fast_element(index)));
    return write_property(object, key, TRY(get(isolate_, object, key)));
  }

  I6_INLINE Completion<void> write_element(JSObject* array, uint32_t index) {
    const PropertyKey key = PropertyKey::from_index(index);
    const Value value = TRY(transform(array, key, TRY(get_index(isolate_, array, index))));
    start_member();
    return write_value(key, is_omitted(value) ? Value::null() : value);
  }

  // `map` is the one that the object had when it was opened.
  I6_INLINE Completion<void> write_field(JSObject* object, const Map* map, uint32_t index) {
    const Details details = map->details_at(index);
    const PropertyKey key = PropertyKey::from_name(map->key_at(index));
    if (!details.is_enumerable() || key.is_symbol(isolate_)) return {};
    const bool is_in_place = object->map() == map && !details.is_accessor();
    return write_property(object, key,
                          is_in_place ? object->read_field(index) : TRY(get(isolate_, object, key)));
  }

  I6_INLINE Completion<void> write_property(JSObject* object, PropertyKey key, Value value) {
    value = TRY(transform(object, key, value));
    if (is_omitted(value)) return {};
    start_member();
    write_key((key.is_index() ? key.to_value(isolate_) : key.name()).as<String>(isolate_));
    output_.append(':');
    if (!gap_.empty()) output_.append(' ');
    return write_value(key, value);
  }

  Isolate& isolate_;
  StringBuilder output_;
  Value replacer_ = Value::undefined();
  JSArray* property_list_ = nullptr;
  Text gap_;
  std::array<uint8_t, json_block_size> latin1_gap_{};  // A copy of the gap, if it is Latin-1.
  uint32_t depth_ = 0;
  JsonContainer innermost_;
  ValueStack outer_;
  JSSet* deep_objects_ = nullptr;
};

}  // namespace

Completion<Value> stringify_json(Isolate& isolate, Value value, Value replacer, Value space) {
  return JsonStringifier(isolate).stringify(value, replacer, space);
}

}  // namespace i6::internal

// JSON.stringify. Like the parser it does not recurse, so that whatever can be parsed can be written again.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text/text_copy.h"
#include "builtins/collections/collection.h"
#include "builtins/json/json.h"
#include "builtins/json/scan.h"
#include "builtins/json/value_stack.h"
#include "builtins/object/enumeration.h"
#include "objects/string_builder.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal {
namespace {

// An array or object that is being written. Every member is a value, so that it can wait on a ValueStack.
struct Container {
  Value object;
  Value key;  // In compact form: what its holder has it under.
  // An array's length. For an object, an array of its keys; or its map, which script cannot change.
  Value members;
  Value next;  // The number of members that have been visited.
  Value is_empty;

  static constexpr uint32_t word_count = 5;
};
static_assert(sizeof(Container) == Container::word_count * word_size);

std::string describe_constructor(Isolate& isolate, JSObject* object) {
  const auto* constructor = peek_property(object, names::constructor).try_as<JSFunction>(isolate);
  const std::string name = constructor == nullptr ? "" : describe(isolate, constructor->shared->name);
  return fmt::format("object with constructor '{}'", name.empty() ? "Object" : name);
}

std::string describe_key(Isolate& isolate, const Container& holder, Value key) {
  const std::string text = describe(isolate, key);
  if (text.empty()) return "<anonymous>";
  return holder.members.is_smi() ? "index " + text : fmt::format("property '{}'", text);
}

// Shows the first and last links of a circle, whose last container has the first under `closing_key`.
Thrown throw_circular(Isolate& isolate, std::span<const Container> circle, Value closing_key) {
  const auto line_for = [&](size_t link) {
    return fmt::format("\n    |     {} -> {}", describe_key(isolate, circle[link - 1], circle[link].key),
                       describe_constructor(isolate, circle[link].object.as<JSObject>(isolate)));
  };
  std::string middle;
  if (circle.size() > 1) middle += line_for(1);
  if (circle.size() > 2) middle += line_for(2);
  if (circle.size() > 4) middle += "\n    |     ...";
  if (circle.size() > 3) middle += line_for(circle.size() - 1);
  return throw_type_error(
      isolate,
      "Converting circular structure to JSON\n    --> starting at {}{}\n    --- {} closes the circle",
      describe_constructor(isolate, circle.front().object.as<JSObject>(isolate)), middle,
      describe_key(isolate, circle.back(), closing_key));
}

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
    while (depth_ > 0 && !output_.has_overflowed()) {
      TRY(isolate_.check_stack());
      TRY(write_next_member());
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

  // Objects with this map have no `toJSON`, for as long as the cell is valid.
  struct PlainMap {
    Value map;
    const PropertyCell* validity = nullptr;
  };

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
    return {};
  }

  // The first half of SerializeJSONProperty: `toJSON`, the replacer, and unwrapping.
  I6_INLINE Completion<Value> transform(JSObject* holder, PropertyKey key, Value value) {
    if (replacer_.is_undefined()) {
      if (value.is_smi()) return value;
      const auto* cell = value.as<HeapObject>(isolate_);
      if (JSObject::matches(cell) ? is_known_plain(cell->map_word) : !BigInt::matches(cell)) return value;
    }
    return transform_slowly(holder, key, value);
  }

  PlainMap& plain_map_entry(Value map) {
    return plain_maps_[map.bits() / word_size % std::size(plain_maps_)];
  }
  I6_INLINE bool is_known_plain(Value map) {
    return plain_map_entry(map).map == map && plain_map_entry(map).validity->is_valid();
  }

  void remember_if_plain(JSObject* object) {
    if (!object->has_fast_properties()) return;
    for (const JSObject* link = object; link != nullptr; link = link->prototype()) {
      if ((link->type() != Type::Object && link->type() != Type::Array) ||
          link->find_named(names::to_json).exists())
        return;
    }
    const PropertyCell* validity = object->map()->prototype_validity();
    plain_map_entry(object->map_word) = {object->map_word, validity};
  }

  I6_NOINLINE Completion<Value> transform_slowly(JSObject* holder, PropertyKey key, Value value) {
    if (value.is<JSObject>(isolate_) || value.is<BigInt>(isolate_)) {
      const Value to_json = TRY(get_value(isolate_, value, names::to_json));
      if (is_callable(isolate_, to_json)) {
        value = TRY(call(isolate_, to_json, value, key.to_value(isolate_)));
      } else if (replacer_.is_undefined() && value.is<JSObject>(isolate_)) {
        remember_if_plain(value.as<JSObject>(isolate_));
      }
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
    if (value.is_smi()) {
      write_smi(value.to_smi());
    } else if (value.is<HeapNumber>(isolate_)) {
      write_number(number_value(isolate_, value));
    } else if (value.is<String>(isolate_)) {
      write_quoted(TRY(value.as<String>(isolate_)->flatten()));
    } else if (value.is<JSObject>(isolate_)) {
      return open_container(key, value.as<JSObject>(isolate_));
    } else if (value.is<BigInt>(isolate_)) {
      return throw_type_error(isolate_, "Do not know how to serialize a BigInt");
    } else {
      write_ascii(value.is_null() ? "null" : value.is_true() ? "true" : "false");
    }
    return {};
  }

  I6_INLINE void write_ascii(std::string_view text) {
    uint8_t* room = output_.latin1_room(static_cast<uint32_t>(text.size()));
    if (room == nullptr) return output_.append(Text(text));
    move_bytes(room, text.data(), text.size());
    output_.commit(static_cast<uint32_t>(text.size()));
  }

  void write_smi(int32_t integer) {
    constexpr uint32_t max_length = 11;
    auto* room = reinterpret_cast<char*>(output_.latin1_room(max_length));
    if (room == nullptr) return write_number(integer);
    output_.commit(static_cast<uint32_t>(std::to_chars(room, room + max_length, integer).ptr - room));
  }

  void write_number(double number) {
    NumberBuffer buffer;
    write_ascii(std::isfinite(number) ? format_number(number, buffer) : "null");
  }

  // Most keys and many values are short and need no escape. They are checked and copied in one pass.
  I6_INLINE void write_quoted(Text text) {
    constexpr uint32_t max_short_length = 24;
    uint8_t* room = text.is_latin1() && text.length() <= max_short_length
                        ? output_.latin1_room(text.length() + 2)
                        : nullptr;
    bool is_plain = room != nullptr;
    if (is_plain) {
      *room++ = '"';
      for (const uint8_t unit : text.latin1()) {
        *room++ = unit;
        is_plain &= !json_specials[unit];
      }
      *room = '"';
    }
    if (is_plain) {
      output_.commit(text.length() + 2);
    } else {
      write_with_escapes(text);
    }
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
  std::span<const Container> outer_containers() const {
    return {reinterpret_cast<const Container*>(outer_.from(0).data()), outer_.size() / Container::word_count};
  }

  Completion<void> check_for_circle(PropertyKey key, Value object) {
    const Value compact_key = key.to_compact(isolate_);
    const bool is_deeply_open = deep_objects_ != nullptr && deep_objects_->find(isolate_, object) != nullptr;
    const std::span<const Container> open = outer_containers();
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
      for (const Value word : std::bit_cast<std::array<Value, Container::word_count>>(innermost_))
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
      outer_.truncate(outer_.size() - Container::word_count);
    }
    return {};
  }

  I6_INLINE void break_line() {
    if (gap_.empty()) return;
    output_.append('\n');
    for (uint32_t i = 0; i < depth_; ++i) output_.append(gap_);
  }

  I6_INLINE void start_member() {
    if (innermost_.is_empty.is_false()) output_.append(',');
    innermost_.is_empty = Value::boolean(false);
    break_line();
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
    write_quoted((key.is_index() ? key.to_value(isolate_) : key.name()).as<String>(isolate_)->text());
    output_.append(':');
    if (!gap_.empty()) output_.append(' ');
    return write_value(key, value);
  }

  Isolate& isolate_;
  StringBuilder output_;
  Value replacer_ = Value::undefined();
  JSArray* property_list_ = nullptr;
  Text gap_;
  uint32_t depth_ = 0;
  Container innermost_;
  ValueStack outer_;
  JSSet* deep_objects_ = nullptr;
  PlainMap plain_maps_[32];
};

}  // namespace

Completion<Value> stringify_json(Isolate& isolate, Value value, Value replacer, Value space) {
  return JsonStringifier(isolate).stringify(value, replacer, space);
}

}  // namespace i6::internal

// The parser does not recurse, so nesting is limited only by the heap. The members of every open array and
// object wait on one stack, and each container is created when it closes, at its final size.
#include <algorithm>

#include "builtins/json/json.h"
#include "builtins/json/scan.h"
#include "builtins/json/syntax_errors.h"
#include "builtins/json/value_stack.h"
#include "objects/string_builder.h"
#include "runtime/numbers/number_text.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// Adds keys and values, which alternate. A repeated key keeps its first place and its last value.
Completion<void> add_members(JSObject* object, std::span<const Value> members) {
  for (size_t i = 0; i < members.size(); i += 2) {
    TRY(check_stop(object->heap()));
    const PropertyKey key = PropertyKey::from_interned(members[i].as<String>(object->heap()));
    if (key.is_index()) {
      TRY(object->put_element(key.index(), members[i + 1]));
    } else if (const Slot slot = object->find_named(key.name()); slot.exists()) {
      object->write(slot, members[i + 1]);
    } else {
      TRY(object->try_add_named(key.name(), members[i + 1]));
    }
  }
  return {};
}

// Creates the object with its final map at once. Null unless the members are just what that map describes.
I6_INLINE JSObject* try_create_with_map(Heap& heap, const Map* map, std::span<const Value> members) {
  if (map == nullptr || map->field_count * size_t{2} != members.size() || map->is(Map::IsDeprecated))
    return nullptr;
  const uint32_t count = map->field_count;
  bool has_boxes = false;
  for (uint32_t i = 0; i < count; ++i) {
    const FieldType field = map->field_type(i);
    if (map->key_at(i) != members[2 * i] || !fits(heap, members[(2 * i) + 1], field)) return nullptr;
    has_boxes |= is_boxed(field.representation);
  }
  JSObject* object = JSObject::create(heap, map);
  for (uint32_t i = 0; i < count; ++i) {
    if (has_boxes) {
      object->initialize_field(i, members[(2 * i) + 1]);
    } else {
      object->field_at(map, i) = members[(2 * i) + 1];
    }
  }
  return object;
}

enum class Records : uint8_t { Drop, Keep };

template <typename Unit>
class JsonParser {
 public:
  JsonParser(Isolate& isolate, std::span<const Unit> source, Records records)
      : isolate_(isolate),
        begin_(source.data()),
        end_(begin_ + source.size()),
        cursor_(begin_),
        stack_(isolate),
        records_(records) {}

  Completion<Value> parse() {
    while (true) {
      TRY(stack_.reserve());
      Value value = TRY(start_value());
      // A value may be the last member of any number of containers.
      while (!value.is_hole()) {
        if (container_.start == 0) return finish(value);
        stack_.push(value);
        value = TRY(container_.is_array ? continue_array() : continue_object());
      }
      TRY(isolate_.check_stack());
    }
  }

 private:
  static constexpr uint32_t place_count = 64;
  // An object with more members is taken for a hash table.
  static constexpr uint32_t max_fields = 128;
  // Strings this short repeat so often that sharing them saves memory, and makes comparing them quick.
  static constexpr uint32_t max_interned_length = 10;

  // The innermost open container. The one around it is packed into the two stack words below `start`.
  struct Container {
    uint32_t start = 0;  // Of its members on the stack. Zero at the top level.
    uint32_t place = 0;  // A hash of the key that it, or its array, is under. It indexes `last_maps_`.
    bool is_array = false;
  };

  Text source() const { return Text(begin_, static_cast<uint32_t>(end_ - begin_)); }
  Text text_since(const Unit* start) const { return Text(start, static_cast<uint32_t>(cursor_ - start)); }
  Thrown fail(const char* problem) const {
    return throw_json_error(isolate_, source(), text_since(begin_).length(), problem);
  }
  Thrown fail_unexpected() const {
    return throw_unexpected_in_json(isolate_, source(), text_since(begin_).length());
  }

  // Zero at the end, which is valid nowhere.
  I6_INLINE Unit peek() const { return cursor_ != end_ ? *cursor_ : 0; }
  I6_INLINE Unit next_token() {
    for (Unit unit = peek();; ++cursor_, unit = peek()) {
      if (I6_LIKELY(unit > ' ') || (unit != ' ' && unit != '\n' && unit != '\r' && unit != '\t')) return unit;
    }
  }
  I6_INLINE bool accept(char token) {
    if (next_token() != token) return false;
    ++cursor_;
    return true;
  }

  Completion<Value> finish(Value value) {
    next_token();
    if (cursor_ != end_) return fail("Unexpected non-whitespace character after JSON");
    return value;
  }

  // These three return a finished value, or the hole if a member comes next.

  I6_INLINE Completion<Value> start_value() {
    const Unit first = next_token();
    if (first != '[' && first != '{') {
      const Unit* start = cursor_;
      const Value value = TRY(parse_primitive(first));
      if (records_ != Records::Keep) return value;
      return make_record(value, TRY(String::try_create(isolate_, text_since(start))));
    }
    ++cursor_;
    open_container(first == '[');
    if (accept(first == '[' ? ']' : '}')) return close_container();
    if (first == '[') return Value::hole();
    return parse_key("Expected property name or '}' in JSON");
  }

  I6_INLINE Completion<Value> continue_array() {
    if (accept(',')) return Value::hole();
    if (accept(']')) return close_container();
    return fail("Expected ',' or ']' after array element in JSON");
  }

  I6_INLINE Completion<Value> continue_object() {
    if (accept(',')) return parse_key("Expected double-quoted property name in JSON");
    if (accept('}')) return close_container();
    return fail("Expected ',' or '}' after property value in JSON");
  }

  void open_container(bool is_array) {
    const bool has_key = container_.start != 0 && !container_.is_array;
    const uint32_t place =
        has_key ? hash_of_name(isolate_, stack_[stack_.size() - 1]) % place_count : container_.place;
    stack_.push(Value::smi(container_.start));
    stack_.push(Value::smi((container_.place * 2) + (container_.is_array ? 1 : 0)));
    container_ = {stack_.size(), place, is_array};
  }

  Completion<Value> close_container() {
    TRY(check_stop(isolate_));
    const Value detail = records_ == Records::Keep ? TRY(take_member_records()) : Value();
    const std::span<const Value> members = stack_.from(container_.start);
    const Value value =
        TRY(container_.is_array ? create_array_from_list(isolate_, members) : create_object(members));
    stack_.truncate(container_.start);
    const uint32_t packed = stack_.pop().to_count();
    container_ = {stack_.pop().to_count(), packed / 2, packed % 2 == 1};
    return records_ == Records::Keep ? make_record(value, detail) : value;
  }

  Completion<Value> create_object(std::span<const Value> members) {
    const Map*& last_map = last_maps_[container_.place];
    JSObject* object = try_create_with_map(isolate_, last_map, members);
    if (object != nullptr) return object;

    const auto count = static_cast<uint32_t>(members.size() / 2);
    object = create_plain_object(isolate_,
                                 count == 0 || count > max_fields ? Realm::default_object_capacity : count);
    if (count > max_fields) object->normalize_properties("a large object in JSON");
    TRY(add_members(object, members));
    if (object->has_fast_properties() && object->map()->field_count == count) last_map = object->map();
    return object;
  }

  Value make_record(Value value, Value detail) {
    auto* record = Record::create<JsonParseRecord>(isolate_);
    record->value = value;
    record->detail = detail;
    return record;
  }

  // Gathers the records of the container's members, and leaves their values on the stack instead.
  Completion<Value> take_member_records() {
    Value detail;
    if (container_.is_array) {
      detail = TRY(FixedArray::try_of(isolate_, stack_.from(container_.start)));
    } else {
      JSObject* table = create_object_with_prototype(isolate_, nullptr);
      TRY(add_members(table, stack_.from(container_.start)));
      detail = table;
    }
    const uint32_t step = container_.is_array ? 1 : 2;
    for (uint32_t i = container_.start + step - 1; i < stack_.size(); i += step) {
      stack_[i] = stack_[i]->template as<JsonParseRecord>(isolate_)->value;
    }
    return detail;
  }

  // Pushes a key and skips its colon. Returns the hole.
  I6_INLINE Completion<Value> parse_key(const char* problem) {
    if (!accept('"')) return fail(problem);
    const Unit* start = cursor_;
    if (skip_to_quote()) {
      stack_.push(TRY(intern_key(std::span(start, cursor_++))));
    } else {
      String* key = TRY(parse_escaped_string(start));
      stack_.push(TRY(key->try_intern()));
    }
    if (!accept(':')) return fail("Expected ':' after property name in JSON");
    return Value::hole();
  }

  // The key is most likely the one that the last object in this place had here, which saves hashing it.
  I6_INLINE Completion<Value> intern_key(std::span<const Unit> units) {
    const Map* last_map = last_maps_[container_.place];
    const uint32_t index = (stack_.size() - container_.start) / 2;
    if (last_map != nullptr && index < last_map->field_count) {
      const auto* expected = last_map->key_at(index).as<String>(isolate_);
      if (expected->length() == units.size() && expected->is_latin1() &&
          std::equal(units.begin(), units.end(), expected->units<uint8_t>())) {
        return expected;
      }
    }
    return String::try_intern(isolate_, Text(units.data(), static_cast<uint32_t>(units.size())));
  }

  I6_INLINE Completion<Value> parse_primitive(Unit first) {
    switch (first) {
      case '"': return parse_string();
      case 't': return parse_word("true", Value::boolean(true));
      case 'f': return parse_word("false", Value::boolean(false));
      case 'n': return parse_word("null", Value::null());
      default: return first == '-' || is_decimal_digit(first) ? parse_numeral() : fail_unexpected();
    }
  }

  I6_INLINE Completion<Value> parse_word(std::string_view word, Value value) {
    for (const char letter : word) {
      if (peek() != letter) return fail_unexpected();
      ++cursor_;
    }
    return value;
  }

  // Returns whether there were any.
  bool skip_digits() {
    const Unit* start = cursor_;
    while (is_decimal_digit(peek())) ++cursor_;
    return cursor_ != start;
  }

  I6_INLINE Completion<Value> parse_numeral() {
    constexpr ptrdiff_t max_smi_digits = 9;
    const Unit* start = cursor_;
    if (peek() == '-') ++cursor_;
    const Unit* digits = cursor_;
    uint32_t whole = 0;
    for (; is_decimal_digit(peek()); ++cursor_) whole = (whole * 10) + (*cursor_ - '0');
    if (cursor_ == digits) return fail("No number after minus sign in JSON");
    if (*digits == '0' && cursor_ - digits > 1) {
      cursor_ = digits + 1;
      return fail_unexpected();
    }

    const bool is_negative = digits != start;
    const bool is_integer = peek() != '.' && (peek() | ascii_case_bit) != 'e';
    if (is_integer && cursor_ - digits <= max_smi_digits && (whole != 0 || !is_negative)) {
      return Value::smi(is_negative ? -int64_t{whole} : whole);
    }
    if (peek() == '.') {
      ++cursor_;
      if (!skip_digits()) return fail("Unterminated fractional number in JSON");
    }
    if ((peek() | ascii_case_bit) == 'e') {
      ++cursor_;
      if (peek() == '+' || peek() == '-') ++cursor_;
      if (!skip_digits()) return fail("Exponent part is missing a number in JSON");
    }
    return make_number(isolate_, parse_decimal_prefix(text_since(start)).value);
  }

  // Stops early, and returns false, at an escape or an error.
  I6_INLINE bool skip_to_quote() {
    cursor_ = skip_plain_characters<Surrogates::ArePlain>(cursor_, end_);
    return peek() == '"';
  }

  I6_INLINE Completion<Value> parse_string() {
    const Unit* start = ++cursor_;
    if (!skip_to_quote()) return parse_escaped_string(start);
    const Text text = text_since(start);
    ++cursor_;
    return text.length() <= max_interned_length ? String::try_intern(isolate_, text)
                                                : String::try_create(isolate_, text);
  }

  I6_NOINLINE Completion<String*> parse_escaped_string(const Unit* start) {
    StringBuilder builder(isolate_);
    while (true) {
      builder.append(text_since(start));
      if (cursor_ == end_) return fail("Unterminated string in JSON");
      if (*cursor_ < ' ') return fail("Bad control character in string literal in JSON");
      if (*cursor_++ == '"') return builder.finish();
      TRY(check_stop(isolate_));
      builder.append(TRY(parse_escape()));
      start = cursor_;
      skip_to_quote();
    }
  }

  // After the backslash.
  Completion<char16_t> parse_escape() {
    if (cursor_ == end_ || *cursor_ > max_latin1) return fail_unexpected();
    if (*cursor_ != 'u') {
      const size_t index = json_escape_letters.find(static_cast<char>(*cursor_));
      if (index == std::string_view::npos) return fail("Bad escaped character in JSON");
      ++cursor_;
      return json_escaped[index];
    }
    ++cursor_;
    int unit = 0;
    for (int i = 0; i < 4; ++i, ++cursor_) {
      if (hex_digit_value(peek()) < 0) return fail("Bad Unicode escape in JSON");
      unit = (unit * 16) + hex_digit_value(peek());
    }
    return static_cast<char16_t>(unit);
  }

  Isolate& isolate_;
  const Unit* begin_;  // Being on the stack, it keeps the source alive and in place.
  const Unit* end_;
  const Unit* cursor_;
  ValueStack stack_;
  Container container_;
  Records records_;
  const Map* last_maps_[place_count] = {};
};

Completion<Value> parse(Isolate& isolate, const String* source, Records records) {
  return source->text().visit([&](auto units) { return JsonParser(isolate, units, records).parse(); });
}

}  // namespace

Completion<Value> parse_json(Isolate& isolate, String* source) {
  return parse(isolate, source, Records::Drop);
}

Completion<JsonParseRecord*> parse_json_with_records(Isolate& isolate, String* source) {
  return TRY(parse(isolate, source, Records::Keep)).as<JsonParseRecord>(isolate);
}

}  // namespace i6::internal

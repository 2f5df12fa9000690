#include "inspect/value_format.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "builtins/date/date.h"
#include "inspect/custom_inspection.h"
#include "inspect/value_layout.h"
#include "objects/collections.h"
#include "objects/long_work.h"
#include "runtime/bigint.h"
#include "runtime/buffers.h"
#include "runtime/errors.h"
#include "runtime/factory.h"
#include "runtime/number_text.h"
#include "runtime/object_operations.h"
#include "runtime/promise.h"
#include "runtime/weak_references.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_listed_items = 100;
constexpr uint32_t max_shown_characters = 10000;
constexpr size_t indentation_step = 2;

std::string toned(std::string_view text, Tone tone, const FormatOptions& options) {
  return options.colors ? colored(text, tone) : std::string(text);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string peek_text(JSObject* object, PropertyKey key) {
  const auto* string = peek_property(object, key).try_as<String>(object->heap());
  return string == nullptr ? std::string() : string->to_utf8();
}

// The name of the nearest constructor that the object is an instance of. Nothing for a null prototype.
std::optional<std::string> constructor_name(JSObject* object) {
  if (object->prototype() == nullptr) return std::nullopt;
  for (JSObject* link = object->prototype(); link != nullptr; link = link->prototype()) {
    auto* constructor = peek_property(link, names::constructor).try_as<JSFunction>(object->heap());
    if (constructor == nullptr) continue;
    if (std::string name = peek_text(constructor, names::name); !name.empty()) return name;
  }
  return "Object";
}

// "Map(2) ", "Point ", "Object [Generator] " or "[Object: null prototype] ".
std::string type_prefix(JSObject* object, std::string_view fallback, std::string_view size = {}) {
  const std::optional<std::string> name = constructor_name(object);
  // A tag that will be listed among the properties is not said twice.
  const Slot own_tag = object->find_named(symbols::to_string_tag);
  const bool is_listed = own_tag.exists() && own_tag.details.is_enumerable();
  const std::string tag = is_listed ? "" : peek_text(object, symbols::to_string_tag);
  const std::string shown =
      name ? fmt::format("{}{} ", *name, size) : fmt::format("[{}{}: null prototype] ", fallback, size);
  return tag.empty() || tag == name.value_or(std::string(fallback)) ? shown
                                                                    : fmt::format("{}[{}] ", shown, tag);
}

std::string describe_function(JSFunction* function) {
  const SharedFunction* shared = function->shared;
  const std::string name = peek_text(function, names::name);
  if (shared->is(SharedFunction::IsClassConstructor)) {
    const std::string parent =
        function->prototype() == nullptr ? "" : peek_text(function->prototype(), names::name);
    return fmt::format("[class {}{}{}]", name.empty() ? "(anonymous)" : name,
                       parent.empty() ? "" : " extends ", parent);
  }
  return fmt::format("[{}{}Function{}{}]", shared->is(SharedFunction::IsAsync) ? "Async" : "",
                     shared->is(SharedFunction::IsGenerator) ? "Generator" : "",
                     function->prototype() == nullptr ? " (null prototype)" : "",
                     name.empty() ? " (anonymous)" : ": " + name);
}

bool is_plain_word(Text text) {
  for (uint32_t i = 0; i < text.length(); ++i) {
    if (!is_ascii_word_character(text[i])) return false;
  }
  return !text.empty() && !is_decimal_digit(text[0]);
}

// Of an iterator over a Map or a Set.
IterationKind iteration_kind_of(JSObject* iterator) {
  const Value kind = iterator->type() == Type::MapIterator
                         ? static_cast<JSMapIterator*>(iterator)->kind.get()
                         : static_cast<JSSetIterator*>(iterator)->kind.get();
  return static_cast<IterationKind>(kind.to_smi());
}

class ValueFormatter {
 public:
  ValueFormatter(Isolate& isolate, const FormatOptions& options)
      : isolate_(isolate), options_(options), open_(isolate), circular_(isolate) {}

  // Appends to `text`.
  Completion<void> format(Value value, std::string& text) {
    // Laying an object out copies the texts of its parts, and then frees them.
    constexpr size_t copies = 4;
    const size_t held_before = held_bytes_;
    const size_t size_before = text.size();
    TRY(format_uncounted(value, text));
    held_bytes_ = held_before + (text.size() - size_before) + sizeof(std::string);
    TRY(check_stop(isolate_));
    if (held_bytes_ <= allowed_bytes_) return {};
    allowed_bytes_ = held_bytes_ + (held_bytes_ / 4);
    return require_room(isolate_, allowed_bytes_ * copies);
  }

 private:
  Completion<void> format_uncounted(Value value, std::string& text) {
    if (value.is<JSObject>(isolate_)) return format_object(value.as<JSObject>(isolate_), text);
    if (value.is<String>(isolate_)) {
      text += format_string(TRY(value.as<String>(isolate_)->flatten()));
    } else if (value.is<BigInt>(isolate_)) {
      text += tone(TRY(bigint_to_string(isolate_, value.as<BigInt>(isolate_)))->text().to_utf8() + "n",
                   Tone::Number);
    } else if (value.is<Symbol>(isolate_)) {
      text +=
          tone(TRY(symbol_descriptive_string(isolate_, value.as<Symbol>(isolate_)))->to_utf8(), Tone::Text);
    } else {
      text += is_number(isolate_, value) ? format_double(number_value(isolate_, value), options_)
                                         : format_oddball(value, options_);
    }
    return {};
  }

  std::string tone(std::string_view text, Tone which) const { return toned(text, which, options_); }
  size_t indentation() const { return open_.size() * indentation_step; }

  std::string format_string(Text text) const {
    const uint32_t shown = std::min(text.length(), max_shown_characters);
    std::string literals;
    for (const Text line : split_if_long(text.slice(0, shown), indentation())) {
      if (!literals.empty()) literals += " +\n" + std::string(indentation() + indentation_step, ' ');
      literals += tone(quoted(line), Tone::Text);
    }
    return shown == text.length() ? literals
                                  : literals + "... " + counted(text.length() - shown, "more character");
  }

  // From 1, or zero if nothing inside the object refers back to it.
  size_t reference_number(Value object) const {
    const Value* found = std::find(circular_.begin(), circular_.end(), object);
    return found == circular_.end() ? 0 : found - circular_.begin() + 1;
  }

  Completion<void> format_proxy(const JSProxy* proxy, std::string& text) {
    if (proxy->target == nullptr) {
      text += tone("<Revoked Proxy>", Tone::Special);
      return {};
    }
    text += tone("Proxy(", Tone::Special);
    TRY(format_object(proxy->target, text));
    text += tone(")", Tone::Special);
    return {};
  }

  // Node's protocol, by which a class chooses a text or another value to be shown for its instances.
  Completion<bool> format_by_own_method(JSObject* object, std::string& text) {
    const Value method = find_inspection_method(isolate_, object);
    if (method.is_undefined()) return false;
    const auto depth = static_cast<double>(options_.depth) - static_cast<double>(open_.size());
    const Value shown = TRY(call_inspection_method(isolate_, method, object, depth, options_.colors));
    if (shown == Value(object)) return false;
    if (shown.is<String>(isolate_)) {
      append_indented(text, shown.as<String>(isolate_)->to_utf8());
    } else {
      TRY(format(shown, text));
    }
    return true;
  }

  void append_indented(std::string& text, std::string_view lines) const {
    for (const char byte : lines) {
      text += byte;
      if (byte == '\n') text.append(indentation(), ' ');
    }
  }

  Completion<void> format_object(JSObject* object, std::string& text) {
    TRY(isolate_.check_stack());
    if (object->type() == Type::Proxy) return format_proxy(static_cast<JSProxy*>(object), text);
    if (std::find(open_.begin(), open_.end(), Value(object)) != open_.end()) {
      if (reference_number(object) == 0) circular_.push_back(object);
      text += tone(fmt::format("[Circular *{}]", reference_number(object)), Tone::Special);
      return {};
    }

    if (TRY(format_by_own_method(object, text))) return {};

    Listing listing;
    ValueList keys(isolate_);
    TRY(describe_kind(object, listing));
    TRY(collect_keys(object, listing, keys));
    const size_t level = open_.size();
    if (keys.empty() && !has_contents(object)) {
      text += lay_out(listing, 0, 0);
      return {};
    }
    if (level > options_.depth) {
      const std::string name = type_prefix(object, object->type() == Type::Array ? "Array" : "Object");
      text += tone(
          fmt::format(fmt::runtime(name.front() == '[' ? "{}" : "[{}]"), name.substr(0, name.size() - 1)),
          Tone::Special);
      return {};
    }

    last_level_ = level;
    open_.push_back(object);
    TRY(list_contents(object, listing));
    for (const Value& key : keys)
      TRY(list_property(object, PropertyKey::from_compact(isolate_, key), listing));
    open_.pop_back();
    listing.is_numeric &= keys.empty();
    if (const size_t number = reference_number(object); number != 0) {
      listing.base = tone(fmt::format("<ref *{}>", number), Tone::Special) +
                     (listing.base.empty() ? "" : " ") + listing.base;
    }
    text += lay_out(listing, indentation(), static_cast<uint32_t>(last_level_ - level));
    return {};
  }

  // Fills in all but the entries.
  Completion<void> describe_kind(JSObject* object, Listing& listing) {
    const auto sized = [&](std::string_view fallback, uint64_t size) {
      return type_prefix(object, fallback, fmt::format("({})", size));
    };
    const auto as_array = [&](const std::string& prefix) {
      listing = {.open = prefix + "[", .close = "]", .is_array = true};
    };
    switch (object->type()) {
      case Type::Array:
        as_array(type_prefix(object, "Array") == "Array "
                     ? ""
                     : sized("Array", static_cast<JSArray*>(object)->length()));
        break;
      case Type::TypedArray:
        as_array(sized("TypedArray", view_length(static_cast<JSTypedArray*>(object))));
        break;
      case Type::Arguments:
      case Type::MappedArguments: listing.open = "[Arguments] {"; break;
      case Type::Map: listing.open = sized("Map", static_cast<JSMap*>(object)->size()) + "{"; break;
      case Type::Set: listing.open = sized("Set", static_cast<JSSet*>(object)->size()) + "{"; break;
      case Type::MapIterator:
      case Type::SetIterator:
        listing.open =
            fmt::format("[{} {}] {{", object->type() == Type::MapIterator ? "Map" : "Set",
                        iteration_kind_of(object) == IterationKind::Entries ? "Entries" : "Iterator");
        break;
      case Type::ModuleNamespace: listing.open = type_prefix(object, "Module") + "{"; break;
      case Type::Function:
        listing.base = tone(describe_function(static_cast<JSFunction*>(object)), Tone::Special);
        break;
      case Type::Date:
        listing.base =
            tone(date::format(isolate_, static_cast<JSDate*>(object)->time, date::Style::Iso), Tone::Date);
        break;
      case Type::RegExp:
        listing.base = tone(TRY(to_string(isolate_, object))->to_utf8(), Tone::RegExp);
        break;
      case Type::Error: return describe_error(object, listing.base);
      case Type::PrimitiveWrapper:
        return describe_wrapper(static_cast<JSPrimitiveWrapper*>(object)->value, listing.base);
      case Type::StringWrapper:
        return describe_wrapper(static_cast<JSStringWrapper*>(object)->value.value(), listing.base);
      default:
        if (const std::string prefix = type_prefix(object, "Object"); prefix != "Object ")
          listing.open = prefix + "{";
    }
    return {};
  }

  Completion<void> describe_wrapper(Value primitive, std::string& base) {
    const bool is_text = primitive.is<String>(isolate_) || primitive.is<Symbol>(isolate_);
    std::string shown;
    TRY(ValueFormatter(isolate_, {}).format(primitive, shown));
    std::string type = type_of(isolate_, primitive)->to_utf8();
    type.front() = static_cast<char>(type.front() & ~ascii_case_bit);
    if (primitive.is<BigInt>(isolate_)) type = "BigInt";
    base = tone(fmt::format("[{}: {}]", type, shown), is_text ? Tone::Text : Tone::Number);
    return {};
  }

  Completion<void> describe_error(JSObject* error, std::string& base) {
    const Value stack = TRY(get(isolate_, error, names::stack));
    std::string text =
        stack.is<String>(isolate_) ? stack.as<String>(isolate_)->to_utf8() : describe(isolate_, error);
    // A class that goes by another name shows its own, in place of that name or before it.
    const Value name_value = TRY(get(isolate_, error, names::name));
    const std::string name =
        name_value.is<String>(isolate_) ? name_value.as<String>(isolate_)->to_utf8() : "";
    const std::string subclass = constructor_name(error).value_or(name);
    if (name.ends_with("Error") && text.starts_with(name)) {
      const bool says_it_all = subclass.find(name) != std::string::npos;
      text.replace(0, name.size(), says_it_all ? subclass : fmt::format("{} [{}]", subclass, name));
    }
    if (text.find("\n    at ") == std::string::npos) text = "[" + text + "]";
    append_indented(base, text);
    return {};
  }

  // The keys to show besides the contents, in compact form.
  Completion<void> collect_keys(JSObject* object, const Listing& listing, ValueList& keys) {
    ValueList all(isolate_);
    if (listing.is_array || object->type() == Type::StringWrapper) {
      object->for_each_named([&](Value name, Details /*details*/) { all.push_back(name); });
    } else {
      TRY(own_keys(isolate_, object, all));
    }
    for (const Value& compact : all) {
      const PropertyKey key = PropertyKey::from_compact(isolate_, compact);
      if (key.is_hidden(isolate_)) continue;
      const bool is_of_error = object->type() == Type::Error;
      const bool is_in_stack = is_of_error && (key == names::name || key == names::message) &&
                               listing.base.find(peek_text(object, key)) != std::string::npos;
      const bool is_telling = is_of_error && (key == names::cause || key == names::errors);
      if (!is_in_stack && (is_telling || TRY(get_own_property(isolate_, object, key)).is_enumerable()))
        keys.push_back(compact);
    }
    return {};
  }

  static bool has_contents(JSObject* object) {
    switch (object->type()) {
      case Type::Array: return static_cast<JSArray*>(object)->length() != 0;
      case Type::TypedArray: return view_length(static_cast<JSTypedArray*>(object)) != 0;
      case Type::Map: return static_cast<JSMap*>(object)->size() != 0;
      case Type::Set: return static_cast<JSSet*>(object)->size() != 0;
      case Type::ArrayBuffer:
      case Type::DataView:
      case Type::MapIterator:
      case Type::SetIterator:
      case Type::Promise:
      case Type::WeakMap:
      case Type::WeakRef:
      case Type::WeakSet: return true;
      default: return false;
    }
  }

  Completion<void> list_contents(JSObject* object, Listing& listing) {
    switch (object->type()) {
      case Type::Array: return list_elements(static_cast<JSArray*>(object), listing);
      case Type::TypedArray: return list_typed_elements(static_cast<JSTypedArray*>(object), listing);
      case Type::Map: return list_collection(static_cast<JSMap*>(object), listing);
      case Type::Set: return list_collection(static_cast<JSSet*>(object), listing);
      case Type::MapIterator: return list_remaining<JSMap>(static_cast<JSMapIterator*>(object), listing);
      case Type::SetIterator: return list_remaining<JSSet>(static_cast<JSSetIterator*>(object), listing);
      case Type::Promise:
        return list_promise_state(static_cast<JSPromise*>(object), listing.entries.emplace_back());
      case Type::WeakRef:
        return format(static_cast<JSWeakRef*>(object)->deref(), listing.entries.emplace_back());
      case Type::DataView: return list_view_range(static_cast<JSDataView*>(object), listing);
      case Type::ArrayBuffer: list_bytes(static_cast<JSArrayBuffer*>(object), listing); return {};
      case Type::WeakMap:
      case Type::WeakSet: listing.entries.push_back(tone("<items unknown>", Tone::Special)); return {};
      default: return {};
    }
  }

  static void note_overflow(Listing& listing, uint64_t unlisted) {
    listing.has_overflow_note = unlisted != 0;
    if (unlisted != 0) listing.entries.push_back("... " + counted(unlisted, "more item"));
  }

  Completion<void> list_elements(JSArray* array, Listing& listing) {
    ValueList indexes(isolate_);
    if (is_fast(array->elements_kind()) && !is_holey(array->elements_kind())) {
      TRY(append_indexes_below(isolate_, std::min(array->length(), max_listed_items), indexes));
    } else {
      TRY(array->collect_indexes(indexes));
    }
    indexes.push_back(array->length_value);
    listing.is_numeric = true;
    uint32_t next = 0;
    for (size_t i = 0;
         next < array->length() && i < indexes.size() && listing.entries.size() < max_listed_items;) {
      const auto index = static_cast<uint32_t>(number_value(isolate_, indexes[i]));
      if (index > next) {
        listing.entries.push_back(
            tone(fmt::format("<{}>", counted(index - next, "empty item")), Tone::Undefined));
        listing.is_numeric = false;
        next = index;
        continue;
      }
      const PropertyDescriptor element = PropertyDescriptor::from(isolate_, array->find_element(index));
      listing.is_numeric &= is_number(isolate_, element.value) || element.value.is<BigInt>(isolate_);
      TRY(format_property_value(element, listing.entries.emplace_back()));
      ++next;
      ++i;
    }
    note_overflow(listing, array->length() - std::min(next, array->length()));
    return {};
  }

  Completion<void> list_typed_elements(const JSTypedArray* array, Listing& listing) {
    const uint64_t shown = std::min<uint64_t>(view_length(array), max_listed_items);
    for (uint64_t i = 0; i < shown; ++i)
      TRY(format(get_typed_element(array, i), listing.entries.emplace_back()));
    listing.is_numeric = true;
    note_overflow(listing, view_length(array) - shown);
    return {};
  }

  template <typename Collection>
  Completion<void> list_collection(const Collection* collection, Listing& listing) {
    const uint32_t size = collection->size();
    auto cursor = CollectionCursor<Collection>::at_start_of(collection);
    while (listing.entries.size() < std::min(size, max_listed_items)) {
      const Field<Value>* entry = cursor.next();
      if (entry == nullptr) break;
      const Value value = entry[std::is_same_v<Collection, JSMap> ? 1 : 0];
      std::string& text = listing.entries.emplace_back();
      if constexpr (std::is_same_v<Collection, JSMap>) {
        TRY(format(entry[0], text));
        text += " => ";
      }
      TRY(format(value, text));
    }
    note_overflow(listing, size - listing.entries.size());
    return {};
  }

  // What an iterator has yet to give. It does not advance.
  template <typename Collection, typename Iterator>
  Completion<void> list_remaining(Iterator* iterator, Listing& listing) {
    if (iterator->table == nullptr) return {};
    const IterationKind kind = iteration_kind_of(iterator);
    CollectionCursor<Collection> cursor{iterator->table, iterator->index->to_count()};
    uint64_t unlisted = 0;
    while (const Field<Value>* entry = cursor.next()) {
      if (listing.entries.size() == max_listed_items) {
        ++unlisted;
        continue;
      }
      const Value pair[] = {entry[0], entry[std::is_same_v<Collection, JSMap> ? 1 : 0]};
      const Value item = kind == IterationKind::Entries ? Value(TRY(create_array_from_list(isolate_, pair)))
                                                        : pair[kind == IterationKind::Keys ? 0 : 1];
      TRY(format(item, listing.entries.emplace_back()));
    }
    note_overflow(listing, unlisted);
    return {};
  }

  Completion<void> list_promise_state(const JSPromise* promise, std::string& text) {
    if (promise->is_pending()) {
      text = tone("<pending>", Tone::Special);
      return {};
    }
    if (promise->state() == JSPromise::State::Rejected) text = tone("<rejected>", Tone::Special) + " ";
    return format(promise->result(), text);
  }

  Completion<void> list_view_range(const JSDataView* view, Listing& listing) {
    listing.entries = {
        "[byteLength]: " + format_double(static_cast<double>(view_length(view)), options_),
        "[byteOffset]: " + format_double(static_cast<double>(view->byte_offset.get()), options_),
        "[buffer]: "};
    return format(view->buffer.value(), listing.entries.back());
  }

  void list_bytes(const JSArrayBuffer* buffer, Listing& listing) const {
    const uint64_t length = byte_length_of(buffer);
    const uint64_t shown = std::min<uint64_t>(length, max_listed_items);
    std::string bytes;
    for (uint64_t i = 0; i < shown; ++i)
      bytes += fmt::format("{}{:02x}", i == 0 ? "" : " ", buffer->data.get()[i]);
    if (shown < length) bytes += " ... " + counted(length - shown, "more byte");
    listing.entries = {buffer->is_detached
                           ? tone("(detached)", Tone::Special)
                           : fmt::format("{}: <{}>", tone("[Uint8Contents]", Tone::Special), bytes),
                       "[byteLength]: " + format_double(static_cast<double>(length), options_)};
  }

  Completion<void> list_property(JSObject* object, PropertyKey key, Listing& listing) {
    const PropertyDescriptor property = TRY(get_own_property(isolate_, object, key));
    const Value name = key.to_value(isolate_);
    std::string& text = listing.entries.emplace_back();
    if (name.is<Symbol>(isolate_)) {
      TRY(format(name, text));
    } else {
      const Text whole = name.as<String>(isolate_)->text();
      const Text spelling = whole.slice(0, std::min(whole.length(), max_shown_characters));
      // Written plainly, this key would set the prototype.
      text = spelling == "__proto__"   ? "['__proto__']"
             : is_plain_word(spelling) ? spelling.to_utf8()
                                       : tone(quoted(spelling), Tone::Text);
    }
    if (!property.is_enumerable()) text = "[" + text + "]";
    text += ": ";
    held_bytes_ += text.size();
    return format_property_value(property, text);
  }

  Completion<void> format_property_value(const PropertyDescriptor& property, std::string& text) {
    if (!property.is_accessor()) return format(property.value, text);
    const bool has_getter = !property.getter.is_undefined();
    const bool has_setter = !property.setter.is_undefined();
    if (!has_getter && !has_setter) return format(Value::undefined(), text);
    text += tone(!has_setter ? "[Getter]" : !has_getter ? "[Setter]" : "[Getter/Setter]", Tone::Special);
    return {};
  }

  Isolate& isolate_;
  FormatOptions options_;
  ValueList open_;  // The objects around the value that is being formatted.
  ValueList circular_;
  size_t held_bytes_ = 0;  // In the texts of the open objects.
  size_t allowed_bytes_ = trivial_bytes;
  size_t last_level_ = 0;  // Of the object that was opened last.
};

}  // namespace

Completion<void> format_value(Isolate& isolate, Value value, const FormatOptions& options,
                              std::string& text) {
  return ValueFormatter(isolate, options).format(value, text);
}

std::string format_oddball(Value oddball, const FormatOptions& options) {
  if (oddball.is_boolean()) return toned(oddball.is_true() ? "true" : "false", Tone::Number, options);
  return oddball.is_null() ? toned("null", Tone::Null, options)
                           : toned("undefined", Tone::Undefined, options);
}

std::string format_double(double number, const FormatOptions& options) {
  return toned(number == 0 && std::signbit(number) ? "-0" : format_number(number), Tone::Number, options);
}

std::string summarize_exception(Isolate& isolate, Value thrown) {
  auto* object = thrown.try_as<JSObject>(isolate);
  if (object == nullptr)
    return "Uncaught " +
           (thrown.is<BigInt>(isolate) ? describe(isolate, thrown) + "n" : describe(isolate, thrown));
  // Older code throws instances of its own constructors, which have a message but no name.
  std::string name = peek_text(object, names::name);
  if (name.empty()) name = constructor_name(object).value_or("Object");
  const std::string message = peek_text(object, names::message);
  // A DOMException has getters for both. Its stack, already formatted, starts with what they return.
  if (object->type() == Type::Error && !peek_property(object, names::message).is<String>(isolate)) {
    const std::string stack = peek_text(object, symbols::stack_trace);
    if (!stack.empty()) return stack.substr(0, stack.find("\n    at "));
  }
  if (object->type() != Type::Error && !name.ends_with("Error") && message.empty())
    return "Uncaught " + describe(isolate, thrown);
  return message.empty() ? name : name + ": " + message;
}

}  // namespace i6::internal

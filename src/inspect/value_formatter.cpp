#include "inspect/value_formatter.h"

#include <fmt/core.h>

#include <algorithm>

#include "builtins/array/sort.h"
#include "inspect/custom_inspection.h"
#include "inspect/value_contents.h"
#include "inspect/value_heads.h"
#include "inspect/value_properties.h"
#include "runtime/numbers/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {

Completion<Value> try_get(Isolate& isolate, JSObject* object, PropertyKey key) {
  const Completion<Value> value = get(isolate, object, key);
  if (!value.threw()) return value;
  TRY(isolate.catch_exception());
  return Value::hole();
}

Completion<void> ValueFormatter::format(Value value, std::string& text) {
  const size_t held_before = held_bytes_;
  const size_t size_before = text.size();
  if (auto* object = value.try_as<JSObject>(isolate)) {
    TRY(format_object(object, text));
  } else {
    TRY(format_primitive(value, text));
  }
  held_bytes_ = held_before;
  return hold(text.size() - size_before + sizeof(std::string));
}

Completion<void> ValueFormatter::hold(size_t bytes) {
  // Laying an object out copies the texts of its parts, and then frees them.
  constexpr size_t copies = 4;
  held_bytes_ += bytes;
  TRY(check_stop(isolate));
  if (held_bytes_ <= allowed_bytes_) return {};
  allowed_bytes_ = held_bytes_ + (held_bytes_ / 4);
  return require_room(isolate, allowed_bytes_ * copies);
}

Completion<void> ValueFormatter::format_further_in(size_t extra_indentation, Value value, std::string& text) {
  indentation_ += extra_indentation;
  TRY(format(value, text));
  indentation_ -= extra_indentation;
  return {};
}

Completion<void> ValueFormatter::format_pair(Value key, Value value, std::string& text) {
  Listing pair{.open = "[", .close = "]"};
  for (const Value part : {key, value}) TRY(format(part, pair.entries.emplace_back()));
  text += lay_out(pair, indentation_, last_level_ - open_.size(), options);
  return {};
}

double ValueFormatter::remaining_depth() const {
  // Even with no limit, a long linked list must not overflow the stack.
  constexpr size_t max_levels = 1000;
  return open_.size() > max_levels ? -1 : options.depth - static_cast<double>(open_.size());
}

Completion<void> ValueFormatter::format_primitive(Value value, std::string& text) {
  if (value.is<String>(isolate)) return format_string(TRY(value.as<String>(isolate)->flatten()), text);
  if (auto* bigint = value.try_as<BigInt>(isolate)) {
    const std::string digits = TRY(bigint_to_string(isolate, bigint))->text().to_utf8();
    text += tone((options.numeric_separator ? with_separators(digits) : digits) + "n", Tone::Number);
  } else if (auto* symbol = value.try_as<Symbol>(isolate)) {
    text += tone(TRY(symbol_descriptive_string(isolate, symbol))->to_utf8(), Tone::Text);
  } else if (is_number(isolate, value)) {
    text += format_double(number_value(isolate, value), options);
  } else {
    text += format_oddball(value, options);
  }
  return {};
}

// A long string becomes a literal for each of its lines, joined with `+`.
Completion<void> ValueFormatter::format_string(Text string, std::string& text) {
  constexpr uint32_t min_split_length = 17;
  constexpr size_t margin = 4;
  const auto shown = static_cast<uint32_t>(shown_of(string.length(), options.max_string_length));
  const bool is_split = !options.compact.is_legacy && shown >= min_split_length &&
                        static_cast<double>(shown + indentation_ + margin) > options.break_length;
  const auto ends_line = [&](size_t index) { return is_split && string[index] == '\n'; };
  uint32_t start = 0;
  do {
    const uint32_t end = std::min<uint32_t>(TRY(find_in_chunks(isolate, start, shown, ends_line)) + 1, shown);
    const size_t size_before = text.size();
    if (start != 0) append_indented(text, " +\n", indentation_ + indentation_step);
    text += tone(TRY(quoted(isolate, string.slice(start, end))), Tone::Text);
    TRY(hold(text.size() - size_before));
    start = end;
  } while (start < shown);
  if (shown < string.length()) text += "... " + counted(string.length() - shown, "more character");
  return {};
}

Completion<void> ValueFormatter::format_object(JSObject* object, std::string& text) {
  TRY(isolate.check_stack());
  // A proxy is shown by its target, so that no trap runs.
  JSObject* target = object;
  size_t proxy_count = 0;
  for (; target->type() == Type::Proxy; ++proxy_count) {
    auto* proxy = static_cast<JSProxy*>(target);
    if (proxy->target == nullptr) {
      text += tone("<Revoked Proxy>", Tone::Special);
      return {};
    }
    if (options.show_proxy) return format_proxy_parts(proxy, text);
    target = proxy->target;
  }
  if (options.custom_inspect && TRY(format_by_own_method(target, object, text))) return {};

  if (std::find(open_.begin(), open_.end(), Value(target)) != open_.end()) {
    if (reference_number(target) == 0) circular_.push_back(target);
    text += tone(fmt::format("[Circular *{}]", reference_number(target)), Tone::Special);
    return {};
  }
  for (size_t count = 0; count < proxy_count; ++count) text += tone("Proxy(", Tone::Special);
  TRY(format_listing(target, text));
  for (size_t count = 0; count < proxy_count; ++count) text += tone(")", Tone::Special);
  return {};
}

// Node's protocol, by which a class chooses a text or another value to be shown for its instances.
Completion<bool> ValueFormatter::format_by_own_method(JSObject* holder, JSObject* receiver,
                                                      std::string& text) {
  const Value method = TRY(find_inspection_method(isolate, holder));
  if (method.is_undefined()) return false;
  const Value shown = TRY(call_inspection_method(isolate, method, receiver, remaining_depth(), options));
  if (shown == Value(receiver)) return false;
  if (shown.is<String>(isolate)) {
    append_indented(text, shown.as<String>(isolate)->to_utf8(), indentation_);
  } else {
    TRY(format(shown, text));
  }
  return true;
}

Completion<void> ValueFormatter::format_proxy_parts(JSProxy* proxy, std::string& text) {
  if (remaining_depth() < 0) {
    text += tone("Proxy [Array]", Tone::Special);
    return {};
  }
  Listing listing{.open = "Proxy [", .close = "]"};
  // Script that runs meanwhile may revoke the proxy.
  const Value parts[] = {proxy->target.value(), proxy->handler.value()};
  open(proxy);
  for (const Value part : parts) TRY(format(part, listing.entries.emplace_back()));
  text += close(listing);
  return {};
}

Completion<void> ValueFormatter::format_listing(JSObject* object, std::string& text) {
  const ClassName name = TRY(class_name_of(*this, object));
  const Type kind = TRY(kind_to_show(isolate, object, name));
  ValueList keys(isolate);
  ValueList inherited(isolate);
  TRY(collect_keys(*this, object, kind, keys));
  if (options.show_hidden && remaining_depth() >= 0) TRY(collect_inherited(isolate, object, inherited));
  Listing listing;
  TRY(write_head(*this, object, kind, name, listing));
  if (kind == Type::Error) TRY(adjust_error_keys(*this, object, listing.base, keys));

  const bool is_empty = keys.empty() && inherited.empty() && !has_contents(object, kind, options);
  if (is_empty || (kind == Type::RegExp && remaining_depth() < 0)) {
    text += head_alone(*this, object, kind, listing);
    return {};
  }
  if (remaining_depth() < 0) {
    text += tone(name.in_brackets(), Tone::Special);
    return {};
  }

  open(object);
  TRY(list_contents(*this, object, kind, listing));
  const size_t element_count = listing.is_array ? listing.entries.size() : 0;
  TRY(list_properties(*this, object, keys, inherited, listing));
  TRY(sort_entries(std::span(listing.entries).subspan(element_count)));
  listing.is_numeric = listing.is_array && starts_with_numbers(object, listing.entries.size());
  if (const size_t number = reference_number(object); number != 0) {
    std::string& first = listing.base.empty() || options.compact.is_legacy ? listing.open : listing.base;
    first.insert(0, tone(fmt::format("<ref *{}>", number), Tone::Special) + " ");
  }
  text += close(listing);
  return {};
}

Completion<void> ValueFormatter::sort_entries(std::span<std::string> entries) {
  if (!to_boolean(isolate, options.sorted)) return {};
  const auto count = static_cast<uint32_t>(entries.size());
  FixedArray* texts = TRY(FixedArray::try_create(isolate, count));
  for (uint32_t index = 0; index < count; ++index) {
    TRY(check_stop(isolate));
    const String* entry = TRY(String::from_utf8(isolate, entries[index]));
    texts->set(index, entry);
  }
  const Value comparator = is_callable(isolate, options.sorted) ? options.sorted : Value::undefined();
  texts = TRY(sort_values(isolate, texts, count, comparator, SortAlgorithm::InsertionOrTimSort));
  for (uint32_t index = 0; index < count; ++index)
    entries[index] = texts->get(index).as<String>(isolate)->text().to_utf8();
  return {};
}

void ValueFormatter::open(JSObject* object) {
  open_.push_back(object);
  last_level_ = open_.size();
  indentation_ += indentation_step;
}

std::string ValueFormatter::close(const Listing& listing) {
  I6_ASSERT(!open_.empty() && last_level_ >= open_.size());
  const size_t nesting = last_level_ - open_.size();
  open_.pop_back();
  indentation_ -= indentation_step;
  return lay_out(listing, indentation_, nesting, options);
}

size_t ValueFormatter::reference_number(Value object) const {
  const Value* found = std::find(circular_.begin(), circular_.end(), object);
  return found == circular_.end() ? 0 : found - circular_.begin() + 1;
}

}  // namespace i6::internal

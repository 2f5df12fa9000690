#include "inspect/value_contents.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/value_names.h"
#include "inspect/value_properties.h"
#include "objects/collections.h"
#include "runtime/async/promise.h"
#include "runtime/buffers/buffers.h"
#include "runtime/numbers/bigint.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

void note_overflow(Listing& listing, uint64_t unlisted) {
  if (unlisted != 0) listing.entries.push_back("... " + counted(unlisted, "more item"));
}

// An internal slot, as "[byteLength]: ".
std::string slot_label(const ValueFormatter& formatter, std::string_view name) {
  return formatter.tone(fmt::format("[{}]", name), Tone::Text) + ": ";
}

std::string number_slot(const ValueFormatter& formatter, std::string_view name, uint64_t number) {
  return slot_label(formatter, name) + format_double(static_cast<double>(number), formatter.options);
}

Completion<void> list_elements(ValueFormatter& formatter, JSArray* array, Listing& listing) {
  Isolate& isolate = formatter.isolate;
  const uint32_t length = array->length();
  const uint64_t max_entries = shown_of(length, formatter.options.max_array_length);
  ValueList indexes(isolate);
  if (is_fast(array->elements_kind()) && !is_holey(array->elements_kind())) {
    TRY(append_indexes_below(isolate, max_entries, indexes));
  } else {
    TRY(array->collect_indexes(indexes));
  }
  indexes.push_back(array->length_value);
  uint32_t next = 0;
  for (size_t position = 0; next < length && listing.entries.size() < max_entries;) {
    const auto index = static_cast<uint32_t>(number_value(isolate, indexes[position]));
    if (index > next) {
      listing.entries.push_back(
          formatter.tone(fmt::format("<{}>", counted(index - next, "empty item")), Tone::Undefined));
      next = index;
      continue;
    }
    const PropertyDescriptor element =
        TRY(get_own_property(isolate, array, PropertyKey::from_integer(isolate, index)));
    TRY(format_property_value(formatter, array, element, listing.entries.emplace_back()));
    ++next;
    ++position;
  }
  note_overflow(listing, length - next);
  return {};
}

Completion<void> list_typed_elements(ValueFormatter& formatter, const JSTypedArray* array, Listing& listing) {
  const uint64_t length = view_length(array);
  const uint64_t shown = shown_of(length, formatter.options.max_array_length);
  for (uint64_t index = 0; index < shown; ++index)
    TRY(formatter.format(get_typed_element(array, index), listing.entries.emplace_back()));
  note_overflow(listing, length - shown);
  if (!formatter.options.show_hidden) return {};

  const uint64_t size = element_size(array->elements_kind());
  // The buffer's bytes have just been shown.
  const std::string buffer_length =
      format_double(static_cast<double>(byte_length_of(array->buffer)), formatter.options);
  listing.entries.insert(
      listing.entries.end(),
      {number_slot(formatter, "BYTES_PER_ELEMENT", size), number_slot(formatter, "length", length),
       number_slot(formatter, "byteLength", length * size),
       number_slot(formatter, "byteOffset", array->byte_offset.get()),
       fmt::format("{}{} {{ [byteLength]: {} }}", slot_label(formatter, "buffer"),
                   peek_class_name(array->buffer), buffer_length)});
  return {};
}

// In a Set, both are the member.
struct Entry {
  Value key;
  Value value;
};

template <typename Collection>
Entry entry_at(const Field<Value>* fields) {
  return {fields[0], fields[std::is_same_v<Collection, JSMap> ? 1 : 0]};
}

Completion<void> list_entry(ValueFormatter& formatter, Type kind, Entry entry, Listing& listing) {
  std::string& text = listing.entries.emplace_back();
  if (kind == Type::Map) {
    TRY(formatter.format(entry.key, text));
    text += " => ";
  }
  return formatter.format(entry.value, text);
}

// For a subclass that has an iterator of its own.
Completion<void> list_by_iterator(ValueFormatter& formatter, JSObject* collection, uint64_t count,
                                  Listing& listing) {
  Isolate& isolate = formatter.isolate;
  const IteratorRecord iterator = TRY(get_iterator(isolate, collection));
  while (listing.entries.size() < count) {
    const Value item = TRY(iterator_step_value(isolate, iterator));
    if (item.is_hole()) return {};
    Entry entry{item, item};
    if (collection->type() == Type::Map) {
      entry = {TRY(get_value(isolate, item, PropertyKey::from_integer(isolate, 0))),
               TRY(get_value(isolate, item, PropertyKey::from_integer(isolate, 1)))};
    }
    TRY(list_entry(formatter, collection->type(), entry, listing));
  }
  return iterator_close(isolate, iterator.iterator);
}

template <typename Collection>
Completion<void> list_collection(ValueFormatter& formatter, Collection* collection, Listing& listing) {
  const uint32_t size = collection->size();
  const uint64_t shown = shown_of(size, formatter.options.max_array_length);
  const auto* method =
      peek_property(collection, symbols::iterator).template try_as<JSFunction>(formatter.isolate);
  if (method != nullptr && !method->shared->is(SharedFunction::IsNative)) {
    TRY(list_by_iterator(formatter, collection, shown, listing));
  } else {
    auto cursor = CollectionCursor<Collection>::at_start_of(collection);
    while (listing.entries.size() < shown) {
      const Field<Value>* fields = cursor.next();
      if (fields == nullptr) break;
      TRY(list_entry(formatter, collection->type(), entry_at<Collection>(fields), listing));
    }
  }
  note_overflow(listing, size - shown);
  return {};
}

IterationKind iteration_kind_of(JSObject* iterator) {
  const Value kind = iterator->type() == Type::MapIterator
                         ? static_cast<JSMapIterator*>(iterator)->kind.get()
                         : static_cast<JSSetIterator*>(iterator)->kind.get();
  return static_cast<IterationKind>(kind.to_smi());
}

// What an iterator has yet to give. It does not advance.
template <typename Collection, typename Iterator>
Completion<void> list_remaining(ValueFormatter& formatter, Iterator* iterator, Listing& listing) {
  if (iterator->table == nullptr) return {};
  const IterationKind kind = iteration_kind_of(iterator);
  CollectionCursor<Collection> cursor{iterator->table, iterator->index->to_count()};
  uint64_t unlisted = 0;
  while (const Field<Value>* fields = cursor.next()) {
    const auto [key, value] = entry_at<Collection>(fields);
    if (static_cast<double>(listing.entries.size()) >= formatter.options.max_array_length) {
      ++unlisted;
    } else if (kind == IterationKind::Entries) {
      TRY(formatter.format_pair(key, value, listing.entries.emplace_back()));
    } else {
      TRY(formatter.format(kind == IterationKind::Keys ? key : value, listing.entries.emplace_back()));
    }
  }
  note_overflow(listing, unlisted);
  return {};
}

Completion<void> list_promise_state(ValueFormatter& formatter, const JSPromise* promise, Listing& listing) {
  std::string& text = listing.entries.emplace_back();
  if (promise->is_pending()) {
    text = formatter.tone("<pending>", Tone::Special);
    return {};
  }
  if (promise->state() == JSPromise::State::Rejected)
    text = formatter.tone("<rejected>", Tone::Special) + " ";
  return formatter.format(promise->result(), text);
}

Completion<void> list_view_range(ValueFormatter& formatter, const JSDataView* view, Listing& listing) {
  listing.entries = {number_slot(formatter, "byteLength", view_length(view)),
                     number_slot(formatter, "byteOffset", view->byte_offset.get()),
                     slot_label(formatter, "buffer")};
  return formatter.format(view->buffer.value(), listing.entries.back());
}

Completion<void> list_bytes(ValueFormatter& formatter, const JSArrayBuffer* buffer, Listing& listing) {
  const uint64_t length = byte_length_of(buffer);
  const uint64_t shown = shown_of(length, formatter.options.max_array_length);
  TRY(formatter.hold(shown * std::string_view("00 ").size()));
  std::string bytes;
  TRY(in_chunks(formatter.isolate, shown, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index)
      bytes += fmt::format("{}{:02x}", index == 0 ? "" : " ", buffer->data.get()[index]);
  }));
  if (shown < length) bytes += " ... " + counted(length - shown, "more byte");
  listing.entries = {buffer->is_detached
                         ? formatter.tone("(detached)", Tone::Special)
                         : fmt::format("{}: <{}>", formatter.tone("[Uint8Contents]", Tone::Special), bytes),
                     number_slot(formatter, "byteLength", length)};
  return {};
}

}  // namespace

bool has_contents(JSObject* object, Type kind, const FormatOptions& options) {
  switch (kind) {
    case Type::TypedArray: return options.show_hidden || size_of_collection(object) != 0;
    case Type::Array:
    case Type::Map:
    case Type::Set: return size_of_collection(object) != 0;
    case Type::ArrayBuffer:
    case Type::DataView:
    case Type::MapIterator:
    case Type::SetIterator:
    case Type::Promise:
    case Type::WeakMap:
    case Type::WeakSet: return true;
    default: return false;
  }
}

Completion<void> list_contents(ValueFormatter& formatter, JSObject* object, Type kind, Listing& listing) {
  switch (kind) {
    case Type::Array: return list_elements(formatter, static_cast<JSArray*>(object), listing);
    case Type::TypedArray: return list_typed_elements(formatter, static_cast<JSTypedArray*>(object), listing);
    case Type::Map: return list_collection(formatter, static_cast<JSMap*>(object), listing);
    case Type::Set: return list_collection(formatter, static_cast<JSSet*>(object), listing);
    case Type::MapIterator:
      return list_remaining<JSMap>(formatter, static_cast<JSMapIterator*>(object), listing);
    case Type::SetIterator:
      return list_remaining<JSSet>(formatter, static_cast<JSSetIterator*>(object), listing);
    case Type::Promise: return list_promise_state(formatter, static_cast<JSPromise*>(object), listing);
    case Type::DataView: return list_view_range(formatter, static_cast<JSDataView*>(object), listing);
    case Type::ArrayBuffer: return list_bytes(formatter, static_cast<JSArrayBuffer*>(object), listing);
    case Type::WeakMap:
    case Type::WeakSet:
      listing.entries.push_back(formatter.tone("<items unknown>", Tone::Special));
      return {};
    default: return {};
  }
}

uint64_t size_of_collection(JSObject* collection) {
  switch (collection->type()) {
    case Type::Array: return static_cast<JSArray*>(collection)->length();
    case Type::TypedArray: return view_length(static_cast<JSTypedArray*>(collection));
    case Type::Map: return static_cast<JSMap*>(collection)->size();
    case Type::Set: return static_cast<JSSet*>(collection)->size();
    default: I6_UNREACHABLE();
  }
}

bool starts_with_numbers(JSObject* array, size_t count) {
  if (count > size_of_collection(array)) return false;
  if (array->type() == Type::TypedArray) return true;
  Isolate& isolate = Isolate::of(array);
  for (size_t index = 0; index < count; ++index) {
    const Value element = peek_property(array, PropertyKey::from_integer(isolate, index));
    if (!is_number(isolate, element) && !element.is<BigInt>(isolate)) return false;
  }
  return true;
}

bool iterates_entries(JSObject* iterator) { return iteration_kind_of(iterator) == IterationKind::Entries; }

}  // namespace i6::internal

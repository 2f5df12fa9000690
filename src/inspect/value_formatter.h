// The walk over a value that is being printed. value_format.h has the overview.
#pragma once

#include "inspect/value_layout.h"
#include "inspect/value_text.h"
#include "objects/long_work.h"

namespace i6::internal {

// After an exception it is of no further use.
class ValueFormatter {
 public:
  ValueFormatter(Isolate& owner, const FormatOptions& chosen)
      : isolate(owner), options(chosen), open_(owner), circular_(owner) {}

  // These append to `text`.
  Completion<void> format(Value value, std::string& text);
  Completion<void> format_further_in(size_t extra_indentation, Value value, std::string& text);
  // "[ key, value ]". It does not count as a level.
  Completion<void> format_pair(Value key, Value value, std::string& text);

  std::string tone(std::string_view text, Tone which) const { return toned(text, which, options); }
  size_t indentation() const { return indentation_; }
  // How many levels may be opened inside the object at hand. If negative, that object is only named.
  double remaining_depth() const;
  // Counts text that does not come from `format` toward the heap limit.
  Completion<void> hold(size_t bytes);

  Isolate& isolate;
  const FormatOptions options;

 private:
  Completion<void> format_primitive(Value value, std::string& text);
  Completion<void> format_string(Text string, std::string& text);
  Completion<void> format_object(JSObject* object, std::string& text);
  Completion<bool> format_by_own_method(JSObject* holder, JSObject* receiver, std::string& text);
  Completion<void> format_proxy_parts(JSProxy* proxy, std::string& text);
  Completion<void> format_listing(JSObject* object, std::string& text);
  Completion<void> sort_entries(std::span<std::string> entries);

  void open(JSObject* object);
  // Lays out the object that was opened last.
  std::string close(const Listing& listing);
  // From 1, or zero if nothing inside the object refers back to it.
  size_t reference_number(Value object) const;

  ValueList open_;  // The objects around the value that is being formatted.
  ValueList circular_;
  size_t indentation_ = 0;
  size_t last_level_ = 0;  // The size of `open_` when it last grew.
  size_t held_bytes_ = 0;  // In the texts of the open objects.
  size_t allowed_bytes_ = trivial_bytes;
};

// The hole if a getter throws. An object that cannot describe itself is printed all the same.
Completion<Value> try_get(Isolate& isolate, JSObject* object, PropertyKey key);

}  // namespace i6::internal

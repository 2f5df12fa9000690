// The properties or the elements of an object in dictionary mode.
#pragma once

#include "objects/ordered_table.h"
#include "objects/property.h"

namespace i6::internal {

// An entry is a key in compact form, a value, and Details. `extra` holds the object's identity hash.
struct Dictionary : OrderedTable<Dictionary, 2> {
  static constexpr uint32_t value_word = 1;
  static constexpr uint32_t details_word = 2;

  static uint32_t hash_of(const Heap& heap, Value key) {
    return is_number(heap, key) ? hash_integer(heap, static_cast<uint32_t>(number_value(heap, key)))
                                : hash_of_name(heap, key);
  }

  I6_INLINE Entry find_name(Value name) const {
    return find(hash_of_name(heap(), name), [&](Value key) { return key == name; });
  }

  Entry find_index(uint32_t index) const {
    return find(hash_integer(heap(), index),
                [&](Value key) { return !key.is_hole() && number_value(heap(), key) == index; });
  }

  // These return the dictionary to keep from now on.
  [[nodiscard]] Dictionary* add(Value key, Value value, Details details) {
    I6_ASSERT(is_number(heap(), key) || is_unique_name(heap(), key));
    Dictionary* target = is_full() ? rebuilt() : this;
    Entry entry = target->append(hash_of(heap(), key), key);
    entry[value_word] = value;
    entry[details_word] = details.to_smi();
    return target;
  }
  Completion<Dictionary*> try_add(Value key, Value value, Details details) {
    Dictionary* target = is_full() ? TRY(try_rebuilt()) : this;
    return target->add(key, value, details);
  }
};

}  // namespace i6::internal

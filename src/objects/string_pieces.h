// Reading a rope without flattening it.
#pragma once

#include "base/text/text_copy.h"
#include "objects/string.h"

namespace i6::internal {

// Recurses into the shorter half only, so the depth is logarithmic.
template <typename Unit>
void write_characters(const String* string, Unit* destination) {
  while (string->is_rope()) {
    const String* left = static_cast<const Rope*>(string)->left.operator->();
    const String* right = static_cast<const Rope*>(string)->right.operator->();
    if (left->length() < right->length()) {
      write_characters(left, destination);
      destination += left->length();
      string = right;
    } else if (right->length() == 1) {
      destination[left->length()] = static_cast<Unit>(right->text()[0]);
      string = left;
    } else {
      write_characters(right, destination + left->length());
      string = left;
    }
  }
  copy_text(string->text(), destination);
}

inline char16_t character_at(const String* string, uint32_t index) {
  while (string->is_rope()) {
    const auto* rope = static_cast<const Rope*>(string);
    const uint32_t left_length = rope->left->length();
    string = index < left_length ? rope->left.get() : rope->right.get();
    if (index >= left_length) index -= left_length;
  }
  return string->text()[index];
}

}  // namespace i6::internal

// Identifiers and string literals, interned for one parse so that they compare by address.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "base/containers/arena.h"
#include "base/text/text.h"
#include "syntax/token.h"

namespace i6::internal {

struct Variable;

struct Name {
  Text text;  // May point into the source.
  uint32_t hash = 0;
  Token token = Token::Identifier;
  Word word = Word::None;
  // The innermost declaration in the scopes now open. Scope analysis needs no other symbol table.
  Variable* binding = nullptr;
  // Where the name was last put in a function's list of free variables.
  uint32_t free_index = 0;
  // Where the function summaries hold its text, plus one.
  uint32_t summary_offset = 0;

  bool is_private() const { return !text.empty() && text[0] == '#'; }
};

// The hash does not depend on how text is stored, nor on the process: scope descriptions keep it.
constexpr uint32_t extend_name_hash(uint32_t hash, uint32_t unit) {
  constexpr uint32_t multiplier = 129;  // Tells all ASCII names of up to four characters apart.
  return (hash * multiplier) + unit;
}

// Where to start probing a table of `mask + 1` entries.
constexpr uint32_t name_bucket(uint32_t hash, uint32_t mask) {
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  constexpr int high_half = 32;
  return static_cast<uint32_t>((hash * golden_ratio) >> high_half) & mask;
}

class NameTable {
 public:
  NameTable();

  // `text` must outlive the table.
  Name* intern(Text text);
  Name* intern(Text text, uint32_t hash) {
    for (uint32_t i = name_bucket(hash, mask_);; i = (i + 1) & mask_) {
      Name* name = buckets_[i];
      if (name == nullptr) return add(text, hash, i);
      if (name->hash == hash && matches(name->text, text)) return name;
    }
  }
  Name* intern_copy(Text text);
  Name* intern(Word word);

  size_t bytes() const { return arena_.size() + (buckets_.size() * sizeof(void*)); }
  // Whether so many names share a hash that they must have been chosen to. The hash has no secret.
  bool is_flooded() const { return is_flooded_; }

 private:
  template <typename Chunk>
  static bool ends_match(const uint8_t* first, const uint8_t* second, uint32_t length) {
    const uint32_t last = length - sizeof(Chunk);
    return std::memcmp(first, second, sizeof(Chunk)) == 0 &&
           std::memcmp(first + last, second + last, sizeof(Chunk)) == 0;
  }

  // A loop over the characters would end in a mispredicted branch for most names.
  static bool matches(Text known, Text text) {
    const uint32_t length = text.length();
    if (!known.is_latin1() || !text.is_latin1() || length > 2 * sizeof(uint64_t)) return known == text;
    if (known.length() != length) return false;
    const uint8_t* first = known.latin1().data();
    const uint8_t* second = text.latin1().data();
    if (length >= sizeof(uint64_t)) return ends_match<uint64_t>(first, second, length);
    if (length >= sizeof(uint32_t)) return ends_match<uint32_t>(first, second, length);
    if (length >= sizeof(uint16_t)) return ends_match<uint16_t>(first, second, length);
    return true;  // One character is its own hash.
  }

  Name* add(Text text, uint32_t hash, uint32_t bucket);
  void grow();

  Arena arena_;  // Apart from the tree's arena, which the parser rewinds.
  std::vector<Name*> buckets_;
  uint32_t mask_;
  uint32_t size_ = 0;
  bool is_flooded_ = false;
  std::array<Name*, static_cast<size_t>(Word::HiddenThis) + 1> words_{};
};

// A name as it is kept between parses, in an array of words: hash, length and width, then the text.
class PackedName {
 public:
  explicit PackedName(const uint32_t* words) : words_(words) {}

  static void append(std::vector<uint32_t>& words, const Name& name);

  uint32_t hash() const { return words_[0]; }
  Text text() const;

 private:
  const uint32_t* words_;
};

}  // namespace i6::internal

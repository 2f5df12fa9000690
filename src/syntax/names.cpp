#include "syntax/names.h"

#include "base/check.h"

namespace i6::internal {

namespace {

struct SpecialWord {
  std::string_view text;
  Token token = Token::Identifier;
  Word word = Word::None;
};

#define I6_KEYWORD(name, text) SpecialWord{text, Token::name, Word::Keyword},
#define I6_WORD(name, text) SpecialWord{text, Token::Identifier, Word::name},
// The words come first, in the order of their enumeration.
constexpr std::array special_words = {I6_STRICT_RESERVED_WORDS(I6_WORD) I6_CONTEXTUAL_WORDS(I6_WORD)
                                          I6_KEYWORDS(I6_KEYWORD)};
#undef I6_KEYWORD
#undef I6_WORD

template <typename Units>
constexpr uint32_t hash_units(Units units) {
  uint32_t hash = 0;
  for (const auto unit : units) hash = extend_name_hash(hash, unit);
  return hash;
}

// Each name is looked up here once, when it is first seen. Seeding the table with the keywords instead
// would cost more than parsing a small function does.
constexpr uint32_t special_mask = 511;
constexpr auto special_buckets = [] {
  std::array<uint8_t, special_mask + 1> buckets{};
  for (size_t i = 0; i < special_words.size(); ++i) {
    uint32_t bucket = name_bucket(hash_units(special_words[i].text), special_mask);
    while (buckets[bucket] != 0) bucket = (bucket + 1) & special_mask;
    buckets[bucket] = static_cast<uint8_t>(i + 1);
  }
  return buckets;
}();

void classify(Name& name) {
  for (uint32_t i = name_bucket(name.hash, special_mask); special_buckets[i] != 0;
       i = (i + 1) & special_mask) {
    const SpecialWord& special = special_words[special_buckets[i] - 1];
    if (special.text.size() == name.text.length() && name.text == special.text) {
      name.token = special.token;
      name.word = special.word;
      return;
    }
  }
}

constexpr uint32_t initial_buckets = 128;
constexpr uint32_t longest_copied_name = 48;
constexpr uint32_t packed_header_words = 2;

}  // namespace

NameTable::NameTable() : buckets_(initial_buckets), mask_(initial_buckets - 1) {}

Name* NameTable::intern(Text text) {
  return intern(text, text.visit([](auto units) { return hash_units(units); }));
}

Name* NameTable::intern_copy(Text text) {
  const uint32_t known = size_;
  Name* name = intern(text);
  if (size_ != known && name->text.data() == text.data()) {
    name->text = text.visit([&](auto units) { return Text(arena_.copy(units).data(), text.length()); });
  }
  return name;
}

Name* NameTable::intern(Word word) {
  Name*& name = words_[static_cast<size_t>(word)];
  if (name == nullptr) {
    name = intern(special_words[static_cast<size_t>(word) - static_cast<size_t>(Word::Implements)].text);
  }
  return name;
}

Name* NameTable::add(Text text, uint32_t hash, uint32_t bucket) {
  Name* name = arena_.make<Name>();
  name->text = text;
  // A copy beside the name saves each later comparison a cache miss in the source.
  if (text.length() <= longest_copied_name && text.fits_latin1()) {
    auto* units = static_cast<uint8_t*>(arena_.allocate(text.length()));
    text.copy_to(units);
    name->text = Text(units, text.length());
  }
  name->hash = hash;
  ++size_;
  classify(*name);
  constexpr uint32_t max_probes = 256;
  if (((bucket - name_bucket(hash, mask_)) & mask_) > max_probes) is_flooded_ = true;
  buckets_[bucket] = name;
  if (size_ * 2 > mask_) grow();
  return name;
}

void NameTable::grow() {
  const std::vector<Name*> old = std::exchange(buckets_, std::vector<Name*>(buckets_.size() * 4));
  mask_ = static_cast<uint32_t>(buckets_.size() - 1);
  for (Name* name : old) {
    if (name == nullptr) continue;
    uint32_t i = name_bucket(name->hash, mask_);
    while (buckets_[i] != nullptr) i = (i + 1) & mask_;
    buckets_[i] = name;
  }
}

void PackedName::append(std::vector<uint32_t>& words, const Name& name) {
  I6_ASSERT(name.text.length() <= UINT32_MAX >> 1);
  const bool is_narrow = name.text.fits_latin1();
  const size_t bytes = size_t{name.text.length()} * (is_narrow ? 1 : 2);
  words.push_back(name.hash);
  words.push_back((name.text.length() << 1) | (is_narrow ? 0 : 1));
  const size_t start = words.size();
  words.resize(start + ((bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t)));
  if (is_narrow) {
    name.text.copy_to(reinterpret_cast<uint8_t*>(words.data() + start));
  } else {
    name.text.copy_to(reinterpret_cast<char16_t*>(words.data() + start));
  }
}

Text PackedName::text() const {
  const uint32_t length = words_[1] >> 1;
  const uint32_t* units = words_ + packed_header_words;
  if ((words_[1] & 1) == 0) return {reinterpret_cast<const uint8_t*>(units), length};
  return {reinterpret_cast<const char16_t*>(units), length};
}

}  // namespace i6::internal

// Hashing and interning.
#include "objects/string_table.h"

#include "objects/long_work.h"
#include "objects/map.h"
#include "objects/weak_hash_set.h"

namespace i6::internal {
namespace {

uint64_t mix(uint64_t first, uint64_t second) {
  const auto product = static_cast<unsigned __int128>(first) * second;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// Four characters in 16 bits each, so that both encodings of a text hash alike.
uint64_t load_four(const uint8_t* units) {
  uint32_t narrow = 0;
  std::memcpy(&narrow, units, sizeof(narrow));
  const uint64_t halves = (narrow | (uint64_t{narrow} << 16)) & 0x0000ffff0000ffff;
  return (halves | (halves << 8)) & 0x00ff00ff00ff00ff;
}

uint64_t load_four(const char16_t* units) {
  uint64_t wide = 0;
  std::memcpy(&wide, units, sizeof(wide));
  return wide;
}

template <typename Unit>
uint64_t hash_units(uint64_t seed, std::span<const Unit> units) {
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  const size_t size = units.size();
  const uint64_t secret = (seed + 1) * multiplier;
  uint64_t hash = secret ^ size;
  if (size < 4) {
    uint64_t packed = 0;
    for (const Unit unit : units) packed = (packed << 16) | unit;
    return mix(hash ^ (packed << 8), multiplier);
  }
  size_t at = 0;
  for (; at + 8 < size; at += 8) hash = mix(hash ^ load_four(&units[at]), secret ^ load_four(&units[at + 4]));
  at = at + 4 <= size ? at : size - 4;
  return mix(mix(hash ^ load_four(&units[at]), secret ^ load_four(&units[size - 4])), multiplier);
}

WeakHashSet* string_table(Heap& heap) { return root(heap, Root::StringTable).as<WeakHashSet>(heap); }

template <typename Unit>
I6_NOINLINE Completion<String*> create_interned(Heap& heap, Text text, uint32_t hash, Sizing sizing) {
  // A table that could not grow gets slower with each overflow, so whatever can stop does.
  if (I6_UNLIKELY(string_table(heap)->older != nullptr) && sizing == Sizing::ByScript) TRY(check_stop(heap));
  const Value map = static_map(sizeof(Unit) == 1 ? StaticMap::InternedLatin1 : StaticMap::InternedUtf16);
  auto* string = heap.allocate_items<String>(map, map.as<Map>(heap)->instance_layout, text.length(),
                                             Generation::Old, sizing);
  if (string == nullptr) return Thrown{};
  text.copy_to(string->units<Unit>());
  string->hash_or_twin.initialize(Value::smi(hash));
  add_to_string_table(string);
  return string;
}

// With Sizing::Bounded it does not fail.
I6_INLINE Completion<String*> intern_with_hash(Heap& heap, Text text, uint32_t hash, Sizing sizing) {
  if (text.length() == 1 && text[0] <= 0xff)
    return single_character(static_cast<uint8_t>(text[0])).as<String>(heap);
  const Value hash_word = Value::smi(hash);
  auto* found = string_table(heap)->find<String>(hash, [&](const String* candidate) {
    return candidate->hash_or_twin.get() == hash_word && candidate->text() == text;
  });
  if (found != nullptr) return found;
  return text.fits_latin1() ? create_interned<uint8_t>(heap, text, hash, sizing)
                            : create_interned<char16_t>(heap, text, hash, sizing);
}

}  // namespace

bool parse_array_index(Text text, uint32_t& index) {
  constexpr uint32_t max_digits = 10;
  if (text.empty() || text.length() > max_digits || (text[0] == '0' && text.length() > 1)) return false;
  uint64_t number = 0;
  for (uint32_t i = 0; i < text.length(); ++i) {
    const uint32_t digit = text[i] - '0';
    if (digit > 9) return false;
    number = (number * 10) + digit;
  }
  index = static_cast<uint32_t>(number);
  return number <= PropertyKey::max_index;
}

uint32_t hash_text(const Heap& heap, Text text) {
  const uint64_t mixed = text.visit([&](auto units) { return hash_units(heap.hash_seed, units); });
  const uint32_t hash = static_cast<uint32_t>(mixed) & (String::index_bit - 1);
  uint32_t index = 0;
  if (parse_array_index(text, index)) return hash | String::index_bit;
  return hash == 0 ? 1 : hash;
}

uint32_t String::compute_hash() {
  if (hash_or_twin->is_reference()) return hash_of_name(heap(), hash_or_twin);
  if (hash_or_twin->is_zero()) hash_or_twin.initialize(Value::smi(hash_text(heap(), text())));
  return hash_or_twin->to_count();
}

String* String::intern(Heap& heap, Text text) {
  return intern_with_hash(heap, text, hash_text(heap, text), Sizing::Bounded).value();
}

Completion<String*> String::try_intern(Heap& heap, Text text) {
  return intern_with_hash(heap, text, hash_text(heap, text), Sizing::ByScript);
}

Completion<String*> String::intern_slowly(Sizing sizing) {
  I6_ASSERT(!has_interned_form());
  String* twin = TRY(intern_with_hash(heap(), text(), compute_hash(), sizing));
  hash_or_twin = twin;
  return twin;
}

void create_string_table(Heap& heap) { root(heap, Root::StringTable) = WeakHashSet::create(heap, 512); }

void add_to_string_table(String* string) {
  I6_ASSERT(string->is_interned() && !string->hash_or_twin->is_zero());
  Heap& heap = string->heap();
  const WeakHashSet* table =
      string_table(heap)->add(string, [](String* entry) { return entry->hash_or_twin->to_count(); });
  root(heap, Root::StringTable) = table;
}

}  // namespace i6::internal

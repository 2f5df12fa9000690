// Where the cells that every heap starts with lie. They are at the same offsets in every cage, so C++ and
// generated code name them with constants.
#pragma once

#include <array>
#include <cstdint>

#include "heap/cell.h"
#include "objects/names.h"

namespace i6::internal {

// Every map but those of objects. So a cell is an object if its map lies above them all, and a string if its
// map is one of the first eight.
enum class StaticMap : uint8_t {
  // In pairs: Latin-1, then UTF-16.
  InternedLatin1,
  InternedUtf16,
  FlatLatin1,
  FlatUtf16,
  SliceLatin1,
  SliceUtf16,
  RopeLatin1,
  RopeUtf16,
  Symbol,
  // The three kinds of boxed number stay together.
  Number,
  MutableDouble,
  MutableInteger,
  BigInt,
  Oddball,
  FixedArray,
  DoubleArray,
  ByteArray,
  EphemeronTable,
  Context,
  Map,
  PropertyCell,
  AccessorPair,
  SharedFunction,
  Bytecode,
  Code,
  AccessCase,
  Count,
};

namespace statics {

enum class NameId : uint8_t {
#define I6_DECLARE(identifier, text) identifier,
  I6_NAMES(I6_DECLARE)
#undef I6_DECLARE
      Count
};

enum class SymbolId : uint8_t {
#define I6_DECLARE(identifier) identifier,
  I6_WELL_KNOWN_SYMBOLS(I6_DECLARE) I6_HIDDEN_SYMBOLS(I6_DECLARE)
#undef I6_DECLARE
      Count
};

inline constexpr uint32_t map_size = 60;
inline constexpr uint32_t symbol_size = 16;
inline constexpr uint32_t string_header_size = 12;
inline constexpr uint32_t character_size = 16;
inline constexpr uint32_t number_size = 12;
inline constexpr uint32_t integer_box_size = 8;
inline constexpr uint32_t property_cell_size = 16;
inline constexpr uint32_t access_case_size = 40;

inline constexpr uint32_t maps = static_area_start + (oddball_count * oddball_size);
inline constexpr uint32_t empty_array = maps + (static_cast<uint32_t>(StaticMap::Count) * map_size);
inline constexpr uint32_t nan = empty_array + 8;
inline constexpr uint32_t valid_cell = nan + number_size;
inline constexpr uint32_t invalid_cell = valid_cell + property_cell_size;
inline constexpr uint32_t symbols = invalid_cell + property_cell_size;
inline constexpr uint32_t characters = symbols + (static_cast<uint32_t>(SymbolId::Count) * symbol_size);
inline constexpr uint32_t names = characters + (256 * character_size);

inline constexpr auto name_offsets = [] {
  std::array<uint32_t, static_cast<size_t>(NameId::Count) + 1> offsets{names};
  size_t index = 0;
#define I6_PLACE(identifier, text)                                                       \
  offsets[index + 1] = offsets[index] + string_header_size + ((sizeof(text) + 2) & ~3U); \
  ++index;
  I6_NAMES(I6_PLACE)
#undef I6_PLACE
  return offsets;
}();
static_assert(name_offsets.back() <= cage::block_size);

}  // namespace statics

constexpr Value static_map(StaticMap which) {
  return Value::at_offset(statics::maps + (static_cast<uint32_t>(which) * statics::map_size));
}
constexpr Value single_character(uint8_t unit) {
  return Value::at_offset(statics::characters + (unit * statics::character_size));
}

inline constexpr Value empty_array = Value::at_offset(statics::empty_array);
inline constexpr Value nan_value = Value::at_offset(statics::nan);
// PropertyCells: the validity of an empty prototype chain, and one that holds the hole for ever.
inline constexpr Value valid_cell = Value::at_offset(statics::valid_cell);
inline constexpr Value invalid_cell = Value::at_offset(statics::invalid_cell);

struct StaticName {
  Value value;
  constexpr operator Value() const { return value; }
};

namespace names {
#define I6_DEFINE(identifier, text)       \
  inline constexpr StaticName identifier{ \
      Value::at_offset(statics::name_offsets[static_cast<size_t>(statics::NameId::identifier)])};
I6_NAMES(I6_DEFINE)
#undef I6_DEFINE
}  // namespace names

namespace symbols {
#define I6_DEFINE(identifier)                              \
  inline constexpr StaticName identifier{Value::at_offset( \
      statics::symbols + (static_cast<uint32_t>(statics::SymbolId::identifier) * statics::symbol_size))};
I6_WELL_KNOWN_SYMBOLS(I6_DEFINE)
I6_HIDDEN_SYMBOLS(I6_DEFINE)
#undef I6_DEFINE
}  // namespace symbols

// What Heap::roots holds.
enum class Root : uint8_t {
  StringTable,
  NullPrototypeMaps,  // A map whose transitions lead to the root maps of objects without a prototype.
  NumberStrings,      // A cache of numbers converted to strings.
  Exception,          // The pending exception, or the hole.
  ThrowSite,          // Where it was thrown.
  DefaultRealm,
  SoleRealm,  // The same until the isolate gets another, and then zero.
  SymbolRegistry,
  Jobs,
  KeptObjects,  // Targets of WeakRefs, kept until the running job ends.
  FinalizationRegistries,
  UnhandledRejections,
  Bytecodes,  // A WeakList of all: a major collection cleans their feedback.
  Stubs,      // Weakly, the generated stubs of inline caches.
  CompilationCache,
  JoinedKeys,     // See joined_keys.h.
  WarmFunctions,  // A GrowingList of those that wait for baseline code. Each major collection drops it.
  HostFunctions,  // Those of the snapshot that the isolate started from, by name.
  Temporal,       // See builtins/temporal/state.h.
  Count,
};

// Fills in the static cells of a new heap.
void create_static_cells(Heap& heap, uint32_t hash_seed);

}  // namespace i6::internal

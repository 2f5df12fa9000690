#include "objects/static_cells.h"

#include "objects/function.h"
#include "objects/string_table.h"

namespace i6::internal {
namespace {

template <typename T>
constexpr Layout all_tagged{.fixed_size = sizeof(T), .tagged_end = sizeof(T)};

struct MapDescription {
  Type type;
  Layout layout;
};

constexpr Layout flat_layout(uint8_t unit_size) {
  return {
      .fixed_size = sizeof(String), .tagged_end = sizeof(String), .tagged_begin = 8, .item_size = unit_size};
}

// In the order of StaticMap.
constexpr MapDescription map_descriptions[] = {
    {Type::String, flat_layout(1)},
    {Type::String, flat_layout(2)},
    {Type::String, flat_layout(1)},
    {Type::String, flat_layout(2)},
    {Type::String, all_tagged<Slice>},
    {Type::String, all_tagged<Slice>},
    {Type::String, all_tagged<Rope>},
    {Type::String, all_tagged<Rope>},
    {Type::Symbol, all_tagged<Symbol>},
    {Type::Number, HeapNumber::cell_layout},
    {Type::Internal, HeapNumber::cell_layout},
    {Type::Internal, {.fixed_size = statics::integer_box_size, .tagged_end = word_size}},
    {Type::BigInt, BigInt::cell_layout},
    {Type::Oddball, {.fixed_size = oddball_size, .tagged_end = word_size}},
    {Type::Internal, FixedArray::cell_layout},
    {Type::Internal, DoubleArray::cell_layout},
    {Type::Internal, ByteArray::cell_layout},
    {Type::Internal, EphemeronTable::cell_layout},
    {Type::Internal, Context::cell_layout},
    {Type::Internal, Map::cell_layout},
    {Type::Internal, all_tagged<PropertyCell>},
    {Type::Internal, all_tagged<AccessorPair>},
    {Type::Internal, SharedFunction::cell_layout},
    {Type::Internal, Bytecode::cell_layout},
    {Type::Internal, Code::cell_layout},
    {Type::Internal, {.fixed_size = statics::access_case_size, .tagged_end = statics::access_case_size}},
};
static_assert(std::size(map_descriptions) == static_cast<size_t>(StaticMap::Count));
static_assert(sizeof(Symbol) == statics::symbol_size && sizeof(PropertyCell) == statics::property_cell_size &&
              sizeof(String) == statics::string_header_size && sizeof(MutableInteger) == statics::integer_box_size);

template <typename T>
T* place(Heap& heap, Value where, StaticMap map) {
  T* cell = where.as<T>(heap);
  cell->map_word = static_map(map);
  return cell;
}

String* place_string(Heap& heap, Value where, Text text) {
  auto* string = place<String>(heap, where, StaticMap::InternedLatin1);
  string->length_word = Value::smi(text.length());
  string->hash_or_twin.initialize(Value::smi(hash_text(heap, text)));
  text.copy_to(string->units<uint8_t>());
  return string;
}

void place_symbol(Heap& heap, Value where, Value description, Symbol::Kind kind) {
  auto* symbol = place<Symbol>(heap, where, StaticMap::Symbol);
  symbol->kind_word.initialize(Value::smi(static_cast<int>(kind)));
  symbol->hash_word.initialize(Value::smi(next_identity_hash(heap)));
  symbol->description.initialize(description);
}

void place_cell(Heap& heap, Value where, Value value, PropertyCell::State state) {
  auto* cell = place<PropertyCell>(heap, where, StaticMap::PropertyCell);
  cell->value.initialize(value);
  cell->state_word.initialize(Value::smi(static_cast<int>(state)));
}

}  // namespace

uint32_t next_identity_hash(Heap& heap) {
  // A prime step visits every value before it repeats one.
  heap.hash_state += 0x9e3779b1;
  const uint32_t hash = (heap.hash_state ^ (heap.hash_state >> 15)) & (String::index_bit - 1);
  return hash == 0 ? 1 : hash;
}

void create_static_cells(Heap& heap, uint32_t hash_seed) {
  heap.hash_seed = heap.hash_state = hash_seed;
  for (size_t index = 0; index < std::size(map_descriptions); ++index) {
    auto* map = place<Map>(heap, static_map(static_cast<StaticMap>(index)), StaticMap::Map);
    map->type = map_descriptions[index].type;
    map->instance_layout = map_descriptions[index].layout;
    map->elements_kind = ElementsKind::Dictionary;
  }
  for (uint32_t index = 0; index < oddball_count; ++index) {
    place<HeapObject>(heap, Value::oddball(static_cast<Oddball>(index)), StaticMap::Oddball);
  }
  place<FixedArray>(heap, empty_array, StaticMap::FixedArray);
  place<HeapNumber>(heap, nan_value, StaticMap::Number)->value = NAN;
  place_cell(heap, valid_cell, Value::boolean(true), PropertyCell::State::Constant);
  place_cell(heap, invalid_cell, Value::hole(), PropertyCell::State::Invalid);

  for (uint32_t code = 0; code < 256; ++code) {
    const auto unit = static_cast<uint8_t>(code);
    place_string(heap, single_character(unit), Text(&unit, 1));
  }
  create_string_table(heap);
#define I6_PLACE(identifier, text) \
  add_to_string_table(place_string(heap, names::identifier, std::string_view(text)));
  I6_NAMES(I6_PLACE)
#undef I6_PLACE
#define I6_PLACE(identifier) \
  place_symbol(heap, symbols::identifier, names::identifier##_description, Symbol::Kind::Plain);
  I6_WELL_KNOWN_SYMBOLS(I6_PLACE)
#undef I6_PLACE
#define I6_PLACE(identifier) \
  place_symbol(heap, symbols::identifier, Value::undefined(), Symbol::Kind::Hidden);
  I6_HIDDEN_SYMBOLS(I6_PLACE)
#undef I6_PLACE
}

}  // namespace i6::internal

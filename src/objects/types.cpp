#include "objects/types.h"

#include <cstddef>

namespace i6::internal {

const char* name_of(Type type) {
  static constexpr const char* shown[] = {"STRING",
                                          "SYMBOL",
                                          "HEAP_NUMBER",
                                          "BIGINT",
                                          "ODDBALL",
                                          "INTERNAL",
#define I6_NAME(name, text) #text,
                                          I6_OBJECT_TYPES(I6_NAME)
#undef I6_NAME
  };
  return shown[static_cast<size_t>(type)];
}

const char* name_of(ElementsKind kind) {
  static constexpr const char* shown[] = {
      "PACKED_SMI_ELEMENTS", "HOLEY_SMI_ELEMENTS", "PACKED_DOUBLE_ELEMENTS", "HOLEY_DOUBLE_ELEMENTS",
      "PACKED_ELEMENTS",     "HOLEY_ELEMENTS",     "FROZEN_ELEMENTS",        "DICTIONARY_ELEMENTS",
      "INT8_ELEMENTS",       "UINT8_ELEMENTS",     "UINT8_CLAMPED_ELEMENTS", "INT16_ELEMENTS",
      "UINT16_ELEMENTS",     "INT32_ELEMENTS",     "UINT32_ELEMENTS",        "FLOAT32_ELEMENTS",
      "FLOAT64_ELEMENTS",    "FLOAT16_ELEMENTS",   "BIGINT64_ELEMENTS",      "BIGUINT64_ELEMENTS"};
  return shown[static_cast<size_t>(kind)];
}

}  // namespace i6::internal

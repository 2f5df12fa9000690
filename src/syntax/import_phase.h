#pragma once

#include <cstdint>

namespace i6::internal {

// How far an import takes its module.
enum class ImportPhase : uint8_t {
  Evaluation,
  Defer,   // `import defer`: it is linked, and runs when its namespace is first used.
  Source,  // `import source`: it is only loaded.
};

}  // namespace i6::internal

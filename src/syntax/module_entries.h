// What a module imports and exports, in source order.
#pragma once

#include <cstdint>
#include <vector>

#include "syntax/import_phase.h"
#include "syntax/scanner.h"
#include "syntax/scope.h"

namespace i6::internal {

struct ModuleEntries {
  struct Attribute {
    Name* key;
    Name* value;
    bool operator==(const Attribute&) const = default;
  };

  struct Request {
    Name* specifier;
    std::vector<Attribute> attributes;  // Sorted by key.
    SourceRange range;
    ImportPhase phase;
  };

  // In these two, a null `import_name` stands for the requested module's namespace, or for its source.
  struct Import {
    uint32_t request;
    Name* import_name;
    Variable* variable;
    SourceRange range;
  };

  struct IndirectExport {
    Name* export_name;
    uint32_t request;
    Name* import_name;
    SourceRange range;
  };

  struct LocalExport {
    Name* export_name;
    Name* local_name;
    Variable* variable;
    SourceRange range;
  };

  std::vector<Request> requests;  // Without duplicates.
  std::vector<Import> imports;
  std::vector<LocalExport> local_exports;
  std::vector<IndirectExport> indirect_exports;
  std::vector<uint32_t> star_exports;  // Indexes of requests.
};

}  // namespace i6::internal

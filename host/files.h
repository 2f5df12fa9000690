// Reading files, for include/i6/packages.h and for the module loader.
#pragma once

#include <i6/packages.h>

namespace i6::host {

// Only a regular file counts, or a symbolic link that leads to one.
enum class FileKind : uint8_t { None, Plain, Link };
FileKind kind_of_file(const std::string& path);
bool is_directory(const std::string& path);

// `read_file_for`, decoded as a script or a module.
Result<Value> read_source(Isolate& js, const std::string& path);

}  // namespace i6::host

// Keeps the shell from destroying a file that is named by mistake, as app.js is in `i6 --snapshot app.js`.
//
// The shell replaces a file only with another of the same kind, which it tells by the first bytes. Whatever
// writes a file asks here first.
#pragma once

#include <i6/result.h>

#include <string>

namespace i6::shell {

enum class FileKind : uint8_t { Report, CpuProfile, HeapSnapshot, Snapshot, History };

// Succeeds if nothing would be lost: the file is missing, is empty, is a device or a pipe, or is of this
// kind.
Result<void> check_is_replaceable(const std::string& path, FileKind kind);

}  // namespace i6::shell

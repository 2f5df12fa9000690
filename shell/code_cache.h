// The shell's store for the code cache.
//
// A large entry is a file of its own, named by its key, which all programs share. A file for each of the
// hundreds of small modules in a graph would cost more than parsing them, so the small entries of a program
// are kept together in one *pack*, named after its main file. That name only says where to look. It is always
// the key that decides whether an entry fits.
#pragma once

#include "host.h"

namespace i6::shell {

// Has the isolate use the cache, and save to it when the shell exits. The folder is not touched until the
// program turns out to be large.
Result<void> use_code_cache(Host& host);

}  // namespace i6::shell

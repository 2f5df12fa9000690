#include "base/system/sha256.h"

#include <dlfcn.h>

#include <optional>

#include "base/check.h"

namespace i6::internal {
namespace {

// The types are those of this version of the library.
constexpr const char* library_name = "libnettle.so.8";

struct Library {
  void (*start)(sha256_ctx*);
  void (*add)(sha256_ctx*, size_t size, const void* bytes);
  void (*finish)(sha256_ctx*, size_t size, uint8_t* digest);
};

std::optional<Library> load() {
  void* handle = dlopen(library_name, RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) return std::nullopt;
  const Library loaded{reinterpret_cast<decltype(Library::start)>(dlsym(handle, "nettle_sha256_init")),
                       reinterpret_cast<decltype(Library::add)>(dlsym(handle, "nettle_sha256_update")),
                       reinterpret_cast<decltype(Library::finish)>(dlsym(handle, "nettle_sha256_digest"))};
  if (loaded.start == nullptr || loaded.add == nullptr || loaded.finish == nullptr) return std::nullopt;
  return loaded;
}

const Library* find_library() {
  static const std::optional<Library> loaded = load();
  return loaded ? &*loaded : nullptr;
}

}  // namespace

bool Sha256::is_available() { return find_library() != nullptr; }

Sha256::Sha256() {
  I6_ASSERT(is_available());
  find_library()->start(&state_);
}

void Sha256::add(std::span<const std::byte> bytes) {
  find_library()->add(&state_, bytes.size(), bytes.data());
}

Sha256::Digest Sha256::finish() {
  Digest digest;
  find_library()->finish(&state_, digest.size(), digest.data());
  return digest;
}

}  // namespace i6::internal

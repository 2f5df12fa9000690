#include "builtins/caches.h"

#include "builtins/intl/cache.h"
#include "runtime/buffers/buffers.h"
#include "runtime/scripts/compilation_cache.h"

namespace i6::internal {

void release_caches(Isolate& isolate) {
  root(isolate, Root::JoinedKeys) = Value();
  root(isolate, Root::WarmFunctions) = Value();
  const HeapStatistics now = isolate.statistics();
  if (now.old_bytes + now.external_bytes < now.limit / 2) return;
  CompilationCache::weaken(isolate);
  if (isolate.has_service(Service::Locale)) intl::Cache::of(isolate).drop_extra_formatters();
}

void age_caches(Isolate& isolate) {
  CompilationCache::weaken(isolate);
  free_spare_stores(isolate);
  if (isolate.has_service(Service::Locale)) intl::Cache::of(isolate).drop_idle_formatters();
}

}  // namespace i6::internal

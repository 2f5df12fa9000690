#include <i6/inspect.h>

#include "api/c/bridge.h"

using namespace i6::c;  // NOLINT(google-build-using-namespace)

i6_error* i6_start_profiling(i6_isolate* js) { return to_c(i6::start_profiling(*js)); }
i6_error* i6_stop_profiling(i6_isolate* js) { return to_c(i6::stop_profiling(*js)); }
i6_error* i6_discard_profile(i6_isolate* js) { return to_c(i6::discard_profile(*js)); }

i6_error* i6_explain(i6_isolate* js, i6_report_format format, i6_text* report) {
  return deliver(i6::explain(*js, {.format = static_cast<i6::ReportFormat>(format)}), report);
}

i6_error* i6_cpu_profile(i6_isolate* js, i6_text* profile) { return deliver(i6::cpu_profile(*js), profile); }

i6_error* i6_heap_snapshot(i6_isolate* js, i6_text* snapshot) {
  return deliver(i6::heap_snapshot(*js), snapshot);
}

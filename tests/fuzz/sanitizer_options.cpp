// The default options of the sanitizers. They are linked into the programs of a sanitized build, and never
// into the libraries, whose hosts choose their own.
//
// A finding aborts, so that no test can take it for the exit code that it expects. A request that is too
// large returns null, as it would without a sanitizer.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {
const char* __asan_default_options() { return "abort_on_error=1:allocator_may_return_null=1"; }
const char* __ubsan_default_options() { return "abort_on_error=1:halt_on_error=1:print_stacktrace=1"; }
const char* __tsan_default_options() {
  return "abort_on_error=1:halt_on_error=1:allocator_may_return_null=1:die_after_fork=0";
}
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

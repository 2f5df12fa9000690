// The engine's options. The shell's parser and `--help` derive from this table.
#pragma once

#include <cstdint>

namespace i6::internal {

// X(type, name, default, help)
#define I6_FLAGS(X)                                                                                     \
  X(bool, jitless, false, "interpret only: generate no machine code")                                   \
  X(bool, always_baseline, false, "compile each function to machine code before it first runs")         \
  X(bool, no_opt, false, "do not use the optimizing compiler")                                          \
  X(bool, always_opt, false, "optimize each function at the first chance")                              \
  X(bool, single_threaded, false, "compile and collect on the main thread")                             \
  X(uint32_t, deopt_every_n_times, 0, "deoptimize at every Nth check")                                  \
  X(uint32_t, opt_limit, 0, "optimize only the first N functions, for bisecting")                       \
  X(const char*, disable_pass, nullptr, "skip the optimizer's passes with these comma-separated names") \
  X(bool, allow_natives_syntax, false, "allow intrinsics such as %DebugPrint(value)")                   \
  X(bool, expose_gc, false, "define gc(), which runs a major collection")                               \
  X(bool, text_imports, false, "allow imports of the type 'text', as the shell always does")            \
  X(bool, verify_heap, false, "check the heap at each collection, and poison what is freed")            \
  X(uint32_t, gc_interval, 0, "collect at every Nth allocation")                                        \
  X(uint32_t, random_seed, 0, "seed Math.random (0: a random seed)")                                    \
  X(bool, print_bytecode, false, "print each function's bytecode")                                      \
  X(bool, print_code, false, "disassemble baseline code and cache stubs")                               \
  X(bool, print_opt_code, false, "disassemble optimized code")                                          \
  X(const char*, print_ir, nullptr, "print the optimizer's graph after this pass, or after 'all'")      \
  X(bool, log_ic, false, "print each change of an inline cache, and each stub made or freed")           \
  X(bool, log_maps, false, "print each transition between hidden classes")                              \
  X(bool, trace_gc, false, "print each collection")                                                     \
  X(bool, trace_opt, false, "print each function that is optimized")                                    \
  X(bool, trace_deopt, false, "print each deoptimization, with its reason and position")                \
  X(bool, trace_inlining, false, "print each decision about inlining")                                  \
  X(bool, perf_basic_prof, false, "write the map that names generated code for perf")

struct Flags {
#define I6_DECLARE(type, name, initial, help) type name = initial;
  I6_FLAGS(I6_DECLARE)
#undef I6_DECLARE
};

}  // namespace i6::internal

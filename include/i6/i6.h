// Inline6, a JavaScript engine. This is the one header to include.
//
//   i6::Isolate js({.heap_limit = 64 << 20, .time_limit = std::chrono::seconds(1)});
//   js.set("add", [](double a, double b) { return a + b; });
//   i6::Result<double> sum = js.eval<double>("add(1, 2)");
//   if (sum) std::cout << *sum << "\n";
//   else std::cerr << sum.error().message() << "\n";
//
// Nothing needs initializing first, and a new isolate can reach no file, socket or environment variable.
// Failures are values: no function here throws. All text is UTF-8.
#pragma once

#include <i6/class.h>
#include <i6/convert.h>
#include <i6/isolate.h>
#include <i6/options.h>
#include <i6/result.h>
#include <i6/snapshot.h>
#include <i6/value.h>

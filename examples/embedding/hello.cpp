// The smallest host: a function, a script, and limits.
#include <i6/i6.h>

#include <iostream>

int main() {
  i6::Isolate js({.heap_limit = 64 << 20, .time_limit = std::chrono::seconds(1)});
  js.set("add", [](double a, double b) { return a + b; });
  i6::Result<double> sum = js.eval<double>("add(1, 2)");
  if (sum)
    std::cout << *sum << "\n";
  else
    std::cerr << sum.error().message() << "\n";
}

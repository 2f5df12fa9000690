// The engine that harness.h measures, on Inline6's C++ API.
#include <i6/i6.h>

#include "harness.h"

namespace {

constexpr auto options = [] {
  return i6::Options{.heap_limit = bench::heap_limit, .time_limit = bench::time_limit};
};

class Instance {
 public:
  Instance() : js_(options()) {}
  explicit Instance(const i6::Snapshot& snapshot) : js_(snapshot, options()) {}

  static i6::Snapshot prepare(const std::string& library, const std::string& warm_up) {
    Instance instance;
    *instance.js_.eval(library);
    *instance.js_.await(instance.js_.eval(warm_up));
    return *instance.js_.take_snapshot();
  }

  double eval(const std::string& source) { return *js_.eval<double>(source); }
  void define_add() {
    js_.set("add", [](double a, double b) { return a + b; });
  }
  i6::Value find(const char* name) { return *js_.get(name); }
  static double call(const i6::Value& function, double a, double b) { return *function.call<double>(a, b); }
  static size_t copy_out(const i6::Value& string) { return string.to_string()->size(); }
  void copy_in(const std::string& text) { *js_.make_string(text); }
  std::string request(const char* name, const std::string& json) {
    return js_.await<i6::Json>(find(name).call(i6::Json{json}))->text;
  }

 private:
  i6::Isolate js_;
};

}  // namespace

int main(int count, char** arguments) { return bench::run<Instance>(count, arguments); }

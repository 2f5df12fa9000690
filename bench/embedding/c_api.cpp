// The engine that harness.h measures, on Inline6's C API.
#include <i6/i6_c.h>

#include <memory>

#include "harness.h"

namespace {

void check(i6_error* error) {
  if (error != nullptr) bench::fail(i6_error_message(error));
}

i6_text text_of(const std::string& text) { return {text.data(), text.size()}; }

double number_of(const i6_value& value) {
  double number = 0;
  check(i6_to_number(&value, &number));
  return number;
}

class Instance {
 public:
  using Image = std::shared_ptr<i6_snapshot>;

  explicit Instance(const Image& image = {}) {
    const i6_options options{
        .heap_limit = bench::heap_limit, .time_limit = bench::time_limit.count(), .snapshot = image.get()};
    js_ = i6_isolate_new(&options);
  }
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() {
    for (i6_value& value : held_) i6_value_free(&value);
    i6_isolate_free(js_);
  }

  static Image prepare(const std::string& library, const std::string& warm_up) {
    Instance instance;
    check(i6_eval(instance.js_, text_of(library), {}, nullptr));
    i6_value& promise = instance.held_.emplace_back();
    check(i6_eval(instance.js_, text_of(warm_up), {}, &promise));
    check(i6_await(instance.js_, &promise, nullptr));
    i6_snapshot* snapshot = nullptr;
    check(i6_take_snapshot(instance.js_, {}, &snapshot));
    return {snapshot, i6_snapshot_free};
  }

  double eval(const std::string& source) {
    i6_value result;
    check(i6_eval(js_, text_of(source), {}, &result));
    return number_of(result);
  }

  void define_add() {
    const auto add = [](const i6_call_info* call, i6_value* result) -> i6_error* {
      *result = i6_number(number_of(call->arguments[0]) + number_of(call->arguments[1]));
      return nullptr;
    };
    const i6_function function{.name = "add", .callback = add, .length = 2};
    check(i6_define_function(js_, &function));
  }

  i6_value find(const char* name) {
    check(i6_get_global(js_, i6_c_text(name), &held_.emplace_back()));
    return held_.back();
  }

  static double call(const i6_value& function, double a, double b) {
    const i6_value arguments[] = {i6_number(a), i6_number(b)};
    i6_value result;
    check(i6_call(&function, nullptr, arguments, 2, &result));
    return number_of(result);
  }

  static size_t copy_out(const i6_value& string) {
    i6_text text;
    check(i6_to_string(&string, &text));
    const size_t size = text.size;
    i6_text_free(&text);
    return size;
  }

  void copy_in(const std::string& text) { check(i6_make_string(js_, text_of(text), nullptr)); }

  std::string request(const char* name, const std::string& json) {
    const i6_value function = find(name);
    i6_value argument;
    i6_value promise;
    i6_value answer;
    i6_text text;
    check(i6_parse_json(js_, text_of(json), &argument));
    check(i6_call(&function, nullptr, &argument, 1, &promise));
    check(i6_await(js_, &promise, &answer));
    check(i6_to_json(&answer, &text));
    held_.insert(held_.end(), {argument, promise, answer});
    std::string copy(text.data, text.size);
    i6_text_free(&text);
    return copy;
  }

 private:
  i6_isolate* js_;
  std::vector<i6_value> held_;
};

}  // namespace

int main(int count, char** arguments) { return bench::run<Instance>(count, arguments); }

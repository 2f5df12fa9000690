// The engine that harness.h measures, on QuickJS's library.
#include <quickjs/quickjs.h>

#include "harness.h"

namespace {

using Clock = std::chrono::steady_clock;

class Instance {
 public:
  using Image = std::vector<uint8_t>;  // Bytecode.

  Instance() {
    JS_SetMemoryLimit(runtime_, bench::heap_limit);
    const auto is_late = [](JSRuntime*, void* deadline) {
      return Clock::now() > *static_cast<Clock::time_point*>(deadline) ? 1 : 0;
    };
    JS_SetInterruptHandler(runtime_, is_late, &deadline_);
  }
  explicit Instance(const Image& image) : Instance() {
    hold(
        JS_EvalFunction(context_, JS_ReadObject(context_, image.data(), image.size(), JS_READ_OBJ_BYTECODE)));
  }
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() {
    for (const JSValue value : held_) JS_FreeValue(context_, value);
    JS_FreeContext(context_);
    JS_FreeRuntime(runtime_);
  }

  // Bytecode keeps nothing of a warm-up.
  static Image prepare(const std::string& library, const std::string& /*warm_up*/) {
    Instance instance;
    const JSValue code = instance.hold(
        JS_Eval(instance.context_, library.c_str(), library.size(), "", JS_EVAL_FLAG_COMPILE_ONLY));
    size_t size = 0;
    uint8_t* bytes = JS_WriteObject(instance.context_, &size, code, JS_WRITE_OBJ_BYTECODE);
    Image image(bytes, bytes + size);
    js_free(instance.context_, bytes);
    return image;
  }

  double eval(const std::string& source) {
    return number_of(context_, JS_Eval(context_, source.c_str(), source.size(), "", 0));
  }

  void define_add() {
    const auto add = [](JSContext* context, JSValue, int, JSValue* arguments) {
      return JS_NewFloat64(context, number_of(context, arguments[0]) + number_of(context, arguments[1]));
    };
    JS_SetPropertyStr(context_, hold(JS_GetGlobalObject(context_)), "add",
                      JS_NewCFunction(context_, add, "add", 2));
  }

  JSValue find(const char* name) {
    return hold(JS_GetPropertyStr(context_, hold(JS_GetGlobalObject(context_)), name));
  }

  double call(JSValue function, double a, double b) {
    JSValue arguments[] = {JS_NewFloat64(context_, a), JS_NewFloat64(context_, b)};
    return number_of(context_, JS_Call(context_, function, JS_UNDEFINED, 2, arguments));
  }

  size_t copy_out(JSValue string) {
    size_t size = 0;
    JS_FreeCString(context_, JS_ToCStringLen(context_, &size, string));
    return size;
  }

  void copy_in(const std::string& text) {
    JS_FreeValue(context_, JS_NewStringLen(context_, text.data(), text.size()));
  }

  std::string request(const char* name, const std::string& json) {
    JSValue argument = hold(JS_ParseJSON(context_, json.c_str(), json.size(), ""));
    const JSValue promise = hold(JS_Call(context_, find(name), JS_UNDEFINED, 1, &argument));
    JSContext* job_context = nullptr;
    while (JS_ExecutePendingJob(runtime_, &job_context) > 0) {
    }
    const JSValue answer = hold(JS_PromiseResult(context_, promise));
    const char* text =
        JS_ToCString(context_, hold(JS_JSONStringify(context_, answer, JS_UNDEFINED, JS_UNDEFINED)));
    std::string copy(text);
    JS_FreeCString(context_, text);
    return copy;
  }

 private:
  static double number_of(JSContext* context, JSValue value) {
    double number = 0;
    bench::require(JS_ToFloat64(context, &number, value) == 0);
    return number;
  }

  JSValue hold(JSValue value) {
    bench::require(JS_IsException(value) == 0);
    return held_.emplace_back(value);
  }

  JSRuntime* runtime_ = JS_NewRuntime();
  JSContext* context_ = JS_NewContext(runtime_);
  Clock::time_point deadline_ = Clock::now() + bench::time_limit;
  std::vector<JSValue> held_;
};

}  // namespace

int main(int count, char** arguments) { return bench::run<Instance>(count, arguments); }

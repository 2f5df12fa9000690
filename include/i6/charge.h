// How the host's copies of a script's data count toward the limits. convert.h is built on this, and a host
// uses it through Isolate::convert.
#pragma once

#include <i6/value.h>

namespace i6::detail {

// Memory of the host's, which counts toward an isolate's heap limit for as long as this lives. It may outlive
// the isolate.
class I6_EXPORT Charge {
 public:
  // A call of a host function takes more than this on the stack, which has a limit of its own.
  static constexpr size_t negligible_bytes = 256;

  Charge() = default;
  Charge(Charge&& other) noexcept
      : engine_(std::exchange(other.engine_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  Charge& operator=(Charge&&) = delete;
  ~Charge() {
    if (engine_ != nullptr) release();
  }

  // Only during an entry, and always for the same isolate. Passing the limit ends the entry at its next poll.
  void add(Isolate& js, size_t bytes);

 private:
  void release();

  Engine* engine_ = nullptr;
  size_t bytes_ = 0;
};

// Refers to a function that returns a Result<void>. It is cheaper to make than a std::function.
struct ConversionBody {
  template <typename Function>
  explicit ConversionBody(const Function& function)
      : closure(&function),
        run([](const void* erased) { return (*static_cast<const Function*>(erased))(); }) {}

  const void* closure;
  Result<void> (*run)(const void* closure);
};

// Isolate::convert, for a part that takes `bytes` in the conversion around it. With `kept`, it is a
// conversion of its own, whose copies go on counting for as long as that lives.
I6_EXPORT Result<void> run_conversion(Isolate& js, ConversionBody body, size_t bytes, Charge* kept);

// The same for a body that returns a T.
template <typename T, typename Body>
Result<T> run_conversion_to(Isolate& js, const Body& body, size_t bytes, Charge* kept = nullptr) {
  std::optional<T> converted;
  const auto keep_result = [&]() -> Result<void> {
    Result<T> result = body();
    if (!result) return result.error();
    converted.emplace(std::move(*result));
    return {};
  };
  I6_TRY(run_conversion(js, ConversionBody(keep_result), bytes, kept));
  return *std::move(converted);
}

}  // namespace i6::detail

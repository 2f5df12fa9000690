#include "api/conversion.h"

namespace i6 {
namespace detail {

void Charge::add(Isolate& js, size_t bytes) {
  Engine& engine = Engine::of(js);
  I6_ASSERT(engine.is_entered() && (engine_ == nullptr || engine_ == &engine));
  if (engine_ == nullptr) engine.add_reference();
  engine_ = &engine;
  bytes_ += bytes;
  engine.isolate()->count_scratch(static_cast<ptrdiff_t>(bytes));
}

void Charge::release() {
  if (internal::Isolate* isolate = engine_->isolate())
    isolate->count_scratch(-static_cast<ptrdiff_t>(bytes_));
  engine_->drop_reference();
}

void Conversion::flush() {
  Charge& charge = kept_ != nullptr ? *kept_ : own_charge_;
  charge.add(engine_.owner(), std::exchange(uncharged_bytes_, 0));
}

Result<void> run_conversion(Isolate& js, ConversionBody body, size_t bytes, Charge* kept) {
  return enter(js, [&](internal::Isolate& isolate, Engine& engine) -> Completion<void> {
    // Data with a cycle makes a converter recurse without end.
    if (engine.is_nested()) TRY(isolate.check_stack());
    TRY(charge_copy(engine, bytes));
    Conversion conversion(engine, kept);
    const Result<void> outcome = engine.call_host(body.run, body.closure);
    if (isolate.termination != internal::Termination::None) return internal::Thrown{};
    if (!outcome) return engine.refuse(outcome.error());
    return {};
  });
}

}  // namespace detail

Result<void> Isolate::convert(const std::function<Result<void>()>& body) {
  return detail::run_conversion(*this, detail::ConversionBody(body), 0, nullptr);
}

Result<void> Isolate::charge(size_t bytes) {
  return engine_->enter([&](internal::Isolate&) { return charge_copy(*engine_, bytes); });
}

}  // namespace i6

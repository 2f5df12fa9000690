// How the host's copies of a script's data count toward the limits.
//
// A small heap can stand for any amount of data: an array may hold one string a million times, and forty
// objects that each refer twice to the next make a tree of 2^40 nodes. So it is not enough that each copy
// fits. A *conversion* is one entry, which puts all of it under one time limit, and every copy that is made
// during it goes on one Charge, which puts their sum under the heap limit. Whatever copies calls
// `charge_copy`.
//
// The charge ends with the conversion, since the result is then the host's own. Two kinds of result are made
// at a script's wish and could pile up, so they keep their charge: the arguments of a running host function,
// and errors.
#pragma once

#include "api/engine.h"
#include "objects/long_work.h"

namespace i6::detail {

// Inside `enter`: starts a conversion, or joins the one that is running.
class Conversion {
 public:
  // With `kept`, it joins none, and its copies go on that.
  explicit Conversion(Engine& engine, Charge* kept = nullptr)
      : engine_(engine), outer_(engine.conversion), frame_(engine.isolate()->top_frame), kept_(kept) {
    if (kept != nullptr || running(engine) == nullptr) engine.conversion = this;
  }
  Conversion(const Conversion&) = delete;
  Conversion& operator=(const Conversion&) = delete;
  ~Conversion() {
    engine_.conversion = outer_;
    if (kept_ != nullptr && uncharged_bytes_ > Charge::negligible_bytes) flush();
  }

  // Null if none is running. A conversion may run script, as for a getter, and a host function that is called
  // from there has no part in it.
  I6_INLINE static Conversion* running(const Engine& engine) {
    Conversion* innermost = engine.conversion;
    return innermost != nullptr && innermost->frame_ == engine.isolate()->top_frame ? innermost : nullptr;
  }

  I6_INLINE void add(size_t bytes) {
    uncharged_bytes_ += bytes;
    if (I6_UNLIKELY(uncharged_bytes_ >= batch_bytes)) flush();
  }

 private:
  static constexpr size_t batch_bytes = 1024;  // Small copies are charged together, which is quicker.

  void flush();

  Engine& engine_;
  Conversion* outer_;
  const internal::FrameLink* frame_;  // The top one when it started.
  Charge* kept_;
  Charge own_charge_;
  size_t uncharged_bytes_ = 0;
};

// Fails unless a copy of this size fits under the heap limit. In a conversion, it then counts until that
// ends, and this is a poll. It may collect.
I6_INLINE Completion<void> charge_copy(Engine& engine, size_t bytes) {
  TRY(require_room(*engine.isolate(), bytes));
  Conversion* conversion = Conversion::running(engine);
  if (conversion == nullptr) return {};
  conversion->add(bytes);
  return engine.check_limits();
}

}  // namespace i6::detail

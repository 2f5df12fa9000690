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
  explicit Conversion(Engine& engine, Charge* kept = nullptr);
  Conversion(const Conversion&) = delete;
  Conversion& operator=(const Conversion&) = delete;
  ~Conversion() { engine_.conversion = outer_; }

  // Null if none is running. A conversion may run script, as for a getter, and a host function that is called
  // from there has no part in it.
  I6_INLINE static Charge* running_charge(const Engine& engine) {
    const Conversion* innermost = engine.conversion;
    const bool is_running = innermost != nullptr && innermost->frame_ == engine.isolate()->top_frame;
    return is_running ? innermost->charge_ : nullptr;
  }

 private:
  Engine& engine_;
  const Conversion* outer_;
  const internal::FrameLink* frame_;  // The top one when it started.
  Charge own_charge_;
  Charge* charge_;
};

// Fails unless a copy of this size fits under the heap limit. In a conversion, it then counts until that
// ends, and this is a poll. It may collect.
I6_INLINE Completion<void> charge_copy(Engine& engine, size_t bytes) {
  TRY(require_room(*engine.isolate(), bytes));
  Charge* charge = Conversion::running_charge(engine);
  if (charge == nullptr) return {};
  charge->add(engine.owner(), bytes);
  return engine.check_limits();
}

}  // namespace i6::detail

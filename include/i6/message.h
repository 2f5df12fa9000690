// Copying values between isolates, by HTML's structured clone algorithm.
#pragma once

#include <i6/isolate.h>

namespace i6 {

struct CloneOptions {
  // An array of ArrayBuffers, whose bytes move into the message instead of being copied. Those that
  // the host has lent are copied all the same.
  Value transfer = {};
  // A function for the host's own classes. It is called with each instance of a class, and returns undefined
  // to have it copied as usual, or else its index among the `substitutes` that `take` will be given.
  Value substitute = {};
  // A function from a message to what is thrown for a value that cannot be cloned. By default, an Error.
  Value make_error = {};
};

// A copy of a value that belongs to no isolate, and may be handed to another thread. A SharedArrayBuffer in
// it still shares its bytes.
class I6_EXPORT Message {
 public:
  // Getters run.
  static Result<Message> of(Isolate& js, const Value& value, const CloneOptions& options = {});
  // Builds the value in the current realm, and leaves the message empty.
  Result<Value> take(Isolate& js, const Value& substitutes = {});

 private:
  struct Contents;

  Message() = default;

  std::unique_ptr<Contents, void (*)(Contents*)> contents_{nullptr, nullptr};
};

// The same clone, made directly, for a value that stays in its isolate. It takes only the usual forms of
// plain objects, arrays, maps, sets and dates, and runs no script. If there is anything else in the value,
// the result is undefined, and a Message must do the work.
I6_EXPORT Result<Value> copy_plain_data(Isolate& js, const Value& value);

}  // namespace i6

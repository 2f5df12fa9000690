// One line of a stack trace.
#pragma once

#include <optional>

#include "objects/string_builder.h"
#include "runtime/isolate.h"

namespace i6::internal {

// A call as it was recorded. Nothing here runs script.
struct CallSite {
  enum class Kind : uint8_t {
    Call,
    Construct,
    Await,
    PromiseElement,  // Promise.all or its like waits for an element, whose index is in `offset_word`.
  };

  static constexpr uint32_t word_count = 4;

  Value function;
  Value receiver;
  Value offset_word;
  Value kind_word;

  static CallSite read(const FixedArray* words, uint32_t index) {
    return reinterpret_cast<const CallSite*>(words->data())[index];
  }

  Kind kind() const { return static_cast<Kind>(kind_word.to_smi()); }
  SharedFunction* shared(const Heap& heap) const { return function.as<JSCallable>(heap)->shared; }
  // Null for a built-in.
  Script* script(const Heap& heap) const { return shared(heap)->script; }
  // For a function with a script: where in that the call was.
  uint32_t position(const Heap& heap) const;
  bool is_eval(const Heap& heap) const;
  // Whether `this` was absent or the global object.
  bool is_top_level(const Heap& heap) const;

  // Each is null if there is none.
  String* function_name(Heap& heap) const;
  String* method_name(Heap& heap) const;
  String* type_name(Isolate& isolate) const;

  // "eval at f (file.js:1:2)"
  void append_eval_origin(Heap& heap, StringBuilder& text) const;
  // "Type.method (file.js:1:2)"
  void append_to(Isolate& isolate, StringBuilder& text) const;
};
static_assert(sizeof(CallSite) == CallSite::word_count * word_size);

// What Error.prepareStackTrace is given.
struct JSCallSite : ObjectOf<Type::CallSite> {
  Field<FixedArray> words;
  Field<Value> index;

  CallSite site() const { return CallSite::read(words, index->to_count()); }
};

}  // namespace i6::internal

// What is known about a function without its body. It fits in a word, which outlives the parse.
#pragma once

#include <bit>
#include <cstdint>

namespace i6::internal {

enum class FunctionKind : uint8_t {
  Normal,
  Arrow,
  Method,
  Getter,
  Setter,
  BaseConstructor,
  DerivedConstructor,
  // Defines a class's fields, or runs its static fields and blocks. It has no source text of its own.
  ClassInitializer,
  Script,
  Module,
  Eval,
};

struct FunctionTraits {
  FunctionKind kind = FunctionKind::Normal;
  bool is_async : 1 = false;  // For a module or a script: it uses `await` at the top level.
  bool is_generator : 1 = false;
  bool is_strict : 1 = false;
  bool binds_own_name : 1 = false;  // A named function expression.
  bool has_simple_parameters : 1 = true;
  bool contains_eval : 1 = false;  // A direct eval, at any depth.
  bool is_default_constructor : 1 = false;
  bool has_instance_initializer : 1 = false;  // A constructor whose class has fields or private methods.

  // What the surroundings allow. Arrow functions and direct evals inherit these.
  bool allows_new_target : 1 = false;
  bool allows_super_property : 1 = false;
  bool allows_super_call : 1 = false;
  bool forbids_arguments : 1 = false;
  bool is_in_module : 1 = false;
  bool allows_intrinsics : 1 = false;  // `%Name(...)`.

  bool is_common_js : 1 = false;  // Its body is the whole source: see ParseGoal::CommonJs.
  uint8_t unused_bits : 1 = 0;
  uint8_t unused_byte = 0;  // Keeps `bits` determinate, and small enough for a Smi.

  bool is_arrow() const { return kind == FunctionKind::Arrow; }
  bool is_top_level() const { return kind >= FunctionKind::Script; }
  bool is_class_constructor() const {
    return kind == FunctionKind::BaseConstructor || kind == FunctionKind::DerivedConstructor;
  }
  bool is_constructor() const {
    return is_class_constructor() || (kind == FunctionKind::Normal && !is_async && !is_generator);
  }
  bool has_home_object() const { return kind >= FunctionKind::Method && !is_top_level(); }

  uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }
  static FunctionTraits from_bits(uint32_t bits) { return std::bit_cast<FunctionTraits>(bits); }
};
static_assert(sizeof(FunctionTraits) == sizeof(uint32_t),
              "Take a new flag out of the unused bits, of which the top two stay zero");

}  // namespace i6::internal

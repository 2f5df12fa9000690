// Turns the syntax tree of one function into bytecode, in one pass.
//
// A variable that no closure captures lives in a register, and instructions use that register directly, as
// an operand and as a result. Temporaries are allocated above the variables like a stack. Each scope that has
// a context keeps it in a register of its own, so neither a jump nor a handler has a context to restore.
//
// function_generator.h declares the generator itself, and each of the other files is one family of syntax.
//
// How top-level code is called:
//   - A script or an indirect eval takes the global object as `this`.
//   - A direct eval is a closure over its caller's context.
//   - A module is a closure over the context of its own scope, which whoever links it creates, full of holes.
//     The slot of an imported or exported variable holds a box: a Context with one slot, which the importers
//     share with the exporter. The module is called twice, with undefined as `this`: with the argument `true`
//     to create its hoisted functions, and without one to run.
#pragma once

#include "objects/function.h"

namespace i6::internal {

struct FunctionLiteral;
struct Scope;

// What the generator needs from the layer above. Every cell that it returns is old.
class GeneratorHost {
 public:
  // For a function whose closures are made in `enclosing`, the innermost scope around it.
  virtual Completion<SharedFunction*> create_inner_function(const FunctionLiteral& literal,
                                                            const Scope* enclosing) = 0;
  // What a direct eval in `scope` needs to know about the scopes around it.
  virtual Completion<Value> describe_scopes(const Scope* scope) = 0;
  virtual Completion<BigInt*> create_bigint(Text digits) = 0;

 protected:
  ~GeneratorHost() = default;
};

// Sets `shared->bytecode`. Returns false if the host threw or memory ran out, or if Poll::must_stop said so.
[[nodiscard]] bool generate_bytecode(const FunctionLiteral& function, SharedFunction* shared,
                                     GeneratorHost& host);

}  // namespace i6::internal

// The fourth layer of the core: switching between paths, merging them, and leaving the instruction.
//
// An instruction with two cases reads:
//
//   Path other = core.split(Op::BranchSmi, {value});
//   core.finish(first_result);
//   if (core.resume(std::move(other))) core.finish(second_result);
//
// A chain of tests with one way out reads:
//
//   Vector<Path> others;
//   core.require(others, core.split(...));
//   core.exclude(others, core.split(...));
//   core.finish(usual_result);
//   core.resume_all(std::move(others));
#pragma once

#include "optimizer/graph_builder/core/facts.h"

namespace i6::internal::ir::graph_builder {

class Flow : public Facts {
 public:
  // Each returns the path that was the current one.
  [[nodiscard]] Path switch_to(Path other) { return std::exchange(path_, std::move(other)); }
  [[nodiscard]] Path set_aside() { return switch_to({}); }
  // For when the current path has ended. Each returns whether the new one is reachable.
  bool resume(Path path);
  bool resume_all(Vector<Path> paths);

  // Each takes what `split` returned. `require` goes on where the test holds, and `exclude` where it fails.
  void require(Vector<Path>& others, Path otherwise) const;
  void exclude(Vector<Path>& others, Path otherwise);
  // Merges another path of the same instruction into this one, and returns a phi for each pair of values.
  Nodes join(Path other, const Nodes& there, Nodes here);

  // Gives the instruction's result, if it has one. The path goes on.
  void set_result(Node* value);
  // Takes what `split` returned. Finishes with `result` where the test fails, and goes on where it holds.
  void finish_unless(Path otherwise, Value result);

  // Each of the rest ends the path.

  // Gives the instruction's result, if it has one, and leaves for the next instruction.
  void finish(Node* value);
  // Finishes both paths of a split: this one with `holds`, and the other with the opposite.
  void finish_with_boolean(Path otherwise, bool holds = true);
  void go_to(uint32_t offset);
  // For a conditional jump, with both paths of the split on its test.
  void branch_to(Path otherwise, int32_t sense, uint32_t target);
  void return_value(Node* value);

 protected:
  using Facts::Facts;

  // Makes the paths, which are reachable and lead to `offset`, the current one.
  void merge(Vector<Path> paths, uint32_t offset);

 private:
  Node* merge_register(std::span<const Path> paths, uint32_t reg, Block* block);
};

}  // namespace i6::internal::ir::graph_builder

// Value numbering and load elimination in one.
//
// Each region of memory has a version, which changes where it is written and where paths with different
// versions meet. A load is then a pure function of its inputs and a version, and a store says what that
// function gives.
#include <array>

#include "bytecode/instructions.h"
#include "codegen/operands.h"
#include "objects/js_object.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

using Versions = std::array<uint32_t, region_count>;

struct Key {
  Op op;
  int32_t immediate;
  int32_t option;
  std::span<Node* const> inputs;
  uint32_t version;

  bool operator==(const Key& other) const {
    return op == other.op && immediate == other.immediate && option == other.option &&
           version == other.version && std::ranges::equal(inputs, other.inputs);
  }
  size_t hash() const {
    uint64_t mixed = static_cast<uint64_t>(op) + (uint64_t{version} << 8) +
                     (static_cast<uint64_t>(immediate) << 32) + (static_cast<uint64_t>(option) << 24);
    for (const Node* input : inputs) mixed = (mixed * 0x9e3779b97f4a7c15) + input->id;
    return (mixed * 0x9e3779b97f4a7c15) >> 32;
  }
};

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph)
      : graph_(graph),
        at_end_(graph.blocks.size()),
        loop_writes_(graph.blocks.size()),
        buckets_(std::bit_ceil(graph.node_count())) {}

  void run() {
    find_loop_writes();
    for (Block* block : graph_.blocks) {
      enter(block);
      graph_.rewrite(block, [&](Node* node) { visit(node); });
      at_end_[block->index] = versions_;
    }
    graph_.resolve_all();
  }

 private:
  struct Entry {
    Key key;
    Node* value;
    const Block* block;
    const Entry* next;
  };

  void find_loop_writes() {
    for (const Block* block : graph_.blocks) {
      Regions writes = 0;
      for (const Node* node : block->nodes) writes |= node->writes;
      for (const Block* loop = block->loop; loop != nullptr; loop = loop->outer_loop)
        loop_writes_[loop->index] |= writes;
    }
  }

  void renew(Regions regions) {
    if (regions != 0) ++last_version_;
    for (; regions != 0; regions &= regions - 1) versions_[std::countr_zero(regions)] = last_version_;
  }

  void enter(const Block* block) {
    block_ = block;
    if (block->predecessors.empty()) return;
    versions_ = at_end_[block->predecessors[0]->index];
    Regions changed = loop_writes_[block->index];
    for (const Block* other : std::span(block->predecessors).subspan(block->is_loop_header() ? 2 : 1)) {
      for (uint32_t region = 0; region < region_count; ++region) {
        if (at_end_[other->index][region] != versions_[region]) changed |= Regions{1} << region;
      }
    }
    renew(changed);
  }

  Node* find(const Key& key) const {
    constexpr int max_probes = 16;
    int probes = 0;
    for (const Entry* entry = buckets_[key.hash() & (buckets_.size() - 1)];
         entry != nullptr && probes < max_probes; entry = entry->next, ++probes) {
      if (entry->key == key && entry->block->dominates(block_)) return entry->value;
    }
    return nullptr;
  }

  void record(const Key& key, Node* value) {
    const Entry*& bucket = buckets_[key.hash() & (buckets_.size() - 1)];
    bucket = entries_.make<Entry>(key, value, block_, bucket);
  }

  uint32_t version_of(Region region) const { return versions_[static_cast<size_t>(region)]; }

  // A stricter conversion of the same value serves as well.
  Node* find_conversion(Node* node) {
    // But the check that a double is an integer should die if its users only truncate.
    const bool truncates_double = node->op == Op::Truncate && node->inputs[0]->form == Form::Float64;
    for (const Op op : {truncates_double ? node->op : Op::ToInt32, node->op}) {
      for (int32_t accepts = 0; accepts <= node->option; ++accepts) {
        Node* found = find({op, 0, accepts, node->inputs, 0});
        if (found == nullptr) continue;
        if (found->form == node->form) return found;
        node->inputs[0] = found;
        return find({node->op, 0, node->option, node->inputs, 0});
      }
    }
    return nullptr;
  }

  // The edge stays, but the back end sees through the constants and the inputs may die.
  void decide_branch(Node* node) {
    const Outcome outcome = predict(node);
    if (outcome == Outcome::Unknown) return;
    if (Node* reliance = make_reliance(graph_, node, outcome)) graph_.insert(reliance);
    Node* const constants[] = {graph_.int_constant(0),
                               graph_.int_constant(outcome == Outcome::Holds ? 0 : 1)};
    node->op = Op::BranchInt;
    node->option = static_cast<int32_t>(Condition::Equal);
    node->inputs = graph_.arena.copy<Node*>(constants);
  }

  void note_reference(Node* test) {
    const Key key{Op::CheckType, 0, -1, test->inputs.first(1), 0};
    test->has_reference_input = find(key) != nullptr;
    const bool rules_out_smi =
        test->op == Op::CheckMaps ||
        (test->op == Op::CheckType && static_cast<TypeTest>(test->option) != TypeTest::Number);
    if (rules_out_smi && !test->has_reference_input) record(key, test);
  }

  void note_store(Node* node) {
    const uint32_t version = version_of(node->reads);
    const std::span<Node*> holder = node->inputs.first(1);
    switch (node->op) {
      case Op::StoreField:
        record({Op::LoadField, node->immediate, 0, holder, version}, node->inputs[1]);
        break;
      case Op::StoreBoxedField:
        record({Op::LoadBoxedField, node->immediate, 0, holder, version}, node->inputs[1]);
        break;
      case Op::StoreElement:
        record({Op::LoadElement, 0, 0, node->inputs.first(2), version}, node->inputs[2]);
        break;
      case Op::StoreDoubleElement:
        record({Op::LoadDoubleElement, 0, 0, node->inputs.first(2), version}, node->inputs[2]);
        break;
      case Op::ReserveFields:
        record({Op::LoadField, offsetof(JSObject, properties), 0, holder, version_of(Region::Properties)},
               node);
        break;
      case Op::ReserveElement:
        record({Op::LoadField, offsetof(JSObject, elements), 0, holder, version_of(Region::Elements)}, node);
        break;
      default: break;
    }
  }

  // Versions only grow, so the latest of several changes whenever one of them does.
  void visit_data_load(Node* node) {
    if (node->reads == Region::None) return;  // It may be of any name.
    const Key key{
        node->op, 0, 0, node->inputs,
        std::max({version_of(node->reads), version_of(Region::AnyMap), version_of(Region::Length)})};
    node->replacement = find(key);
    if (node->replacement == nullptr) record(key, node);
  }

  void visit(Node* node) {
    Node* simpler = fold(graph_, node);
    if (simpler != node) {
      node->replacement = simpler;
      if (simpler == nullptr) Graph::remove(node);
      return;
    }
    if (node->op == Op::CheckMaps || node->op == Op::BranchMaps || node->op == Op::CheckType)
      note_reference(node);
    if (node->is(Ends) && !node->inputs.empty()) decide_branch(node);
    if (node->op == Op::LoadData) return visit_data_load(node);
    if (!node->is(Numbered)) {
      renew(node->writes);
      if (!node->inputs.empty()) note_store(node);
      return;
    }
    const bool is_conversion = node->op >= Op::ToInt32 && node->op <= Op::ToFloat64;
    const auto key = [&] {
      return Key{node->op, node->immediate, node->option, node->inputs, version_of(node->reads)};
    };
    node->replacement = is_conversion ? find_conversion(node) : find(key());
    if (node->replacement == nullptr) record(key(), node);
  }

  Graph& graph_;
  const Block* block_ = nullptr;
  Versions versions_{};
  uint32_t last_version_ = 0;
  Vector<Versions> at_end_;
  Vector<Regions> loop_writes_;
  Vector<const Entry*> buckets_;
  Arena entries_;
};

}  // namespace

void number_values(Graph& graph) { ValueNumbering(graph).run(); }

}  // namespace i6::internal::ir

// Value numbering and load elimination in one.
//
// Each region of memory has a version, which changes where it is written and where paths with different
// versions meet. A load is then a pure function of its inputs and a version, and a store says what that
// function gives.
#include "objects/js_object.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

struct Key {
  Op op;
  uint64_t data;
  std::span<Node* const> inputs;
  uint32_t version;

  bool operator==(const Key& other) const {
    return op == other.op && data == other.data && version == other.version &&
           std::ranges::equal(inputs, other.inputs);
  }
  size_t hash() const {
    uint64_t mixed = static_cast<uint64_t>(op) + (uint64_t{version} << 8) + std::rotl(data, 32);
    for (const Node* input : inputs) mixed = (mixed * 0x9e3779b97f4a7c15) + input->id;
    return (mixed * 0x9e3779b97f4a7c15) >> 32;
  }
};

class ValueNumbering {
 public:
  explicit ValueNumbering(Graph& graph)
      : graph_(graph),
        versions_(graph.regions.count()),
        at_end_(graph.blocks.size() * versions_.size()),
        loop_writes_(graph.blocks.size()),
        buckets_(std::bit_ceil(graph.node_count())) {}

  void run() {
    find_loop_writes();
    for (Block* block : graph_.blocks) {
      enter(block);
      graph_.rewrite(block, [&](Node* node) { visit(node); });
      std::ranges::copy(versions_, at_end_of(block).begin());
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
      Regions writes;
      for (const Node* node : block->nodes) writes |= node->writes;
      for (const Block* loop = block->loop; loop != nullptr; loop = loop->outer_loop)
        loop_writes_[loop->index] |= writes;
    }
  }

  std::span<uint32_t> at_end_of(const Block* block) {
    return std::span(at_end_).subspan(block->index * versions_.size(), versions_.size());
  }

  void renew(Regions regions) {
    if (regions.is_empty()) return;
    ++last_version_;
    regions.for_each_below(static_cast<uint32_t>(versions_.size()),
                           [&](uint32_t region) { versions_[region] = last_version_; });
  }

  void enter(const Block* block) {
    block_ = block;
    if (block->predecessors.empty()) return;
    std::ranges::copy(at_end_of(block->predecessors[0]), versions_.begin());
    if (block->is_loop_header()) {
      renew(loop_writes_[block->index]);
      return;
    }
    ++last_version_;
    for (const Block* other : std::span(block->predecessors).subspan(1)) {
      const std::span<uint32_t> there = at_end_of(other);
      for (size_t region = 0; region < versions_.size(); ++region) {
        if (there[region] != versions_[region]) versions_[region] = last_version_;
      }
    }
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
      for (const Accepts accepts : {Accepts::Smi, Accepts::Number, Accepts::NumberOrOddball}) {
        if (accepts > node->data<Accepts>()) break;
        Node* found = find({op, Node::bits_of(accepts), node->inputs, 0});
        if (found == nullptr) continue;
        if (found->form == node->form) return found;
        node->inputs[0] = found;
        return find({node->op, node->data_bits, node->inputs, 0});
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
    node->become(Op::BranchInt, Condition::Equal);
    node->inputs = graph_.arena.copy<Node*>(constants);
  }

  void note_reference(Node* test) {
    const Key key{Op::BranchSmi, 0, test->inputs.first(1), 0};  // No node has this key.
    test->has_reference_input = find(key) != nullptr;
    const bool rules_out_smi = test->op == Op::CheckMaps ||
                               (test->op == Op::CheckType && test->data<TypeTest>() != TypeTest::Number);
    if (rules_out_smi && !test->has_reference_input) record(key, test);
  }

  // Records what a load of the place would give.
  void note_store(Node* node) {
    const auto record_field = [&](Op load, FieldAccess access, Region region, Node* value) {
      record({load, Node::bits_of(access), node->inputs.first(1), version_of(region)}, value);
    };
    const auto record_stored_field = [&](Op load) {
      const auto access = node->data<FieldAccess>();
      if (access.mode.kind == StoreKind::Rebuilds) return;
      record_field(load, {.offset = access.offset, .representation = access.representation}, node->reads, node->inputs[1]);
    };
    const auto record_element = [&](Op load, uint64_t data) {
      if (node->data<StoreMode>().kind == StoreKind::Rebuilds) return;
      record({load, data, node->inputs.first(2), version_of(node->reads)}, node->inputs[2]);
    };
    switch (node->op) {
      case Op::StoreField: record_stored_field(Op::LoadField); break;
      case Op::StoreBoxedField: record_stored_field(Op::LoadBoxedField); break;
      case Op::StoreVariable: record_stored_field(Op::LoadVariable); break;
      case Op::StoreElement: record_element(Op::LoadElement, 0); break;
      case Op::StoreDoubleElement: record_element(Op::LoadDoubleElement, Node::bits_of(Holes::None)); break;
      case Op::ReserveFields:
        record_field(Op::LoadField, {offsetof(JSObject, properties)}, Region::Properties, node);
        break;
      case Op::ReserveElement:
        record_field(Op::LoadField, {offsetof(JSObject, elements)}, Region::Elements, node);
        break;
      default: break;
    }
  }

  // Versions only grow, so the latest of several changes whenever one of them does.
  void visit_data_load(Node* node) {
    if (node->reads == Region::None) return;  // It may be of any name.
    const Key key{
        node->op, 0, node->inputs,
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
    if (node->is(Terminator) && !node->inputs.empty()) decide_branch(node);
    if (node->op == Op::LoadData) return visit_data_load(node);
    if (!node->is(Numbered)) {
      renew(node->writes);
      if (!node->inputs.empty()) note_store(node);
      return;
    }
    const auto key = [&] { return Key{node->op, node->data_bits, node->inputs, version_of(node->reads)}; };
    node->replacement = unboxes(node->op) ? find_conversion(node) : find(key());
    if (node->replacement == nullptr) record(key(), node);
  }

  Graph& graph_;
  const Block* block_ = nullptr;
  Vector<uint32_t> versions_;  // By region.
  uint32_t last_version_ = 0;
  Vector<uint32_t> at_end_;  // The versions of each block in turn.
  Vector<Regions> loop_writes_;
  Vector<const Entry*> buckets_;
  Arena entries_;
};

}  // namespace

void number_values(Graph& graph) { ValueNumbering(graph).run(); }

}  // namespace i6::internal::ir

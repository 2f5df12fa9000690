#include "optimizer/ir/graph.h"

#include <bit>

#include "heap/value.h"

namespace i6::internal::ir {

Node* Graph::make_node(Op op, std::span<Node* const> inputs) {
  Node* node = arena.make<Node>();
  node->op = op;
  node->form = info_of(op).result;
  node->id = node_count_++;
  node->origin = origin;
  node->inputs = arena.copy<Node*>(inputs);
  if (node->form != Form::Tagged) node->types = node->form == Form::Word ? types::internal : types::number;
  if (node->form == Form::Uint32) node->range = {0, UINT32_MAX};
  return node;
}

Node* Graph::make_phi(Block* block, size_t input_count) {
  Node* phi = make(Op::Phi);
  phi->inputs = arena.make_array<Node*>(input_count);
  phi->block = block;
  block->phis.push_back(phi);
  return phi;
}

Node* Graph::int_constant(int32_t value) {
  Node*& node = int_constants_[value];
  if (node == nullptr) {
    node = make(Op::IntConstant, {}, Integer{value});
    node->number = value;
    node->range = {value, value};
    node->types = Value::fits_smi(value) ? types::smi : types::boxed_number;
  }
  return node;
}

Node* Graph::float_constant(double value) {
  Node*& node = float_constants_[std::bit_cast<uint64_t>(value)];
  if (node == nullptr) {
    node = make(Op::FloatConstant);
    node->number = value;
  }
  return node;
}

Node* Graph::smi_constant(int32_t value) {
  Node*& node = smi_constants_[value];
  if (node == nullptr) {
    node = make(Op::Constant, {}, HeapConstant{Value::smi(value).bits(), HeapConstant::not_listed});
    node->is_embedded = true;
    node->number = value;
    node->types = types::smi;
  }
  return node;
}

void Graph::place(Block* block) {
  if (block->index != Block::unplaced) return;
  block->index = static_cast<uint32_t>(blocks.size());
  blocks.push_back(block);
}

Node* Graph::insert(Node* node) {
  node->block = current_;
  current_->nodes.push_back(node);
  return node;
}

Node* Graph::insert_at_end(Block* block, Node* node) {
  node->block = block;
  block->nodes.insert(block->nodes.end() - 1, node);
  return node;
}

void Graph::resolve_all() {
  const auto resolve = [](std::span<Node*> values) {
    for (Node*& value : values) {
      if (value != nullptr) value = value->resolved();
    }
  };
  for (Block* block : blocks) {
    for (Vector<Node*>* list : {&block->phis, &block->nodes}) {
      std::erase_if(*list,
                    [](const Node* node) { return node->replacement != nullptr || node->block == nullptr; });
      for (const Node* node : *list) {
        resolve(node->inputs);
        for (const VirtualObject* object = node->virtuals; object != nullptr; object = object->next)
          resolve(object->words);
      }
    }
  }
  for (const FrameState* state : states) resolve(state->values);
}

// Blocks that leave the loop move behind it, out of the way of those that run again and again.
void Graph::gather_loop(const Block* header) {
  const uint32_t last = header->predecessors[1]->index;
  Vector<Block*> exits;
  uint32_t next = header->index;
  const auto put = [&](Block* block) {
    block->index = next;
    blocks[next++] = block;
  };
  for (uint32_t index = next; index <= last; ++index) {
    if (blocks[index]->is_in(header)) {
      put(blocks[index]);
    } else {
      exits.push_back(blocks[index]);
    }
  }
  for (Block* exit : exits) put(exit);
}

void Graph::analyse_control() {
  // One pass is enough, since a back edge never changes a dominator.
  for (Block* block : blocks) {
    Block* common = nullptr;
    for (Block* other : block->predecessors) {
      if (other->index >= block->index) continue;
      if (common == nullptr) common = other;
      while (common != other) {
        Block*& later = common->index > other->index ? common : other;
        later = later->dominator;
      }
    }
    block->dominator = common;
  }
  Vector<uint32_t> sizes(blocks.size(), 1);
  for (size_t index = blocks.size() - 1; index != 0; --index)
    sizes[blocks[index]->dominator->index] += sizes[index];
  Vector<uint32_t> next_child(blocks.size());
  for (Block* block : blocks) {
    if (block->dominator != nullptr) {
      block->dominated_begin = next_child[block->dominator->index];
      next_child[block->dominator->index] += sizes[block->index];
    }
    block->dominated_end = block->dominated_begin + sizes[block->index];
    next_child[block->index] = block->dominated_begin + 1;
  }

  // Inner loops first. A loop is what reaches its back edge without passing its header.
  for (size_t index = blocks.size(); index-- != 0;) {
    Block* header = blocks[index];
    if (!header->is_loop_header()) continue;
    header->loop = header;
    Vector<Block*> pending{header->predecessors[1]};
    while (!pending.empty()) {
      Block* block = pending.back();
      pending.pop_back();
      if (block->loop == nullptr) {
        block->loop = header;
        pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
        continue;
      }
      Block* outermost = block->loop;
      while (outermost->outer_loop != nullptr) outermost = outermost->outer_loop;
      if (outermost == header) continue;
      outermost->outer_loop = header;
      pending.push_back(outermost->predecessors[0]);
    }
    gather_loop(header);
  }
}

}  // namespace i6::internal::ir

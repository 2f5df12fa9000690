// Representation selection. The builder has given every node but the phis its form, and conversions take any
// form, so what is left is to choose for the phis and then to tag wherever a tagged value is wanted.
#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir {
namespace {

// Form::None stands for "any integer form", which is where the search starts.
Form join(Form first, Form second) {
  if (first == second || second == Form::None) return first;
  if (first == Form::None) return second;
  return first == Form::Tagged || second == Form::Tagged ? Form::Tagged : Form::Float64;
}

class FormSelection {
 public:
  explicit FormSelection(Graph& graph) : graph_(graph), choices_(graph.node_count()) {
    for (const Block* block : graph.blocks) phis_.insert(phis_.end(), block->phis.begin(), block->phis.end());
  }

  void run() {
    infer_types();
    choose_guesses();
    while (!choose_forms()) {
    }
    for (Node* phi : phis_) {
      const Choice& choice = choices_[phi->id];
      if (choice.form == Form::Tagged || (choice.has_tagged_input && !choice.has_unboxed_input)) continue;
      phi->form = choice.form == Form::None ? Form::Int32 : choice.form;
      phi->types = types::number;
      if (phi->form == Form::Uint32) phi->range = {0, UINT32_MAX};
    }
    for (Node* phi : phis_) convert_inputs(phi);
    graph_.rewrite([&](Node* node) { tag_inputs(node); });
  }

 private:
  struct Choice {
    Form form = Form::None;
    bool has_unboxed_input = false;
    bool has_tagged_input = false;
    // A loop that treats the phi as a number checks on its way in that it starts as one, of at least this
    // form.
    bool is_guessed = false;
    Form guess = Form::None;

    bool operator==(const Choice&) const = default;
  };

  void infer_types() {
    for (Node* phi : phis_) phi->types = 0;
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (Node* phi : phis_) {
        const Types before = phi->types;
        for (const Node* input : phi->inputs) phi->types |= input->types;
        has_changed = has_changed || phi->types != before;
      }
    }
  }

  void choose_guesses() {
    for (const Block* block : graph_.blocks) {
      for (const Node* node : block->nodes) {
        if (!unboxes(node->op) || node->data<Accepts>() == Accepts::NumberOrOddball) continue;
        const Node* phi = node->inputs[0];
        if (phi->op != Op::Phi || !phi->block->is_loop_header() || !block->is_in(phi->block) ||
            !phi->block->may_guess_entries || !may_start_as_number(phi->inputs[0]))
          continue;
        choices_[phi->id].is_guessed = true;
        if (node->op == Op::ToFloat64) choices_[phi->id].guess = Form::Float64;
      }
    }
  }

  static bool may_start_as_number(const Node* entry) {
    const auto is_other_constant = [](const Node* node) {
      return node->is_constant() && !node->is_only(types::number);
    };
    return entry->may_be(types::number) &&
           (entry->op != Op::Phi || std::ranges::none_of(entry->inputs, is_other_constant));
  }

  Choice contribution_of(const Node* input) const {
    if (input->op == Op::Phi) return choices_[input->id];
    if (input->is_number_constant()) {
      if (!is_int32(input->number)) return {Form::Float64};
      return {input->number < 0 ? Form::Int32 : Form::None};
    }
    if (input->form != Form::Tagged) return {.form = input->form, .has_unboxed_input = true};
    if (!input->is_only(types::number)) return {Form::Tagged};
    return {.form = input->is_only(types::smi) ? Form::Int32 : Form::Float64,
            .has_unboxed_input = input->op == Op::ToSmi,
            .has_tagged_input = true};
  }

  // Returns false if it had to give up a guess, and must start again.
  bool choose_forms() {
    for (const Node* phi : phis_)
      choices_[phi->id] = {.is_guessed = choices_[phi->id].is_guessed, .guess = choices_[phi->id].guess};
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const Node* phi : phis_) {
        Choice choice = choices_[phi->id];
        for (size_t index = 0; index < phi->inputs.size(); ++index) {
          Choice part = contribution_of(phi->inputs[index]);
          if (index == 0 && choice.is_guessed && part.form == Form::Tagged)
            part = {.form = join(Form::Int32, choice.guess), .has_tagged_input = true};
          choice.form = join(choice.form, part.form);
          choice.has_unboxed_input = choice.has_unboxed_input || part.has_unboxed_input;
          choice.has_tagged_input = choice.has_tagged_input || part.has_tagged_input;
        }
        has_changed = has_changed || choice != choices_[phi->id];
        choices_[phi->id] = choice;
      }
    }
    bool is_settled = true;
    for (const Node* phi : phis_) {
      Choice& choice = choices_[phi->id];
      if (!choice.is_guessed || choice.has_unboxed_input || choice.form == Form::Tagged) continue;
      choice.is_guessed = false;
      is_settled = false;
    }
    return is_settled;
  }

  void convert_inputs(Node* phi) {
    for (size_t index = 0; index < phi->inputs.size(); ++index) {
      Node*& input = phi->inputs[index];
      if (input->form == phi->form || (input->is_integer() && phi->is_integer())) continue;
      Block* from = phi->block->predecessors[index];
      const Op unboxing = phi->form == Form::Float64 ? Op::ToFloat64 : Op::ToInt32;
      Node* conversion = phi->form == Form::Tagged ? graph_.make(Op::ToTagged, {input})
                                                   : graph_.make(unboxing, {input}, Accepts::Number);
      input = fold(graph_, conversion);
      if (input != conversion) continue;
      if (conversion->is(CanDeoptimize)) {
        const Node* way_in = from->nodes.back();
        conversion->state = way_in->state;
        conversion->virtuals = way_in->virtuals;
        conversion->guess = way_in->guess;
      }
      graph_.insert_at_end(from, conversion);
    }
  }

  void tag_inputs(Node* node) {
    for (size_t index = 0; index < node->inputs.size(); ++index) {
      Node*& input = node->inputs[index];
      const Input wanted = node->input_kind(index);
      if (wanted != Input::Tagged && wanted != Input::CArgument) continue;
      if (input->form == Form::Tagged || input->form == Form::Word) continue;
      Node* conversion = graph_.make(Op::ToTagged, {input});
      input = fold(graph_, conversion);
      if (input == conversion) graph_.insert(conversion);
    }
  }

  Graph& graph_;
  Vector<Node*> phis_;
  Vector<Choice> choices_;
};

}  // namespace

void select_forms(Graph& graph) {
  FormSelection(graph).run();
  graph.has_final_forms = true;
}

}  // namespace i6::internal::ir

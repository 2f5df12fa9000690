// The generator's statements: control flow, calls and exits. Its values come from random_values.h.
#include "generator.h"

#include <algorithm>
#include <deque>

#include "random_values.h"
#include "sandbox.h"

namespace i6::internal::mir {
namespace {

constexpr size_t max_open_targets = 6;
constexpr uint32_t max_turns = 4;

// Takes a register for a value of this type out of the set, which has some of each bank.
Register take_register(Random& random, RegisterSet& free, Type type) {
  std::vector<Register> choices;
  for (const Register reg : free&(is_integer(type) ? x64::general_registers : x64::float_registers))
    choices.push_back(reg);
  // Mostly the first few, so that values must often trade places.
  const size_t limit = random.percent(50) ? std::min<size_t>(choices.size(), 2) : choices.size();
  const Register reg = choices[random.below(limit)];
  free.remove(reg);
  return reg;
}

std::vector<CallResult> random_parameters(Random& random) {
  std::vector<CallResult> parameters(random.below(9));
  RegisterSet free = x64::all_registers;
  for (CallResult& parameter : parameters) {
    parameter.type = random.one_of(
        {Type::I32, Type::I64, Type::F32, Type::F64, Type::V128, Type::Tagged, Type::TaggedAddress});
    parameter.reg = take_register(random, free, parameter.type);
  }
  return parameters;
}

class Generator {
 public:
  Generator(Function& function, uint64_t seed, Constants constants)
      : function_(function),
        random_(seed),
        parameters_(random_parameters(random_)),
        builder_(function, parameters_),
        values_(function, builder_, random_, constants) {}

  void run() {
    function_.header_size = random_.one_of({0, 8, 32, 40});
    function_.outgoing_size = random_.one_of({0, 8, 32, 40});
    function_.exit_handler = Sandbox::exit_handler;
    function_.failure = random_.one_of({0, 6, -2});
    for (uint32_t number = 0; number < parameters_.size(); ++number)
      values_.declare(builder_.parameter(builder_.entry(), number), parameters_[number].type);
    choose_leanings();
    for (uint32_t count = random_.one_of({0, 4, 30}); count != 0; --count) define_variable();
    while (budget_ > 0) statement();
    observe_some(random_.one_of({20, 100}));
    builder_.return_value(values_.operand(values_.type()));
  }

 private:
  using Statement = void (Generator::*)();

  // A block that the statements inside some construct may jump to.
  struct Target {
    BlockId block;
    std::vector<Type> types;
    // What is defined on every way into it, once there is one.
    std::optional<Scope> scope;
    // For the header of a loop, whose first parameter counts the turns that are left.
    bool is_header = false;
  };

  struct KnownSafepoint {
    SafepointId safepoint;
    ListId list;
    Scope scope;  // In which it was made.
  };

  void choose_leanings() {
    budget_ = random_.one_of({3, 10, 25, 60, 120});
    max_parameters_ = random_.one_of({1, 3, 8, 24});
    clobbers_ = {random_clobbers(), random_clobbers()};
    statements_.assign(random_.one_of({3, 12}), &Generator::define_variable);
    for (const Statement kind :
         {&Generator::store, &Generator::delayed_use, &Generator::call, &Generator::rare_call,
          &Generator::check, &Generator::checked_arithmetic, &Generator::keep_alive, &Generator::if_else,
          &Generator::switch_on, &Generator::loop, &Generator::jump_out})
      statements_.insert(statements_.end(), random_.one_of({0, 1, 1, 3}), kind);
  }

  void statement() {
    --budget_;
    (this->*random_.among(statements_))();
  }

  void some_statements() {
    for (uint32_t count = random_.one_of({0, 1, 2, 4, 9}); count != 0 && budget_ > 0; --count) statement();
    if (random_.percent(30)) observe_some(15);
  }

  void observe_some(uint32_t percent) {
    for (const Variable& variable : values_.window()) {
      if (random_.percent(percent)) values_.observe(variable.value, variable.type);
    }
  }

  // Straight-line statements.

  void define_variable() {
    const Type type = values_.type();
    values_.declare(random_.percent(20) ? values_.load(type) : values_.expression(type), type);
  }

  void store() { values_.store(); }
  void keep_alive() {
    builder_.keep_alive(values_.operand(random_.one_of({Type::Tagged, Type::TaggedAddress})));
  }

  // A load whose one user would take it in, were it not for what may lie between them.
  void delayed_use() {
    const Type type = values_.integer_type();
    const ValueId loaded = values_.load(type);
    (this->*random_.one_of({&Generator::store, &Generator::call, &Generator::check}))();
    const Opcode opcode = random_.one_of({Opcode::Add, Opcode::Xor});
    values_.declare(builder_.binary(opcode, values_.operand(type), loaded, type), type);
  }

  // Safepoints, calls and exits.

  bool is_visible(const KnownSafepoint& known) {
    const Scope& scope = values_.scope();
    return known.scope.size() <= scope.size() &&
           std::equal(known.scope.begin(), known.scope.end(), scope.begin());
  }

  // `input` is one that the safepoint's own instruction reads.
  SafepointId random_safepoint(ValueId input = no_value) {
    if (random_.percent(15)) return no_safepoint;
    while (!safepoints_.empty() && !is_visible(safepoints_.back())) safepoints_.pop_back();
    if (!safepoints_.empty() && random_.percent(20)) return safepoints_.back().safepoint;
    const ListId parent =
        !safepoints_.empty() && random_.percent(50) ? random_.among(safepoints_).list : no_list;
    const ListId list = new_list(random_.one_of({0, 10, 40}), parent);
    safepoints_.push_back({builder_.new_safepoint(list), list, values_.scope()});
    if (input == no_value || random_.percent(50)) return safepoints_.back().safepoint;
    return builder_.new_safepoint(can_be_listed(input) ? builder_.new_list(std::array{input}, list) : list);
  }

  bool can_be_listed(ValueId value) const {
    const Opcode opcode = function_[value].opcode;
    return effect_of(opcode) != Effect::Unplaced || opcode == Opcode::Parameter || opcode == Opcode::Result;
  }

  ListId new_list(uint32_t percent, ListId parent) {
    std::vector<ValueId> listed;
    for (const Variable& variable : values_.window()) {
      if (random_.percent(percent) && can_be_listed(variable.value)) listed.push_back(variable.value);
    }
    return builder_.new_list(listed, parent);
  }

  RegisterSet random_clobbers() {
    const RegisterSet any = RegisterSet::from_bits(random_.next()) & x64::all_registers;
    return random_.one_of({x64::all_registers, x64::c_clobbers, x64::last_choices, RegisterSet(), any});
  }

  void call() {
    Call call{.code_target = Sandbox::routine(random_.below(Sandbox::routine_count)),
              .clobbers = random_.among(clobbers_),
              .needs_values_in_frame = random_.percent(25)};
    RegisterSet free = x64::all_registers;
    if (random_.percent(25)) {
      const ValueId distance = values_.constant(Type::I64, call.code_target);
      call.target.value = builder_.binary(Opcode::Add, builder_.base_pointer(), distance);
      call.target.reg = take_register(random_, free, Type::I64);
    }
    std::vector<RegisterArgument> arguments(random_.one_of({0, 1, 2, 4, 12}));
    for (RegisterArgument& argument : arguments) {
      const Type type = values_.type();
      argument = {values_.operand(type), take_register(random_, free, type)};
    }
    free = x64::all_registers;
    std::vector<CallResult> results(random_.one_of({0, 1, 1, 3}));
    for (CallResult& result : results) {
      result.type = values_.type();
      result.reg = take_register(random_, free, result.type);
    }
    call.safepoint = random_safepoint();
    const ValueId first = builder_.call(call, arguments, results);
    for (uint32_t number = 0; number < results.size(); ++number)
      values_.declare(ValueId{index_of(first) + number}, results[number].type);
  }

  // Most exits are seldom taken, or little of a function would run.
  Test exit_test() { return random_.percent(12) ? values_.test() : values_.unlikely_test(); }

  void check() {
    const SafepointId safepoint = random_safepoint();
    builder_.jump_if(exit_test(), safepoint);
  }

  void checked_arithmetic() {
    const auto operand = [&] {
      const ValueId value = values_.integer_operand(Type::I32);
      return random_.percent(40) ? value : builder_.extend(Type::I32, Access::Signed16, value);
    };
    const Opcode opcode =
        random_.one_of({Opcode::CheckedAdd, Opcode::CheckedSubtract, Opcode::CheckedMultiply});
    const Type type = random_.one_of({Type::I32, Type::Tagged});
    const ValueId left = operand();
    const ValueId right = random_.percent(5) ? left : operand();
    values_.declare(builder_.checked(opcode, left, right, random_safepoint(left), type), type);
  }

  // Control flow.

  float random_odds() { return random_.one_of({0.0F, odds::rare, odds::unlikely, odds::even, odds::usual}); }

  Target new_target(std::vector<Type> types = {}) {
    for (uint32_t count = random_.below(max_parameters_ + 1); count != 0; --count)
      types.push_back(values_.type());
    return {builder_.new_block(types), types};
  }

  // Some of a loop's parameters are passed back as they are, or to one another.
  std::vector<ValueId> random_arguments(const Target& target) {
    std::vector<ValueId> arguments;
    const uint32_t own_percent = target.is_header ? random_.one_of({0, 50, 100}) : 0;
    const uint32_t rotation = random_.below(3);
    for (size_t number = 0; number < target.types.size(); ++number) {
      const Type type = target.types[number];
      size_t own = number;
      for (uint32_t steps = rotation; steps != 0;) {
        own = (own + 1) % target.types.size();
        if (target.types[own] == type) --steps;
      }
      const bool is_own = random_.percent(own_percent);
      arguments.push_back(is_own ? builder_.parameter(target.block, own) : values_.operand(type));
    }
    return arguments;
  }

  // Every way back to a header counts a turn.
  Destination edge_to(Target& target) {
    std::vector<ValueId> arguments = random_arguments(target);
    if (target.is_header) {
      const ValueId one = values_.constant(Type::I32, 1);
      arguments[0] = builder_.binary(Opcode::Subtract, builder_.parameter(target.block), one);
    }
    if (!target.scope) target.scope = values_.scope();
    target.scope->erase(std::ranges::mismatch(*target.scope, values_.scope()).in1, target.scope->end());
    return builder_.to(target.block, arguments);
  }

  void start(const Target& target, std::optional<float> frequency = std::nullopt) {
    builder_.start(target.block, frequency);
    // If no way leads here, the builder drops what follows, whatever it uses.
    if (target.scope) values_.scope() = *target.scope;
    for (uint32_t number = 0; number < target.types.size(); ++number)
      values_.declare(builder_.parameter(target.block, number), target.types[number]);
  }

  Test has_turns_left(const Target& header) {
    return {Condition::Greater, builder_.parameter(header.block), values_.constant(Type::I32, 0)};
  }

  // Like `break` and `continue`, to any construct around.
  void jump_out() {
    if (open_targets_.empty()) return;
    Target& target = open_targets_[random_.below(open_targets_.size())];
    const Destination destination = edge_to(target);
    const float probability = random_odds();
    builder_.jump_if(target.is_header ? has_turns_left(target) : values_.test(), destination, probability);
  }

  Target& random_forward_target() {
    for (;;) {
      Target& target = open_targets_[random_.below(open_targets_.size())];
      if (!target.is_header) return target;
    }
  }

  // Fills the block, and mostly ends it with a jump to the innermost target.
  void arm(const Target& target) {
    start(target);
    some_statements();
    switch (random_.below(60)) {
      case 0: return builder_.return_value(values_.operand(values_.type()));
      case 1: return builder_.jump(random_safepoint());
      case 2: return builder_.trap();
      case 3:
      case 4: return builder_.jump(edge_to(random_forward_target()));
      case 5: {
        const Destination onward = edge_to(open_targets_.back());
        const SafepointId exit = random_safepoint();
        if (random_.percent(50)) return builder_.branch(exit_test(), exit, onward);
        return builder_.branch(!exit_test(), onward, exit);
      }
      default: builder_.jump(edge_to(open_targets_.back()));
    }
  }

  // Some edges go straight to an open target, and the others to an arm of their own, which is noted.
  std::vector<Destination> fan_out(size_t count, std::vector<Target>& arms) {
    std::vector<Destination> destinations;
    while (destinations.size() < count) {
      if (random_.percent(25)) {
        destinations.push_back(edge_to(random_.percent(80) ? open_targets_.back() : random_forward_target()));
        continue;
      }
      if (arms.empty() || random_.percent(85))
        arms.push_back(random_.percent(15) ? new_target() : Target{builder_.new_block()});
      destinations.push_back(edge_to(arms.back()));
    }
    return destinations;
  }

  void close_target() {
    start(open_targets_.back());
    open_targets_.pop_back();
  }

  void if_else() {
    if (open_targets_.size() >= max_open_targets) return;
    open_targets_.push_back(new_target());
    std::vector<Target> arms;
    const std::vector<Destination> destinations = fan_out(2, arms);
    const float probability = random_odds();
    builder_.branch(values_.test(), destinations[0], destinations[1], probability);
    for (const Target& target : arms) arm(target);
    close_target();
  }

  void switch_on() {
    if (open_targets_.size() >= max_open_targets) return;
    open_targets_.push_back(new_target());
    std::vector<Target> arms;
    const std::vector<Destination> destinations = fan_out(1 + random_.below(9), arms);
    std::vector<float> probabilities(destinations.size());
    for (float& probability : probabilities)
      probability = random_odds() / static_cast<float>(destinations.size());
    ValueId number = values_.operand(Type::I32);
    if (random_.percent(80)) number = builder_.binary(Opcode::And, number, values_.constant(Type::I32, 7));
    builder_.select_edge(number, destinations, probabilities);
    for (const Target& target : arms) arm(target);
    close_target();
  }

  // A slow path, which hands what it has computed to the usual one.
  void rare_call() {
    Target join = new_target();
    const Destination usual = edge_to(join);
    const BlockId slow_path = builder_.new_block();
    builder_.branch(values_.test(), slow_path, usual, odds::rare);
    builder_.start(slow_path);
    call();
    builder_.jump(edge_to(join));
    start(join);
  }

  void loop() {
    if (open_targets_.size() >= max_open_targets) return;
    Target& after = open_targets_.emplace_back(new_target());
    Target& header = open_targets_.emplace_back(new_target({Type::I32}));
    for (uint32_t count = random_.one_of({1, 1, 1, 2}); count != 0; --count) {
      std::vector<ValueId> arguments = random_arguments(header);
      arguments[0] = values_.constant(Type::I32, random_.below(max_turns + 1));
      const Destination entry = builder_.to(header.block, arguments);
      if (count == 1) {
        builder_.jump(entry);
      } else {
        builder_.jump_if(values_.test(), entry, odds::even);
      }
    }
    header.is_header = true;
    start(header,
          random_.one_of({0.01F, 2.0F, 10.0F, 10.0F, 1000.0F}) * static_cast<float>(open_targets_.size()));

    const bool tests_at_top = random_.percent(60);
    if (tests_at_top) {
      if (random_.percent(30)) some_statements();
      const Destination out = edge_to(after);
      builder_.jump_if(!has_turns_left(header), out, odds::unlikely);
    }
    some_statements();
    some_statements();
    if (random_.percent(10)) {
      // Only a `continue` goes round, so this loop may end before one inside it does.
      builder_.jump(edge_to(after));
    } else if (tests_at_top) {
      builder_.jump(edge_to(header));
    } else {
      const Destination again = edge_to(header);
      const Destination out = edge_to(after);
      builder_.branch(has_turns_left(header), again, out, odds::likely);
    }
    open_targets_.pop_back();
    close_target();
  }

  Function& function_;
  Random random_;
  const std::vector<CallResult> parameters_;
  Builder builder_;
  RandomValues values_;

  std::vector<Statement> statements_;  // The likelier kinds are there several times.
  std::vector<RegisterSet> clobbers_;
  uint32_t max_parameters_ = 0;
  int budget_ = 0;  // Of statements.
  std::deque<Target> open_targets_;
  std::vector<KnownSafepoint> safepoints_;
};

}  // namespace

Function generate_function(uint64_t seed, Constants constants) {
  Function function;
  Generator(function, seed, constants).run();
  return function;
}

}  // namespace i6::internal::mir

#include "large_functions.h"

#include <algorithm>

#include "machine/ir/builder.h"
#include "random.h"
#include "sandbox.h"

namespace i6::internal::mir {
namespace {

constexpr uint32_t instructions_per_long_life = 50;

class Writer {
 public:
  Writer(Function& function, uint32_t size)
      : function_(function), builder_(function, {}), size_(size), sum_(load(Type::I32)) {
    function.exit_handler = Sandbox::exit_handler;
  }

  void write(Growth growth) {
    switch (growth) {
      case Growth::StraightLine:
        define_long_lived(Type::I32);
        fill_with(&Writer::check);
        break;
      case Growth::SlowPaths:
        define_long_lived(Type::I32);
        fill_with(&Writer::slow_path);
        break;
      case Growth::SlowPathsInLoop:
        define_long_lived(Type::I32);
        long_loop();
        break;
      case Growth::TaggedAcrossCalls:
        define_long_lived(Type::Tagged);
        fill_with(&Writer::slow_path);
        break;
      case Growth::ManyLoops: fill_with(&Writer::short_loop); break;
      case Growth::NestedLoops: nested_loops(); break;
      case Growth::LongLoop: long_loop(); break;
      case Growth::ManyParameters: many_parameters(); break;
      case Growth::WideSwitch: wide_switch(); break;
    }
    for (const ValueId value : long_lived_) add(value);
    builder_.return_value(sum_);
  }

 private:
  struct Loop {
    BlockId header;
    ValueId turns_left;
  };

  bool has_room() const { return function_.instructions.size() < size_; }
  void fill_with(void (Writer::*piece)()) {
    while (has_room()) (this->*piece)();
  }

  ValueId load(Type type) {
    return builder_.load(type, {builder_.base_pointer(), static_cast<int32_t>(random_.below(64) * 4)});
  }
  void add(ValueId term) { sum_ = builder_.binary(Opcode::Add, sum_, term); }

  void define_long_lived(Type type) {
    while (long_lived_.size() < size_ / instructions_per_long_life) long_lived_.push_back(load(type));
    long_lived_list_ = builder_.new_list(long_lived_);
  }

  void compute() {
    add(load(Type::I32));
    const ValueId other = long_lived_.empty() ? load(Type::I32) : random_.among(long_lived_);
    add(builder_.binary(Opcode::Xor, builder_.binary(Opcode::ShiftRight, sum_, 3), other));
  }

  SafepointId new_safepoint() {
    return builder_.new_safepoint(builder_.new_list(std::array{sum_}, long_lived_list_));
  }

  void check() {
    compute();
    builder_.jump_if({Condition::Equal, sum_, builder_.i32(123456)}, new_safepoint());
  }

  void slow_path() {
    check();
    const BlockId slow = builder_.new_block();
    const BlockId join = builder_.new_block({Type::I32});
    const Test is_slow{Condition::ShareNoBits, sum_, builder_.i32(15)};
    builder_.branch(is_slow, slow, builder_.to(join, {sum_}), odds::rare);
    builder_.start(slow);
    const Call call{
        .code_target = Sandbox::routine(0), .clobbers = x64::c_clobbers, .safepoint = new_safepoint()};
    const ValueId result = builder_.call(call, {}, std::array{CallResult{Type::I32, x64::rax}});
    builder_.jump(builder_.to(join, {result}));
    builder_.start(join);
    sum_ = builder_.parameter(join);
  }

  Loop open_loop(int32_t turns) {
    const BlockId header = builder_.new_block({Type::I32, Type::I32});
    builder_.jump(builder_.to(header, {sum_, builder_.i32(turns)}));
    builder_.start(header, 10);
    sum_ = builder_.parameter(header, 0);
    return {header, builder_.parameter(header, 1)};
  }

  void close_loop(Loop loop) {
    const ValueId rest = builder_.binary(Opcode::Subtract, loop.turns_left, 1);
    const Destination again = builder_.to(loop.header, {sum_, rest});
    builder_.jump_if({Condition::Greater, rest, builder_.i32(0)}, again, odds::likely);
  }

  void short_loop() {
    const Loop loop = open_loop(2);
    check();
    close_loop(loop);
  }

  void long_loop() {
    const Loop loop = open_loop(2);
    fill_with(&Writer::slow_path);
    close_loop(loop);
  }

  void nested_loops() {
    constexpr uint32_t instructions_per_loop = 25;
    std::vector<Loop> loops;
    while (loops.size() < size_ / instructions_per_loop) {
      loops.push_back(open_loop(1));
      check();
    }
    for (; !loops.empty(); loops.pop_back()) close_loop(loops.back());
  }

  // The back edge shuffles them all.
  void many_parameters() {
    const std::vector<Type> types(size_ / 3, Type::I32);
    std::vector<ValueId> values(types.size());
    for (ValueId& value : values) value = load(Type::I32);
    values[0] = builder_.i32(2);
    const BlockId header = builder_.new_block(types);
    builder_.jump(builder_.to(header, values));
    builder_.start(header, 10);
    for (uint32_t number = 0; number < values.size(); ++number) {
      values[number] = builder_.parameter(header, number);
      add(values[number]);
      if (number > 1) std::swap(values[number], values[1 + random_.below(number)]);
    }
    values[0] = builder_.binary(Opcode::Subtract, values[0], 1);
    builder_.jump_if({Condition::Greater, values[0], builder_.i32(0)}, builder_.to(header, values),
                     odds::likely);
  }

  // As in an interpreter.
  void wide_switch() {
    constexpr uint32_t instructions_per_case = 8;
    const Loop loop = open_loop(20);
    std::vector<BlockId> cases(size_ / instructions_per_case);
    for (BlockId& block : cases) block = builder_.new_block();
    const std::vector<Destination> destinations(cases.begin(), cases.end());
    const std::vector<float> probabilities(cases.size(), 1 / static_cast<float>(cases.size()));
    const BlockId join = builder_.new_block({Type::I32});
    builder_.select_edge(builder_.binary(Opcode::And, sum_, 255), destinations, probabilities);
    for (const BlockId block : cases) {
      builder_.start(block);
      sum_ = builder_.parameter(loop.header);
      compute();
      builder_.jump(builder_.to(join, {sum_}));
    }
    builder_.start(join);
    sum_ = builder_.parameter(join);
    close_loop(loop);
  }

  Function& function_;
  Builder builder_;
  Random random_{1};
  const uint32_t size_;
  ValueId sum_;
  std::vector<ValueId> long_lived_;
  ListId long_lived_list_ = no_list;
};

}  // namespace

Function large_function(Growth growth, uint32_t size) {
  Function function;
  Writer(function, size).write(growth);
  return function;
}

}  // namespace i6::internal::mir

// What is moved out of a loop must not change what the loop does.
load('tests/js/optimizer/_tiers.js');

function scaledSum(options, count) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < count; j++) total += options.scale.factor;
  }
  return total;
}
for (let i = 0; i < 50; i++) scaledSum({ scale: { factor: 2 } }, 10);
assertEquals(200, optimize(scaledSum, { scale: { factor: 2 } }, 10));

// A loop that does not run reads nothing. That costs one deoptimization at most.
assertEquals(0, scaledSum(null, 0));
optimize(scaledSum, { scale: { factor: 2 } }, 10);
assertEquals(0, scaledSum(null, 0));
assertOptimized(scaledSum);

// A load stays in a loop that may store to its field, through any object.
function drain(source, alias) {
  let total = 0;
  for (let i = 0; i < 40; i++) {
    total += source.left;
    alias.left--;
  }
  return total;
}
for (let i = 0; i < 50; i++) drain({ left: 1 }, { left: 1 });
assertEquals(40, optimize(drain, { left: 1 }, { left: 1 }));
const shared = { left: 40 };
assertEquals(820, drain(shared, shared));

// Neither does an array's length leave a loop that makes the array grow.
function expand(first) {
  const list = [first];
  for (let i = 0; i < list.length; i++) {
    if (list[i] > 1) list.push(list[i] - 1);
  }
  return list.length;
}
for (let i = 0; i < 50; i++) expand(9);
assertEquals(100, optimize(expand, 100));

// The context of a loop's body exists only where the generator is resumed inside it. On the way from the
// generator's start, its register holds a number.
function* single(value) {
  yield value;
}
function* delegate(inner) {
  return yield* inner;
}
const resumedWith = [];
function* echo(first, second) {
  const outer = [1].length;
  for (const item of delegate(delegate(single(first * second)))) {
    const sent = yield outer;
    resumedWith.push((() => [outer, item, sent])());
  }
}
function driveEcho() {
  const generator = echo();
  while (!generator.next(100).done);
}
%NeverOptimizeFunction(driveEcho);
driveEcho();
%OptimizeFunctionOnNextCall(echo);
driveEcho();
assertEquals([1, NaN, 100], resumedWith.at(-1));

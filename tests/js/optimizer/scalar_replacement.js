// Objects that do not escape are never allocated, and are built if the code deoptimizes.
load('tests/js/optimizer/_tiers.js');

function rebuild(x, trigger) {
  const inner = { x, half: x / 2 + 0.25 };
  const outer = { first: inner, second: inner, list: [x, inner] };
  const read = () => inner.x;
  inner.x++;
  const sum = trigger + 1;
  outer.first.x += 10;
  return [sum, outer.second.x, outer.list[1].half, outer.list[0], read()];
}
assertEquals([2, 12, 0.75, 1, 12], optimize(rebuild, 1, 1));
assertEquals(['a1', 14, 1.75, 3, 14], rebuild(3, 'a'));
assertDeoptimized(rebuild);

// Fields that change in a loop, and a deoptimization in its middle.
function accumulate(items) {
  const total = { sum: 0, count: 0 };
  for (let i = 0; i < items.length; i++) {
    total.count++;
    total.sum += items[i].value;
  }
  return total.sum * 100 + total.count;
}
const items = [{ value: 1 }, { value: 2 }, { value: 3 }];
assertEquals(603, optimize(accumulate, items));
assertEquals(703, accumulate([items[0], items[1], { other: 0, value: 4 }]));
assertDeoptimized(accumulate);

// An object that is half built when its inlined constructor deoptimizes.
function Pair(first, second) {
  this.first = first;
  this.second = second * 2;
}
const difference = (a, b) => {
  const pair = new Pair(a, b);
  return pair.second - pair.first;
};
assertEquals(3, optimize(difference, 1, 2));
assertEquals(5, difference(1, '3'));
assertDeoptimized(difference);

// A handler sees the object as it was at the throw.
function raise() {
  throw 1;
}
%NeverOptimizeFunction(raise);
function caught(shouldThrow) {
  const state = { step: 1 };
  try {
    state.step = 2;
    if (shouldThrow) raise();
    state.step = 3;
  } catch {
    state.step *= 10;
  }
  return state.step;
}
caught(false);
assertEquals(20, optimize(caught, true));
assertEquals(3, caught(false));

// A function that is passed doubles gets an entry that takes them in registers, and may return one unboxed.
load('tests/js/optimizer/_tiers.js');

let atBottom = null;
function area(from, to, depth) {
  if (depth === 0) {
    if (atBottom !== null) return atBottom(from);
    return (to - from) * from;
  }
  const middle = (from + to) * 0.5;
  return area(from + 0, middle, depth - 1) + area(middle, to + 0, depth - 1);
}
const expected = area(0.5, 4.5, 5);
atBottom = (from) => from / 8;
assertEquals(expected, area(0.5, 4.5, 5));
atBottom = null;
assertEquals(expected, optimize(area, 0.5, 4.5, 5));
assertNoAllocation(() => area(0.5, 4.5, 21));

// The callee may return anything, throw, or be deoptimized while its callers wait for a double.
for (const [bottom, result] of [
  [() => 1, 32],
  [() => 'a', 'a'.repeat(32)],
  [(from) => (%DeoptimizeFunction(area), from / 8), expected],
  [(from) => (%CollectGarbage(), from / 8), expected],
]) {
  atBottom = null;
  %OptimizeFunctionOnNextCall(area);
  area(0.5, 4.5, 5);
  atBottom = bottom;
  assertEquals(result, area(0.5, 4.5, 5));
}
atBottom = () => {
  throw new RangeError(area.arguments[0]);
};
%OptimizeFunctionOnNextCall(area);
assertThrows(() => area(0.5, 4.5, 5), RangeError, '0.5');

// Running out of stack is an error as usual.
function descend(x) {
  return descend(x + 0.5) * 0.5;
}
for (let i = 0; i < 3; i++) {
  assertThrows(() => descend(0.25), RangeError);
  %OptimizeFunctionOnNextCall(descend);
}

// Optimized code passes the arguments of a known callee in registers, whatever tier the callee is in.
load('tests/js/optimizer/_tiers.js');

// A callee of this size is not inlined into a caller that calls it once.
const ballast = 'if (this === 0) throw [' + Array.from({ length: 400 }, (_, i) => `this.p${i}`) + '];';
const parametersUpTo = (count) => Array.from({ length: count }, (_, i) => 'p' + i).join();

// Too few, enough and too many arguments, on both sides of the number that fits in registers.
for (let parameters = 0; parameters <= 8; parameters++) {
  for (let passed = 0; passed <= 9; passed++) {
    const names = parametersUpTo(parameters);
    const callee = new Function(names, `'use strict'; ${ballast} return [this, ${names}]; // ${passed}`);
    const values = Array.from({ length: passed }, (_, i) => `x + ${i}.5`);
    const caller = new Function('f', `return (x) => f.call(x, ${values}); // ${parameters}`)(callee);
    const expected = [1, ...Array.from({ length: parameters }, (_, i) => (i < passed ? i + 1.5 : undefined))];
    assertEquals(expected, optimize(caller, 1));
    %OptimizeFunctionOnNextCall(callee);
    assertEquals(expected, caller(1));
    assertEquals(expected, caller(1));
    %DeoptimizeFunction(callee);
    assertEquals(expected, caller(1));
    assertOptimized(caller);
  }
}

// A callee that deoptimizes in the middle returns to its optimized caller.
{
  const add = new Function('a', 'b', `${ballast} return a + b;`);
  const caller = (a, b) => [add(a, b), a, b, null];
  optimize(add, 1, 2);
  optimize(caller, 1, 2);
  assertEquals(['12', '1', 2, null], caller('1', 2));
  assertDeoptimized(add);
  assertOptimized(caller);
}

// new.target reaches a constructor, and is undefined in a plain call.
{
  const Maker = new Function('a', `${ballast} return { a, target: new.target };`);
  const both = (a) => [new Maker(a).target, Maker(a).target];
  optimize(Maker, 1);
  assertEquals([Maker, undefined], optimize(both, 1));
}

// Recursion ends in a RangeError, and leaves the code as it is.
{
  const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
  assertEquals(5, optimize(depth, 5));
  assertThrows(() => depth(1e7), RangeError);
  assertEquals(1000, depth(1000));
}

// No construct keeps a function out of the optimizer.
load('tests/js/optimizer/_tiers.js');

const check = (expected, f, ...values) => assertEquals(expected, optimize(f, ...values), String(f));

check(13, (x) => { try { throw x; } catch (thrown) { x += thrown; } finally { x += 11; } return x; }, 1);
check(2, () => { for (;;) { try { return 1; } finally { break; } } return 2; });
check([2, 9], function (a) { a = 9; return [arguments.length, arguments[0]]; }, 1, 2);
check([2, 1], function (a) { 'use strict'; a = 9; return [arguments.length, arguments[0]]; }, 1, 2);
check([3, [2, 3, 1]], (first, ...rest) => [Math.max(...rest), [...rest, first]], 1, 2, 3);
check([1, 5, { c: 3 }], ({ a, b = 5, ...others }) => [a, b, others], { a: 1, c: 3 });
check({ a: 1, k: 2 }, (object, key) => ({ ...object, [key]: 2 }), { a: 1 }, 'k');
check('ab', (object) => { let keys = ''; for (const key in object) keys += key; return keys; }, { a: 1, b: 2 });
check(3, (object) => { with (object) return x + 1; }, { x: 2 });
check(4, (x) => eval('x * 2'), 2);
check('a1|b', (x) => ((parts, value) => parts[0] + value + '|' + parts[1])`a${x}b`, 1);
check([undefined, 'number', 7n, true], (x) => [x.y?.z, typeof x, BigInt(x) * 7n, /1/.test(x)], 1);
check('b', (x) => { switch (x) { case 0: return 'a'; case 1: case 2: return 'b'; default: return 'c'; } }, 2);
check([0, 1], () => { const all = []; for (let i = 0; i < 2; i++) all.push(() => i); return [all[0](), all[1]()]; });
check(true, (resource) => { { using held = resource; resource.done = false; } return resource.done; },
  { done: false, [Symbol.dispose]() { this.done = true; } });

class Base {
  value() {
    return 1;
  }
}
class Derived extends Base {
  #field = 2;
  static #count = 3;
  #method() {
    return super.value() + this.#field + Derived.#count;
  }
  static run(object) {
    return #field in object && object.#method();
  }
}
check(6, Derived.run, new Derived());
function define() {
  return class extends Base { field = 1; static { this.ready = true; } };
}
assertTrue(optimize(define).ready);

function* generate(start) {
  const sent = yield start;
  yield* [sent, %CurrentFrameIsTurbofan() || !testChoosesTiers];
}
function drain() {
  const generator = generate(1);
  return [generator.next().value, generator.next(2).value, generator.next().value];
}
drain();
drain();
%OptimizeFunctionOnNextCall(generate);
assertEquals([1, 2, true], drain());
assertOptimized(generate);

async function* produce(count) {
  for (let i = 0; i < count; i++) yield await i;
}
async function consume(count) {
  let sum = 0;
  for await (const item of produce(count)) sum += item;
  return sum + (await 10);
}
testAsync(async () => {
  await consume(3);
  await consume(3);
  %OptimizeFunctionOnNextCall(produce);
  %OptimizeFunctionOnNextCall(consume);
  assertEquals(13, await consume(3));
  assertOptimized(produce);
  assertOptimized(consume);
});

// Skip: cached (a warm cache knows which guesses fail)
// Each kind of check fails, and the interpreter finishes the call with the right values.
load('tests/js/optimizer/_tiers.js');

function assertDeoptimizes(f, usual, surprise, expected) {
  optimize(f, ...usual);
  assertEquals(expected, f(...surprise), String(f));
  assertDeoptimized(f);
  // The same guess is not made again.
  optimize(f, ...surprise);
  assertEquals(expected, f(...surprise), String(f));
}

assertDeoptimizes((flag, object) => (flag ? object.x : 0), [false, null], [true, { x: 1 }], 1); // Never run.
assertDeoptimizes((object) => object.x, [{ x: 1 }], [{ y: 1, x: 2 }], 2);
assertDeoptimizes((object, key) => object[key], [{ x: 1, y: 2 }, 'x'], [{ x: 1, y: 2 }, 'y'], 2);
assertDeoptimizes((callee) => callee(), [() => 1], [() => 2], 2);
assertDeoptimizes((a, b) => a + b, ['a', 'b'], ['a', null], 'anull');
assertDeoptimizes((a) => a + 1, [1], [0.5], 1.5);
assertDeoptimizes((a) => a * 0.5, [1.5], ['4'], 2);
assertDeoptimizes((a) => a * a, [2], [0x10000], 2 ** 32);
assertDeoptimizes((a) => a + 0x40000000, [1], [0x40000000], 2 ** 31);
assertDeoptimizes((a) => a * 0, [2], [-2], -0);
assertDeoptimizes((a) => a % 2, [3], [-2], -0);
assertDeoptimizes((a) => a / 2, [4], [3], 1.5);
assertDeoptimizes((a) => a >>> 0, [1], [-1], 0xffffffff);
assertDeoptimizes((object, value) => ((object.field = value), object.field), [{ field: 0 }, 1], [{ field: 0 }, 'a'], 'a');
assertDeoptimizes((array, i) => array[i], [[1, 2], 0], [[1, 2], 2], undefined);
assertDeoptimizes((array, i) => array[i], [[1, , 2], 0], [[1, , 2], 1], undefined);
assertDeoptimizes((array, i) => array[i], [[0.5, , 2], 0], [[0.5, , 2], 1], undefined);
assertDeoptimizes((text, i) => text.charCodeAt(i), ['ab', 0], ['ab', 2], NaN);
assertDeoptimizes((value) => Math.abs(value), [1], ['-1'], 1);
class Marker {}
assertDeoptimizes((value) => value instanceof Marker, [new Marker()], [new Proxy(new Marker(), {})], true);

// Values in every form, in several inlined frames. No effect happens twice.
let effects = 0;
const innermost = (value) => (effects++, value.x);
const middle = (value, half) => half + innermost(value);
function outermost(value, n) {
  const integer = n * 0x10000001;
  const unsigned = -n >>> 0;
  const result = middle(value, n / 2);
  return [integer, unsigned, result];
}
optimize(outermost, { x: 1 }, 5);
effects = 0;
assertEquals([0x70000007, 2 ** 32 - 7, 5.5], outermost({ w: 0, x: 2 }, 7));
assertEquals(1, effects);
assertDeoptimized(outermost);

// Lazily: the code is thrown away during a call, in each frame that runs it.
function discard(now, result) {
  if (now) %DeoptimizeFunction(recurse);
  if (result === 'throw') throw 100;
  return result;
}
%NeverOptimizeFunction(discard);
function recurse(depth, now, result) {
  const kept = depth + 0.5;
  try {
    return kept + (depth === 0 ? discard(now, result) : recurse(depth - 1, now, result));
  } catch (thrown) {
    return kept + thrown;
  }
}
assertEquals(9, optimize(recurse, 3, false, 1));
assertEquals(10, recurse(3, true, 2));
assertDeoptimized(recurse);
optimize(recurse, 3, false, 1);
assertEquals(108, recurse(3, true, 'throw'));

// A key that is deleted while for-in runs.
function visit(object, doomed) {
  let keys = '';
  for (const key in object) {
    keys += key;
    delete object[doomed];
  }
  return keys;
}
optimize(visit, { a: 1, b: 2, c: 3 }, 'z');
assertEquals('ac', visit({ a: 1, b: 2, c: 3 }, 'b'));

// A second closure, of a function that was optimized for its first.
const constantly = (value) => () => value;
assertEquals(1, optimize(constantly(1)));
assertEquals(2, constantly(2)());

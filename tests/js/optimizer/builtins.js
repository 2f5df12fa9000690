// Built-ins that become IR give what the interpreter gives, also for arguments that they were not warmed with.
load('tests/js/optimizer/_tiers.js');

function check(f, usual, ...surprises) {
  const cases = [usual, ...surprises];
  const reference = (0, eval)(`(${f})`);
  %NeverOptimizeFunction(reference);
  optimize(f, ...usual);
  for (const values of cases) {
    assertEquals(reference(...values), f(...values), String(f));
    %OptimizeFunctionOnNextCall(f);
  }
}

check((x) => [Math.floor(x), Math.ceil(x), Math.round(x), Math.trunc(x)], [1.5], [-0.5], [NaN], [2 ** 40], ['2.5']);
check((x) => Math.abs(x), [-3], [-0x80000000], [-0], [null]);
check((x, y) => [Math.min(x, y), Math.max(x, y)], [1, 2], [0, -0], [NaN, 1]);
check((x, y) => [Math.imul(x, y), Math.clz32(x), Math.sqrt(y)], [3, 4], [0x7fffffff, -5]);
check((text, i) => [text.charCodeAt(i), text.charAt(i), text[i]], ['abc', 1], ['abc', 3], ['\u20ac', 0], ['abc', -1]);
check((value) => { const array = [1]; array.push(value); return [array.pop(), array.pop(), array.pop()]; }, [2], [0.5], ['a']);
check((array, value) => ((array[0] = value), [array[0], array[4]]), [new Uint8ClampedArray(5), 7],
  [new Uint8ClampedArray(1), 300.5], [new Uint32Array(5), -1]);
check((view, value) => (view.setInt32(1, value), [view.getUint32(1), view.getInt16(1, true)]),
  [new DataView(new ArrayBuffer(8)), 7], [new DataView(new ArrayBuffer(8)), -2.5]);
const map = new Map([[0, 'zero'], [NaN, 'nan']]);
check((table, key) => [table.get(key), table.has(key), table.size], [map, 0], [map, -0], [map, NaN], [new Map(), 1]);
check((set, key) => set.has(key), [new Set([1]), 1], [new Set(['ab']), 'a'.concat('b')]);
check((array) => { let sum = 0; for (const item of array) sum += item; return sum; }, [[1, 2]], [[0.5]], [[1, , 2]], ['ab']);
check(([first, second = 5]) => first + second, [[1, 2]], [[1]], [new Set([3])]);

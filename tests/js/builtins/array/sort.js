assertEquals([-1, -10, -2, 0, 1, 10, 100, 9], [10, -2, 9, 0, 100, -10, 1, -1].sort());
assertEquals([0.5, 10, 'a', null, undefined, ,], [undefined, null, , 'a', 10, 0.5].sort());
assertThrows(() => [].sort(null), TypeError);

// The comparisons are V8's, in its order. This is a hash of the ones that Node makes.
let seed = 1;
const random = (limit) => (seed = (seed * 75) % 65537) % limit;
let hash = 0;
for (const length of [5, 40, 300, 1500]) {
  const values = Array.from({ length }, (_, index) => (random(4) === 0 ? random(400) : index % 400) * 2048 + index);
  values.sort((a, b) => {
    hash = (hash * 31 + (a % 2048) * 7 + (b % 2048)) % 1000003;
    return (a >> 11) - (b >> 11);
  });
  assertTrue(values.every((value, index) => index === 0 || values[index - 1] < value), 'stable');
}
assertEquals(836757, hash);

// Each method has its own order, which an inconsistent comparator sees in the result.
function comparisons(values, method) {
  const seen = [];
  values[method]((a, b) => {
    seen.push(`${a}:${b}`);
    return a - b;
  });
  return seen.join(' ');
}
assertEquals('3:1 2:3 2:1', comparisons([1, 3, 2], 'sort'));
assertEquals('3:1 2:3 2:3 2:1', comparisons([1, 3, 2], 'toSorted'));
assertEquals('', comparisons([], 'toSorted') + comparisons([1], 'toSorted') + comparisons(Int8Array.of(1), 'sort'));
for (const method of ['sort', 'toSorted'])
  assertEquals('2:1 3:1 3:2 4:0 7:6 0:6 4:6 1:0 1:4 2:4 3:4', comparisons(Int32Array.of(3, 2, 1, 4, 0, 7, 6), method));
assertEquals([10, 3, 2, 1, 'x'], [3, 1, 'x', 2, 10].sort((a, b) => b - a));
assertEquals([3, 1, 'x', 10, 2], [3, 1, 'x', 2, 10].toSorted((a, b) => b - a));
assertEquals([3, 1, 2], [...Int8Array.of(3, 1, 2).sort(() => NaN)]);
assertEquals([12, 11, 21, 20], [...Int8Array.of(21, 12, 20, 11).sort((a, b) => Math.floor(a / 10) - Math.floor(b / 10))]);

// Strings are told apart by their first units where that is enough.
{
  const units = ['', '\0', 'a', '\xfe', '\xff', '\u0100', '\uffff'];
  const strings = ['', 'seven..'].flatMap((start) => units.flatMap((first) => units.map((second) => start + first + second)));
  const expected = strings.toSorted((a, b) => (a < b ? -1 : +(a > b)));
  assertEquals(expected, strings.reverse().sort());
}

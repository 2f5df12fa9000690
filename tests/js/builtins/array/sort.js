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

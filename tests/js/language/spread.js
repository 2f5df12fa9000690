// Spreading arrays of each elements kind onto each other, and everything else that is iterable.

const samples = [[], [1, 2], [0.5, NaN], ['a', {}], [1, , 3], new Set([7]), 'xy'];
for (const first of samples) {
  for (const second of samples) {
    const expected = Array.from(first).concat(Array.from(second), 0);
    assertEquals(expected, [...first, ...second, 0]);
    assertEquals(expected, Array.of(...first, ...second, 0));
  }
}
assertEquals([, 1, , 0.5], [, ...[1], , ...[0.5]]);
assertEquals([1, 2], new Array(...[1, 2]));
assertEquals({0: 'a', b: 2}, {...'a', ...null, b: 1, ...{b: 2}});
assertThrows(() => [...{}], TypeError);

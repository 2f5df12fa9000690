// Integers of 31 bits are Smis, however they were computed. Every other number is boxed.

for (const smi of [0, -1, 2 ** 30 - 1, -(2 ** 30), 0.5 + 0.5, Math.sqrt(16), Number('7')]) assertTrue(%IsSmi(smi), smi);
for (const boxed of [2 ** 30, -(2 ** 30) - 1, 0.5, -0, NaN, Infinity]) assertFalse(%IsSmi(boxed), boxed);
for (const other of ['1', 1n, true, null, undefined, {}]) assertFalse(%IsSmi(other));

const add = (a, b) => a + b;
assertFalse(%IsSmi(add(2 ** 30 - 1, 1)));
assertSame(2 ** 30, add(2 ** 30 - 1, 1));
assertTrue(%IsSmi(add(2 ** 30, -1)));

function crossings(largest, smallest) {
  let up = largest;
  let down = smallest;
  return [++up, --down, -smallest, largest * 2, largest << 1, smallest / -1, smallest >>> 0, smallest % 2];
}
assertEquals(
  [2 ** 30, -(2 ** 30) - 1, 2 ** 30, 2 ** 31 - 2, 2 ** 31 - 2, 2 ** 30, 3 * 2 ** 30, -0],
  crossings(2 ** 30 - 1, -(2 ** 30)),
);

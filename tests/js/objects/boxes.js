// A numeric field owns a box that stores overwrite, so what is read from it must be a copy.

const point = { x: 0.5 };
const before = point.x;
const copy = { ...point };
const listed = Object.values(point);
point.x = 1.5;
assertEquals([0.5, 0.5, 0.5, 1.5], [before, copy.x, listed[0], point.x]);
point.x = 2;
assertTrue(%IsSmi(point.x));

// No NaN is taken for the hole of an array of doubles.
const bits = new Uint32Array(2);
const doubles = [0.5];
for (const high of [0xffffffff, 0xfff7ffff, 0x7ff7ffff, 0x7ff80000]) {
  bits.fill(high);
  doubles[0] = new Float64Array(bits.buffer)[0];
  assertTrue(0 in doubles);
  assertSame(NaN, doubles[0]);
}

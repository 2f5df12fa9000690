// Keys compare by SameValueZero, whatever their representation.
const rope = (text) => text.slice(0, 10) + text.slice(10);
const long = 'a string that is more than long enough to be a rope or a slice';
const object = {};
const symbol = Symbol();
const same = [
  [0, -0],
  [1, 0.5 * 2],
  [2 ** 30, 2 ** 29 * 2],
  [0.25, 1 / 4],
  [NaN, new Float64Array(new BigUint64Array([0x7ff8000000000123n]).buffer)[0]],
  [1n, 3n - 2n],
  [-1n, 2n - 3n],
  [2n ** 70n, 4n ** 35n],
  ['1', String(1)],
  [long, rope(long)],
  [long.slice(1), rope(long.slice(1))],
  ['é', 'é€'.slice(0, 1)],
  ...[undefined, null, true, false, object, symbol, Map].map((key) => [key, key]),
];

const map = new Map();
same.forEach(([key], index) => map.set(key, index));
assertEquals(same.length, map.size);
same.forEach(([, twin], index) => assertEquals(index, map.get(twin)));
assertEquals(same.length, new Set(same.flat()).size);
assertFalse(map.has({}));
assertFalse(map.has(Symbol()));
for (const [, twin] of same) assertTrue(map.delete(twin));
assertEquals(0, map.size);

assertSame(0, [...new Set([-0])][0]);
assertSame(0, new Map().getOrInsertComputed(-0, (key) => key));

// An object keeps its hash when its properties change their storage.
const changing = {};
const set = new Set([changing]);
for (let i = 0; i < 12; i++) changing['p' + i] = i;
assertTrue(set.has(changing));
delete changing.p0;
assertTrue(set.has(changing));
Object.create(changing);
assertTrue(set.has(Object.freeze(changing)));

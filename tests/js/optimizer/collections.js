// Optimized code looks up the keys of a Map or a Set in line.
load('tests/js/optimizer/_tiers.js');

const joined = (text) => [...text].join('');
const dictionary = { first: 1, second: 2 };
delete dictionary.first;
const keys = [0, -1, 2 ** 30, 0.5, NaN, 'name', joined('not interned'), Symbol(), 1n, null, true, dictionary, () => 0];
for (let i = 0; i < 200; i++) keys.push(i + 1, { i }, 'key' + i);
const equals = [[-0, 0], [joined('name'), 5], ['not interned', 6], [2 ** 30 + 0.5 - 0.5, 2], [2n - 1n, 8]]; // prettier-ignore
const absent = [-2, 0.25, 'other', joined('another'), Symbol(), 2n, undefined, {}, [], 'a rope '.repeat(5) + keys.length];

const map = new Map(keys.map((key, index) => [key, index]));
const set = new Set(keys);
const find = (key) => [map.get(key), map.has(key), set.has(key)];
[...keys, ...absent].forEach(find);
optimize(find, 0);

keys.forEach((key, index) => assertEquals([index, true, true], find(key)));
for (const [key, index] of equals) assertEquals([index, true, true], find(key));
for (const key of absent) assertEquals([undefined, false, false], find(key));
for (const key of keys.filter((key, index) => index % 3 === 0)) {
  map.delete(key);
  set.delete(key);
}
keys.forEach((key, index) => assertEquals(index % 3 === 0 ? [undefined, false, false] : [index, true, true], find(key)));
assertOptimized(find);

// A lookup is not reused across a change.
function tally(counts, key) {
  const before = counts.has(key) ? counts.get(key) : 0;
  counts.set(key, before + 1);
  return counts.get(key);
}
const counts = new Map();
assertEquals(4, optimize(tally, counts, dictionary));
for (let i = 0; i < 100; i++) assertEquals(1, tally(counts, {}));

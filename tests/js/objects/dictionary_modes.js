// Objects that are used as tables leave the fast modes, and behave the same.

const object = { a: 1, b: 2, c: 3 };
const readB = (holder) => holder.b;
assertTrue(%HasFastProperties(object));
assertEquals(2, readB(object));
delete object.a;
assertFalse(%HasFastProperties(object));
object.a = 4;
assertEquals(2, readB(object));
assertEquals(['b', 'c', 'a'], Object.keys(object));
delete object.b;
assertEquals(undefined, readB(object));

const table = {};
for (let i = 0; i < 300; i++) table['key' + i] = i;
assertFalse(%HasFastProperties(table));
assertEquals(299, table.key299);

const sparse = [1, 2];
assertFalse(%HasDictionaryElements(sparse));
sparse[1e6] = 3;
assertTrue(%HasDictionaryElements(sparse));
assertTrue(%HasFastProperties(sparse));
assertEquals([1e6 + 1, 2, undefined], [sparse.length, sparse[1], sparse[2]]);
assertEquals(['0', '1', '1000000'], Object.keys(sparse));

assertTrue(%HasDictionaryElements({ 1e6: 1 }));
assertTrue(%HasDictionaryElements(Object.defineProperty([1], 0, { get: () => 2 })));

// An array that got a name while it had no holes may have holes when it leaves dictionary mode.
for (const first of ['a', 1.5]) {
  const array = [first];
  array.name = 'named';
  array[0] = array[2000] = 1;
  for (let index = 1; index < 1100; index++) array[index] = index;
  assertTrue(%HasHoleyElements(array));
  assertEquals('undefined', typeof [...array][1500]);
}

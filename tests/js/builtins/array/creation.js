assertEquals([, ,], new Array(2));
assertEquals(['2'], Array('2'));
assertThrows(() => new Array(1.5), RangeError, 'Invalid array length');
assertEquals([2], Array.of(2));
assertEquals([undefined, 1], Array.from([, 1]));
assertEquals(['a0', 'b1'], Array.from('ab', (letter, index) => letter + index));
assertEquals([1, 2.5, , 'x', [3]], [1].concat([2.5, ,], 'x', [[3]]));
assertEquals([1, 'a'], [1].concat({ 0: 'a', length: 1, [Symbol.isConcatSpreadable]: true }));
assertEquals([1, 2, [3]], [1, , [2, [3]]].flat());
assertEquals([1, 1, 2, 2], [1, 2].flatMap((value) => [value, value]));
assertEquals([1, 'x'], [1, 2].with(-1, 'x'));
assertEquals([[0, 'a']], [...['a'].entries()]);

class List extends Array {}
const list = new List(1.5, 2);
for (const copy of [list.slice(), list.map((value) => value), list.filter(() => true), list.concat(), List.from(list)]) {
  assertTrue(copy instanceof List);
  assertEquals([1.5, 2], copy);
}
assertFalse(list.toSorted() instanceof List);
assertTrue(Object.assign([1], { constructor: List }).slice() instanceof List);
Object.defineProperty(Array, Symbol.species, { value: List });
assertTrue([1].slice() instanceof List);

testAsync(async () => {
  assertEquals([2, 4], await Array.fromAsync([1, Promise.resolve(2)], async (value) => value * 2));
  assertEquals([1], await Array.fromAsync({ 0: Promise.resolve(1), length: 1 }));
  let isClosed = false;
  const source = (async function* () { try { yield 1; } finally { isClosed = true; } })();
  await assertRejects(Array.fromAsync(source, () => { throw new RangeError(); }), RangeError);
  assertTrue(isClosed);
});

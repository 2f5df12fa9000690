// Each method gives the same result on every kind of fast array as on a plain object with the same elements.
// Skip: gc-stress (thousands of assertions)
const long = Array.from({ length: 40 }, (_, index) => (index === 30 ? 0 : index + 1));
const samples = [long, [3, 1, 2], [3, , 2], [1.5, NaN, -0], [1.5, , 2], ['b', undefined, 'a'], [{}, , 0], []];
const calls = [
  ['push', 1.5], ['push', 'x', 2], ['pop'], ['shift'], ['unshift', 0.5, 7], ['slice', 1], ['splice', 1, 1],
  ['splice', 1, 0, 'x', 'y'], ['reverse'], ['fill', 2.5, 1], ['copyWithin', 1, 0], ['indexOf', 0],
  ['indexOf', undefined], ['lastIndexOf', 2], ['includes', NaN], ['includes', undefined], ['includes', 'a'],
  ['join', '--'], ['sort'], ['toSorted'], ['toReversed'], ['toSpliced', 0, 1, 0.5], ['at', -1], ['flat'],
];

for (const sample of samples) {
  for (const [name, ...values] of calls) {
    const array = sample.slice();
    const object = { ...sample, length: sample.length };
    const expected = Array.prototype[name].apply(object, values);
    const actual = array[name](...values);
    assertEquals(expected === object ? array : expected, actual, name);
    assertEquals(Array.prototype.slice.call(object), array, name);
  }
}

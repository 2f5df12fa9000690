// A frozen array without holes keeps flat elements, which nothing may write.
for (const items of [[1, 2], [1.5, 2], ['a', {}], Array(2).fill(1), [1, , 2]]) {
  const copy = items.slice();
  const frozen = Object.freeze(items);
  assertTrue(Object.isFrozen(frozen) && Object.isSealed(frozen));
  assertEquals({ value: copy[0], writable: false, enumerable: true, configurable: false }, Object.getOwnPropertyDescriptor(frozen, 0));
  for (let i = 0; i < 3; i++) frozen[0] = frozen[9] = 'changed';
  assertFalse(delete frozen[0]);
  for (const method of ['push', 'pop', 'shift', 'unshift', 'reverse', 'fill', 'sort', 'splice'])
    assertThrows(() => frozen[method](...(method === 'sort' ? [] : [0])), TypeError);
  assertThrows(() => frozen.copyWithin(1, 0), TypeError);
  assertThrows(() => Object.defineProperty(frozen, 0, { value: 'changed' }), TypeError);
  Object.defineProperty(frozen, 0, { value: copy[0] });
  Object.defineProperty(frozen, 'length', { value: copy.length, writable: false });
  Object.seal(Object.freeze(frozen));
  assertEquals(copy, frozen);
  assertEquals(Object.keys(copy), Object.keys(frozen));
  assertSame(copy[0], Object.create(frozen)[0]);
  for (const thawed of [frozen.slice(), frozen.concat(), [...frozen]]) {
    thawed[0] = 'changed';
    assertSame('changed', thawed[0]);
  }
}
assertFalse(%HasDictionaryElements(Object.freeze([1])));
assertFalse(Object.isFrozen(Object.seal([1])));

// An assertion that accepted everything would make every other test pass.
function assertFails(check) {
  try {
    check();
  } catch {
    return;
  }
  throw new Error('Passed: ' + check);
}

assertEquals({ a: [1, NaN, new Map([[1, new Date(5)]])] }, { a: [1, NaN, new Map([[1, new Date(5)]])] });
for (const [first, second] of [
  [0, -0],
  [1, '1'],
  [[, 1], [undefined, 1]],
  [[1], [1, 2]],
  [{ a: undefined }, { b: undefined }],
  [{}, []],
  [new Set([1]), new Set([2])],
  [new Date(1), new Date(2)],
  [new Uint8Array([1]), new Int8Array([1])],
]) {
  assertFails(() => assertEquals(first, second));
}
assertFails(() => assertSame({}, {}));
assertFails(() => assertTrue(1));
assertFails(() => assertFalse(undefined));
assertFails(() => assertThrows(() => {}));
assertFails(() => assertThrows(() => null.a, RangeError));
assertFails(() => assertThrows(() => null.a, TypeError, 'another message'));

const keys = Array.from({ length: 30 }, (_, i) => (i % 2 === 0 ? {} : Symbol()));
const map = new WeakMap(keys.map((key, i) => [key, i]));
const set = new WeakSet(keys);
for (const key of keys.slice(0, 20)) assertTrue(map.delete(key) && set.delete(key));
gc();
keys.forEach((key, i) => {
  assertEquals(i < 20 ? undefined : i, map.get(key));
  assertEquals(i >= 20, set.has(key));
  assertEquals(i < 20 ? -1 : i, map.getOrInsert(key, -1));
});
assertEquals('new', map.getOrInsertComputed({}, () => 'new'));
assertFalse(map.has(1));
assertThrows(() => map.set(Symbol.for('registered'), 1), TypeError, 'Invalid value used as weak map key');
assertThrows(() => set.add('text'), TypeError, 'Invalid value used in weak set');

// The stack is scanned conservatively, so only most of the targets are sure to go.
const count = 30;
const references = [];
const token = {};
let cleanups = 0;
const registry = new FinalizationRegistry((held) => {
  assertEquals('held', held);
  if (++cleanups === count / 2) finish();
});
(() => {
  for (let i = 0; i < count; i++) {
    const key = {};
    // A value that refers to its key does not keep it.
    map.set(key, { key });
    references.push(new WeakRef(key));
    registry.register(key, 'held', i % 2 === 0 ? key : undefined);
    registry.register(key, 'unregistered', token);
  }
})();
assertTrue(registry.unregister(token));
assertFalse(registry.unregister(token));
gc();
assertTrue(references.every((reference) => reference.deref() !== undefined), 'kept until the job ends');

let finish;
testAsync(async () => {
  setTimeout(gc, 0);
  await new Promise((resolve) => (finish = resolve));
  assertTrue(references.filter((reference) => reference.deref() === undefined).length >= count / 2);
  assertFalse(registry.unregister(token));
});

// The stack pins what it points at, so these look at most of many objects, never at one.

const count = 40;
const create = (make) => Array.from({ length: count }, (_, index) => make(index));
const aliveAmong = (references) => references.filter((reference) => reference.deref() !== undefined).length;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

testAsync(async () => {
  const kept = create(() => ({}));
  const toKept = kept.map((object) => new WeakRef(object));
  const toDropped = create(() => new WeakRef({}));

  // A value that refers to its own key keeps neither alive.
  const table = new WeakMap();
  const enter = (key) => new WeakRef(table.set(key, { key }).get(key));
  const valuesOfKept = kept.map(enter);
  const valuesOfDropped = create(() => enter({}));

  // Nor does an inline cache keep a class, and so its prototype, alive.
  const prototypes = create((index) => {
    const prototype = {};
    const read = new Function('object', `return object.x + ${index}`);
    kept.push(read);
    read(Object.assign(Object.create(prototype), { x: 1 }));
    return new WeakRef(prototype);
  });

  await nextTask();
  gc();
  gc();
  assertEquals(count, aliveAmong(toKept));
  assertEquals(count, aliveAmong(valuesOfKept));
  for (const references of [toDropped, valuesOfDropped, prototypes]) assertTrue(aliveAmong(references) < count / 4);
  assertEquals(2 * count, kept.length);
  assertTrue(table.has(kept[0]));
});

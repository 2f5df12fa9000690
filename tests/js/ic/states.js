// Skip: optimized, deoptimized, gc-stress (optimized code and major collections change what the caches see)

const stateOf = (f, name) => %GetInlineCaches(f).find((site) => site.name === name).state;
const objects = [{ x: 0 }, { a: 0, x: 1 }, { b: 0, x: 2 }, { c: 0, x: 3 }, { d: 0, x: 4 }];

function readX(object) { return object.x; }
assertEquals([{ name: 'x', state: 'uninitialized', line: 6, column: 40 }], %GetInlineCaches(readX));

function walk(f) {
  const states = [stateOf(f, 'x')];
  for (const object of objects) {
    f(object);
    f(object);
    states.push(stateOf(f, 'x'));
  }
  assertEquals(['uninitialized', 'monomorphic', 'polymorphic', 'polymorphic', 'polymorphic', 'megamorphic'], states);
  f(objects[0]);
  assertEquals('megamorphic', stateOf(f, 'x'));
  gc();
  f(objects[0]);
  assertEquals('monomorphic', stateOf(f, 'x'));
}
walk(readX);
assertEquals([0, 1, 2, 3, 4], objects.map(readX));
walk((object) => (object.x = 7));
assertEquals([7, 7, 7, 7, 7], objects.map(readX));

// A call site knows one closure, then one function, then nothing.
const invoke = (callee) => callee();
const closure = () => () => 1;
const callees = [closure(), closure(), () => 2];
assertEquals(
  ['monomorphic', 'polymorphic', 'megamorphic'],
  callees.map((callee) => (invoke(callee), %GetInlineCaches(invoke)[0].state)),
);

const readGlobal = () => Math;
assertEquals('uninitialized', stateOf(readGlobal, 'Math'));
readGlobal();
assertEquals('monomorphic', stateOf(readGlobal, 'Math'));

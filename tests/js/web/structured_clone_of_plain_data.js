// Plain data is copied directly, unless there is a transfer list. The two ways must agree.
function cloneBothWays(value) {
  const copy = structuredClone(value);
  assertEquals(structuredClone(value, { transfer: [] }), copy);
  return copy;
}

const wide = {};
Object.assign(wide, { a: 1, b: 2, c: 3, d: 4.5, e: 'e', f: null, g: [], h: {}, i: 1n });
const original = { score: 0.5, wide, lists: [[1, 2], [0.5, , 2], ['a', , {}]], when: new Date(5), set: new Set([wide]) };
const copy = cloneBothWays(original);
assertEquals(original, copy);
assertTrue(copy.wide !== wide && copy.set.has(copy.wide) && !(1 in copy.lists[1]) && !(1 in copy.lists[2]));

// Nothing that can change is shared, not even the box of a number.
copy.score += 1;
copy.wide.d += 1;
copy.lists[0][0] = copy.lists[1][0] = 7;
copy.when.setTime(6);
assertEquals([0.5, 4.5, 1, 0.5, 5], [original.score, wide.d, original.lists[0][0], original.lists[1][0], +original.when]);

const circle = { map: new Map() };
circle.map.set(circle, [circle.map]);
const circleCopy = structuredClone(circle);
assertSame(circleCopy.map, circleCopy.map.get(circleCopy)[0]);

// A clone has only ordinary properties and prototypes, however deep the unusual ones lie.
const ordinary = { value: 1, writable: true, enumerable: true, configurable: true };
for (const unusual of [
  Object.freeze({ a: 1 }),
  Object.preventExtensions({ a: 1 }),
  Object.defineProperty({ a: 1 }, 'hidden', { value: 2 }),
  Object.defineProperty({ a: 1 }, 'a', { writable: false }),
  Object.assign(Object.create(null), { a: 1 }),
  { a: 1, [Symbol()]: 2 },
  new (class extends Object { #secret; a = 1; })(),
]) {
  const [{ inner }] = cloneBothWays([{ inner: unusual }]);
  assertEquals([['a'], ordinary], [Reflect.ownKeys(inner), Object.getOwnPropertyDescriptor(inner, 'a')]);
  assertTrue(Object.isExtensible(inner) && Object.getPrototypeOf(inner) === Object.prototype);
}
assertSame(Map.prototype, Object.getPrototypeOf(cloneBothWays(new (class extends Map {})())));
assertEquals([1, 'x'], [cloneBothWays(Object.assign([], { named: 1 })).named, cloneBothWays({ 0: 'x' })[0]]);

let reads = 0;
assertEquals([{}, { a: 1 }], structuredClone([{}, { get a() { return ++reads; } }]));
for (const value of [Symbol(), [Symbol()], { a: Symbol() }, new Map([[1, Symbol()]])]) {
  assertEquals('DataCloneError', assertThrows(() => structuredClone(value)).name);
}
assertEquals([undefined, null, 'a'], [undefined, null, 'a'].map((value) => structuredClone(value)));

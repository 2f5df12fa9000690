// Flags: --gc-interval=211
// Spread and Object.assign copy elements and large dictionaries whole.
const copiers = [(...sources) => Object.assign({}, ...sources), (first, second) => ({ ...first, ...second })];
const entriesOf = (object) => Reflect.ownKeys(object).map((key) => [key, object[key]]);
const oneByOne = (...sources) => Object.fromEntries(sources.flatMap((source) => Object.entries(source)));
const dictionary = () => {
  const object = {};
  for (let i = 0; i < 140; i++) object[`key${i}`] = i + 0.5;
  delete object.key3;
  return object;
};
const sources = [
  {}, { 0: 'a', 2: 'c', name: 1 }, { 1: 'b', other: 2 }, [1, 2, 3], [0.5, , 2.5], Object.freeze(['f', 'g']),
  Object.assign([7], { named: 1 }), { 100000: 'far' }, new String('xy'), dictionary(), Object.assign(dictionary(), ['e']),
];
for (const copy of copiers) {
  for (const first of sources) {
    for (const second of sources) assertEquals(entriesOf(oneByOne(first, second)), entriesOf(copy(first, second)));
  }
  for (const [source, key] of [[{ 0: 1 }, 0], [{ 100000: 1 }, 100000], [dictionary(), 'key7']]) {
    copy(source)[key] = 'changed';
    assertEquals('number', typeof source[key]);
  }

  const special = Object.defineProperties(dictionary(), { hidden: { value: 1 }, got: { get: () => 2, enumerable: true } });
  assertFalse('hidden' in copy(special));
  assertEquals(2, Object.getOwnPropertyDescriptor(copy(special), 'got').value);

  class Stamp extends (function (object) { return object; }) {
    #stamp;
    static has = (object) => #stamp in object;
  }
  assertFalse(Stamp.has(copy(new Stamp(dictionary()))));
}

// The target keeps its identity.
const target = {};
const set = new Set([target]);
assertTrue(set.has(Object.assign(target, dictionary())));

// Object.assign sets, so it calls inherited setters and fails on what cannot be written.
const seen = [];
Object.assign({ __proto__: { set 1(value) { seen.push(value); } } }, ['a', 'b']);
Object.assign({ __proto__: { set key9(value) { seen.push(value); } } }, dictionary());
Object.assign({ __proto__: new Proxy({}, { set: (_, key) => seen.push(key) }) }, ['a']);
assertEquals(['b', 9.5, '0'], seen);
assertThrows(() => Object.assign(Object.preventExtensions({}), [1]), TypeError);
assertThrows(() => Object.assign(Object.freeze({ 0: 0 }), [1]), TypeError);

// Object.fromEntries reads arrays of pairs directly, and starts over if one needs script.
assertEquals([['1', 'c'], ['b', 0.5], ['null', 3]], Object.entries(Object.fromEntries([['b', 1], [1, 'c'], [null, 3], ['b', 0.5]])));
let conversions = 0;
assertEquals({ a: 1, b: undefined, k1: 2 }, Object.fromEntries([['a', 1], [{ toString: () => `k${++conversions}` }, 2], ['b']]));
assertEquals(entriesOf(dictionary()), entriesOf(Object.fromEntries(Object.entries(dictionary()))));
assertThrows(() => Object.fromEntries([['a', 1], , ['b', 2]]), TypeError);
assertTrue(%HaveSameMap({ x: 1, y: 2, z: 3, w: 4 }, Object.fromEntries([['x', 1], ['y', 2], ['z', 3], ['w', 4]])));

// A copy with fields outside the object shares no box with its source.
const boxed = {};
Object.assign(boxed, { a: 0.5, b: 1.5, c: 2.5, d: 3.5, e: 4.5, f: 5.5 });
for (let run = 0; run < 3; run++) {
  const copy = {};
  const holder = new Set([copy]);
  Object.assign(copy, boxed);
  copy.a += 1;
  copy.f += 1;
  assertEquals([1.5, 6.5, 0.5, 5.5, true], [copy.a, copy.f, boxed.a, boxed.f, holder.has(copy)]);
}

// Object.values reads elements directly, and Array.from knows when there are none.
assertEquals([['0', 0.5], ['2', 2], ['a', 1]], Object.entries(Object.assign([0.5, , 2], { a: 1 })));
assertEquals(['x', 1], Object.values({ get a() { delete this.b; this[1] = 'late'; return 1; }, b: 2, 0: 'x' }));
const arrayLike = { length: 3 };
assertEquals([undefined, 'own', undefined], Array.from(arrayLike, (value) => ((arrayLike[1] = 'own'), value)));
assertEquals(['inherited'], Array.from({ __proto__: { 0: 'inherited' }, length: 1 }));

// A descriptor's fields may be accessors, or be inherited.
Object.prototype.enumerable = true;
const defined = Object.defineProperty({}, 'key', { get value() { return 7; } });
delete Object.prototype.enumerable;
assertEquals([['key', 7]], Object.entries(defined));

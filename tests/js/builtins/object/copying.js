// Spread and Object.assign copy fields directly, unless something could tell.
const symbol = Symbol();
const source = { a: 1, b: 0.5 };
const copy = { b: 'first', ...source, a: 2 };
source.b = 1.5;
assertEquals(
  [
    ['b', 0.5],
    ['a', 2],
  ],
  Object.entries(copy),
);
assertEquals({ a: 1.5, b: 'text' }, { ...{ a: 1.5, b: 'text' } });
assertSame(1, { ...{ [symbol]: 1 } }[symbol]);
assertEquals({}, { ...Object.defineProperty({}, 'hidden', { value: 1 }) });
assertEquals(
  { a: 1 },
  {
    get a() {
      return 0;
    },
    ...{ a: 1 },
  },
);

const seen = [];
const withSetter = {
  set a(value) {
    seen.push(value);
  },
};
Object.assign(withSetter, source);
assertEquals(['b'], Object.keys(Object.assign(Object.create(withSetter), { a: 2, b: 0 })));
assertEquals([1, 2], seen);
assertThrows(() => Object.assign(Object.create(Object.freeze({ a: 0 })), source), TypeError);
assertThrows(() => Object.assign(Object.preventExtensions({}), source), TypeError);
const parent = {};
assertSame(parent, Object.getPrototypeOf(Object.assign({}, { ['__proto__']: parent })));
assertEquals(['__proto__'], Object.keys({ ...{ ['__proto__']: parent } }));

// A repeated copy goes straight to the map that the first one reached.
const mutable = { a: 1, b: 0.5 };
for (const b of [0.5, 1.5, 2, 'text', 2.5]) {
  mutable.b = b;
  const copies = [{ ...mutable }, Object.assign({ first: 0 }, mutable)];
  mutable.b = 7.5;
  assertEquals(
    [
      { a: 1, b },
      { first: 0, a: 1, b },
    ],
    copies,
  );
}
const changing = {};
for (let i = 0; i < 3; i++) Object.assign(Object.create(changing), mutable);
Object.defineProperty(changing, 'a', { set() {} });
assertEquals(['b'], Object.keys(Object.assign(Object.create(changing), mutable)));

// Adding to a dictionary still heeds its prototypes.
const table = Object.create(changing);
for (let i = 0; i < 40; i++) table['key' + i] = i;
for (const key of ['a', '5', 'last']) table[key] = 0;
assertEquals(['5', 'key0'], Object.keys(table).slice(0, 2));
assertFalse(Object.hasOwn(table, 'a'));

// Targets whose class is deprecated migrate first, also when the copy is a cached one.
{
  const make = () => ({ boxed: 1.5 });
  const targets = [make(), make()];
  make().boxed = 'text';
  const source = { added: 1 };
  for (const target of targets) assertEquals(2.5, Object.assign(target, source).boxed + 1);
}

// Overwriting fields in place must respect setters, read-only fields and the boxes of fractions.
{
  const source = { x: 0.5, y: 'text' };
  const target = Object.assign({ x: 1, y: 2, z: 3 }, source);
  source.x += 1;
  assertEquals({ x: 0.5, y: 'text', z: 3 }, target);
  const seen = [];
  Object.assign({ set x(value) { seen.push(value); }, y: 2 }, source);
  assertEquals([1.5], seen);
  assertThrows(() => Object.assign(Object.freeze({ x: 1, y: 2 }), source), TypeError);
}

// Spread and Object.assign copy fields directly, unless something could tell.
const symbol = Symbol();
const source = { a: 1, b: 0.5 };
const copy = { b: 'first', ...source, a: 2 };
source.b = 1.5;
assertEquals([['b', 0.5], ['a', 2]], Object.entries(copy));
assertEquals({ a: 1.5, b: 'text' }, { ...{ a: 1.5, b: 'text' } });
assertSame(1, { ...{ [symbol]: 1 } }[symbol]);
assertEquals({}, { ...Object.defineProperty({}, 'hidden', { value: 1 }) });
assertEquals({ a: 1 }, { get a() { return 0; }, ...{ a: 1 } });

const seen = [];
const withSetter = { set a(value) { seen.push(value); } };
Object.assign(withSetter, source);
assertEquals(['b'], Object.keys(Object.assign(Object.create(withSetter), { a: 2, b: 0 })));
assertEquals([1, 2], seen);
assertThrows(() => Object.assign(Object.create(Object.freeze({ a: 0 })), source), TypeError);
assertThrows(() => Object.assign(Object.preventExtensions({}), source), TypeError);
const parent = {};
assertSame(parent, Object.getPrototypeOf(Object.assign({}, { ['__proto__']: parent })));
assertEquals(['__proto__'], Object.keys({ ...{ ['__proto__']: parent } }));

const object = Object.create(null, { a: { value: 1, enumerable: true }, b: { get: () => 2 } });
assertEquals({ value: 1, writable: false, enumerable: true, configurable: false }, Object.getOwnPropertyDescriptors(object).a);
assertEquals(2, object.b);
assertTrue(Object.hasOwn(object, 'b'));
assertThrows(() => Object.defineProperty({}, 'a', { get() {}, value: 1 }), TypeError);
assertThrows(() => Object.setPrototypeOf(Object.prototype, object), TypeError);

// No property is defined unless every descriptor is sound.
const untouched = {};
assertThrows(() => Object.defineProperties(untouched, { a: {}, b: 1 }), TypeError);
assertFalse(untouched.hasOwnProperty('a'));

for (const create of [() => ({ a: 1 }), () => [1], () => function () {}, function () { return arguments; }]) {
  const sealed = Object.seal(create());
  assertEquals([true, false], [Object.isSealed(sealed), Object.isFrozen(sealed)]);
  assertTrue(Object.isFrozen(Object.freeze(sealed)));
}

const tagOf = (value) => Object.prototype.toString.call(value).slice(8, -1);
assertEquals(['Null', 'Array', 'Function', 'Error', 'Boolean', 'Symbol', 'Own'],
             [null, new Proxy([], {}), tagOf, new Error(), true, Symbol(), { [Symbol.toStringTag]: 'Own' }].map(tagOf));

const legacy = {};
legacy.__defineGetter__('a', tagOf);
assertSame(tagOf, { __proto__: legacy }.__lookupGetter__('a'));

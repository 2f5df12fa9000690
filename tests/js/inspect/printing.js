// Each text is the one that Node 26 prints.
const custom = Symbol.for('nodejs.util.inspect.custom');
let inspect;
console.log({ [custom]: (depth, options, given) => ((inspect = given), '') });
const check = (expected, value, options) => assertEquals(expected, inspect(value, options));
const withoutPrototype = (object) => Object.setPrototypeOf(object, null);
const tagged = (object, value) => Object.defineProperty(object, Symbol.toStringTag, { value });
Error.stackTraceLimit = 0;

// The names of classes.
check('Object [T] {}', tagged({}, 'T'));
check('Intl.Locale {}', new Intl.Locale('en'));
check(
  'A [got] {}',
  new (class A {
    get [Symbol.toStringTag]() {
      return 'got';
    }
  })(),
);
check(
  'A {}',
  new (class A {
    get [Symbol.toStringTag]() {
      throw 1;
    }
  })(),
);
check('{ constructor: [Function: Map] }', { constructor: Map });
check('A {}', class B extends class A {} {}.prototype);
check('Object <[Object: null prototype] {}> {}', Object.create(Object.create(null)));
check(
  '[A: null prototype] { x: 1 }',
  withoutPrototype(
    new (class A {
      x = 1;
    })(),
  ),
);
check('[Uint8Array(1): null prototype] [ 0 ]', withoutPrototype(new Uint8Array(1)));
check('[RegExp: null prototype] /a/g', withoutPrototype(/a/g));
check('[class A extends [null prototype]]', withoutPrototype(class A {}));
check('D 1970-01-01T00:00:00.000Z', new (class D extends Date {})(0));
check('[Number (N): 1]', new (class N extends Number {})(1));
check(
  '[Function: f] [T]',
  tagged(function f() {}, 'T'),
);
check("{ '0': 1 }", Object.setPrototypeOf([1], Object.prototype));
check('{}', Object.create(new Proxy({}, {})));

// Contents.
check(
  "C(1) [Map] { 'k' => 1 }",
  new (class C extends Map {
    *[Symbol.iterator]() {
      for (;;) yield ['k', 1];
    }
  })([[1, 2]]),
);
check('[Map Entries] { [ { a: { b: [Object] } }, 1 ] }', new Map([[{ a: { b: { c: 1 } } }, 1]]).entries());
check("[String: 'ab'] { '5': 1 }", Object.assign(new String('ab'), { 5: 1 }));
check('{ Symbol(a\\nb): 1 }', { [Symbol('a\nb')]: 1 });
check('WeakRef {}', new WeakRef({}));
const cycle = {};
cycle.proxy = new Proxy(cycle, {});
check('Proxy(<ref *1> { proxy: [Circular *1] })', cycle.proxy);
// A line's length is counted in code units, and a column's width as a terminal shows it.
check(`[ '${'漢'.repeat(30)}', '${'字'.repeat(30)}' ]`, ['漢'.repeat(30), '字'.repeat(30)]);
check("[\n  '⌚', 'a', 'b',\n  'e\u0301',  'c', 'd',\n  'fg'\n]", [
  '⌚',
  'a',
  'b',
  'e\u0301',
  'c',
  'd',
  'fg',
]);

// Errors.
const frames = (...numbers) => numbers.map((number) => `\n    at f${number}`).join('');
const errorAt = (stack, options) => Object.assign(new Error('m', options), { stack: `Error: m${stack}` });
check('[Error: m]', Object.assign(Object.create(Error.prototype), { message: 'm' }));
check('[Error [TypeError]]', TypeError.prototype);
check('[Error [T]: m]', tagged(new Error('m'), 'T'));
check('[Error: a\n    at b]', new Error('a\n    at b'));
check("[Error: m] { code: 'X', [cause]: 1 }", Object.assign(new Error('m', { cause: 1 }), { code: 'X' }));
check('[Error: m\n    {\n      a: 1\n    }]', Object.assign(new Error('m'), { stack: { a: 1 } }));
check(
  '[Error: m]',
  Object.defineProperty(new Error('m'), 'stack', {
    get() {
      throw 1;
    },
  }),
);
check(
  `Error: m${frames(1, 2)}\n    ... 2 lines matching cause stack trace ...${frames(5)} {\n  [cause]: ` +
    `Error: m${frames(2, 3, 4, 5).replaceAll('\n', '\n  ')}\n}`,
  errorAt(frames(1, 2, 3, 4, 5), { cause: errorAt(frames(2, 3, 4, 5)) }),
);
check(
  `Error: m${frames(0, 1, 2)}\n    ... collapsed 8 duplicate lines matching above 2 lines 4 times...${frames(3)}`,
  errorAt(frames(0, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 3)),
);
check('Error: m\n    at /node_modules/\x1b[4m@a/b\x1b[24m/c', errorAt('\n    at /node_modules/@a/b/c'), {
  colors: true,
});

// Options.
check("[Function: f] { [length]: 0, [name]: 'f' }", { f() {} }.f, { showHidden: true });
check(
  'A { [x]: [Getter: 1] }',
  new (class A {
    #x = 1;
    get x() {
      return this.#x;
    }
    m() {}
  })(),
  { showHidden: true, getters: true },
);
assertTrue(
  inspect(new Uint16Array(1), { showHidden: true }).endsWith('[buffer]: ArrayBuffer { [byteLength]: 2 }\n]'),
);
const accessors = {
  get a() {
    throw 5;
  },
  get b() {
    return [1];
  },
  set b(value) {},
};
check('{ a: [Getter: <Inspection threw (5)>], b: [Getter/Setter] }', accessors, { getters: 'get' });
check('{ a: [Getter], b: [Getter/Setter] [ 1 ] }', accessors, { getters: 'set' });
check('Proxy [ [ 1 ], {} ]', new Proxy([1], {}), { showProxy: true });
check('[ 2, 1, a: 1, b: 2 ]', Object.assign([2, 1], { b: 2, a: 1 }), { sorted: true });
check('Set(2) { 2, 1 }', new Set([1, 2]), { sorted: (a, b) => b - a });
check("'ab'... 1 more character", 'abc', { maxStringLength: 2 });
check('[ -1_234.567_8, 1e+21, 123_456n ]', [-1234.5678, 1e21, 123456n], { numericSeparator: true });
check('{\n  a: [\n    1\n  ]\n}', { a: [1] }, { compact: false });
check('{ a:\n   { b: 1,\n     c: 2 } }', { a: { b: 1, c: 2 } }, { compact: true, breakLength: 5 });
check(
  '[Function: f] { k: \x1b[33m1\x1b[39m }',
  Object.assign(function f() {}, { k: 1 }),
  { colors: true },
);

// A class's own method.
check('[ 1 7 ]', [{ [custom]: (depth, options) => `${depth} ${options.maxArrayLength}` }], {
  maxArrayLength: 7,
});
assertSame(custom, inspect.custom);
assertThrows(
  () =>
    console.log({
      [custom]() {
        throw new RangeError('own');
      },
    }),
  RangeError,
  'own',
);
// It may change what is being listed.
const shrinking = [{ [custom]: () => ((shrinking.length = 0), 'first') }, 2];
assertTrue(inspect(shrinking).startsWith('[ first'));

// Built-ins that test or convert a value.
load('tests/js/optimizer/_tiers.js');

const join = (...parts) => parts.reduce((a, b) => a + b);
const values = [1, 1.5, -0, NaN, Infinity, 2 ** 40, '1', '', null, undefined, 1n, { valueOf: () => 2 }].map((a) => [a]);
for (const name of ['Boolean', 'Number', 'String', 'typeof Object', 'isFinite', 'isNaN']) agree(`${name}(a)`, values);
for (const name of ['isFinite', 'isInteger', 'isNaN']) agree(`Number.${name}(a)`, values);
agree('Object.is(a, b)', [[1, 1], [0, -0], [NaN, NaN], ['ab', join('a', 'b')], [1n, 1n]]);
agree('Object.is(a, "ab")', [['ab'], [join('a', 'b')], [1]]);
agree('String.prototype.valueOf.call(a)', [['a'], [new String('a')], [1]]);
agree('((type) => [type == "object", type === "function", type === "other"])(typeof a)', [[{}], [null], [Object], [1]]);

const owners = [
  [{ x: 1 }, 'x'],
  [{ x: 1 }, 'toString'],
  [{ x: 1 }, { toString: () => 'x' }],
  [[1, , 3], 1],
  [[1], '0'],
  [[1], 'length'],
  ['text', 2],
  [function () {}, 'prototype'],
  [new Uint8Array(1), 0],
  [new Proxy({ x: 1 }, {}), 'x'],
  [null, 'x'],
];
agree('Object.prototype.hasOwnProperty.call(a, b)', owners);
agree('Object.hasOwn(a, b)', owners);
agree('(() => { const own = []; for (const key in a) own.push(Object.hasOwn(b, key), delete b[key], Object.hasOwn(b, key)); return own.slice(2, 3); })()', [
  [{ x: 1 }, Object.freeze({ x: 1 })],
  [{ x: 1 }, { x: 1 }],
  [Object.create({ x: 1 }), {}],
  ['ab', 1],
]);

const frozen = Object.freeze([1.5, 2]);
agree('b in a', [[[1, , 3], 0], [[1, , 3], 1], [[1, , 3], 3], [[1, , 3], -1], [frozen, 1], [Object.setPrototypeOf([1, , 3], [1, 2]), 1]]);
agree('b in a', [[[0.5, , 3], 0], [[0.5, , 3], 1]]);
agree('a[b]', [[frozen, 0], [frozen, 2]]);

const iterables = [[new Map([[1, 2], ['a', 0.5]])], [[4, 5.5]], [[1, , 3]], [new Set([1, 2])], [new Uint8Array(2)], [frozen]];
for (const first of [0, 1]) {
  const inputs = iterables.slice(first);
  agree('(() => { const all = []; for (const [key, value] of a.entries()) all.push(0.5, key, value); return all; })()', inputs);
  agree('(() => { const all = []; for (const value of a.values()) all.push(value); return all; })()', inputs);
}
agree('[[0, ...a.keys()], Array.from(a.values()), [...a]]', iterables);
agree('a.map((item) => item).filter(Boolean)', [[[{}, 1]], [[1, 'a']], [[0.5, {}]], [[]]]);
agree('[a == b, a < b]', [['a', 'b'], ['b', 'a'], ['ā', 'a'], ['', ''], [1, '1']]);
agree('a == b', [[frozen, null], [frozen, frozen], [true, 1], [null, undefined], [NaN, NaN]]);
agree('a == b', [[true, false], [true, true], [true, 1], [0, -0]]);

const getter = { get x() { return 'got'; } };
for (const literal of ['{ ...a }', '{ y: 0, ...a, x: b }', '{ ...a, ...a, z: 1 }'])
  agree(`Object.entries(${literal})`, [[{ x: 1, y: 0.5 }, 1], [{ x: 'a', y: 2 }, 0.5], [{ x: 1, y: 0.5, 0: 1 }], [getter], [null], ['ab']]);
agree('Array.of(...a)', [[[1, 2]], [[0.5]], [[1, , 3]], ['ab'], [Object.assign([1], { *[Symbol.iterator]() {} })], [null]]);
agree('[a.startsWith("ab"), a.endsWith("bā"), a.endsWith("")]', [['abā'], ['a'], [''], ['bab'], [new String('ab')]]);
agree('String.fromCodePoint(a)', [[65], [0x101], [0x1f600], [-1], [0.5]]);
agree('parseInt(a)', values);
agree('Object.is(a, 1)', values);
agree('Object.getPrototypeOf(a) === Array.prototype', [[[]], [Object.create(null)], [1], [new Proxy({}, { getPrototypeOf: () => Array.prototype })]]);

agree('(a > b) - (a < b) + (a === b) * 2', [[1, 2], [2, 1], [1, 1], [0.5, NaN]]);
agree('(() => { const keys = []; for (const key in a) keys.push(key); return keys; })()', [
  [{ x: 1 }], [{ x: 1, 0: 1 }], [{}], [Object.create({ x: 1 })], [Object.getPrototypeOf(Object.create({ x: 1 }))], [new String('a')],
]);

const long = 'long enough for a slice';
for (const method of ['slice', 'substring']) {
  agree(`a.${method}(b, 5)`, [[long, 1], [long, -20], [long, 9], [long, 1.5], [long, undefined], [join(long, long), 2]]);
  agree(`a.${method}(b)`, [[long, 1], [long, -2], [long, 99]]);
}
agree('a.codePointAt(b)', [['abc', 1], ['abc', 3], ['abc', -1], ['a😀', 1], ['a😀', 2]]);

const texts = ['abcdef', join('abc', 'def'), join('abc', 'deg'), join('bbc', 'def'), join('abc', 'de'), 'āabcdef'.slice(1), 6, Symbol.iterator];
agree('a === "abcdef"', texts.map((a) => [a]));
agree(`(() => { switch (a) { case 'x': case 'y': return 0; case '': return 1; case 'abcdef': return 2; case '${long}': return 3; case '${long + long}': return 4; } })()`, [...texts, join('long enough', ' for a slice'), join(long, long), long.slice(99)].map((a) => [a]));
agree('Array.of.apply(null, a)', [[[1, 2]], [[1, , 3]], [frozen], [(function () { 'use strict'; arguments.length = 3; return arguments; })(1)]]);
agree('a === b', texts.flatMap((a) => [[a, 'abcdef'], [join('ab', 'cdef'), a]]));
agree('[a == b, 1 == b]', [['1', '1'], [1, '1'], [join('a', 'b'), 'ab'], [['ab'], 'ab'], [null, '']]);

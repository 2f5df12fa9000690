// Iteration and spread, over each kind of source.
load('tests/js/optimizer/_tiers.js');

const frozen = Object.freeze([1.5, 2]);
const iterables = [[new Map([[1, 2], ['a', 0.5]])], [[4, 5.5]], [[1, , 3]], [new Set([1, 2])], [new Uint8Array(2)], [frozen]];
for (const first of [0, 1]) {
  const inputs = iterables.slice(first);
  agree('(() => { const all = []; for (const [key, value] of a.entries()) all.push(0.5, key, value); return all; })()', inputs);
  agree('(() => { const all = []; for (const value of a.values()) all.push(value); return all; })()', inputs);
}
agree('[[0, ...a.keys()], Array.from(a.values()), [...a]]', iterables);
agree('a.map((item) => item).filter(Boolean)', [[[{}, 1]], [[1, 'a']], [[0.5, {}]], [[]]]);
agree('Array.of(...a)', [[[1, 2]], [[0.5]], [[1, , 3]], ['ab'], [Object.assign([1], { *[Symbol.iterator]() {} })], [null]]);
agree('Array.of.apply(null, a)', [[[1, 2]], [[1, , 3]], [frozen], [(function () { 'use strict'; arguments.length = 3; return arguments; })(1)]]);

const getter = { get x() { return 'got'; } };
for (const literal of ['{ ...a }', '{ y: 0, ...a, x: b }', '{ ...a, ...a, z: 1 }'])
  agree(`Object.entries(${literal})`, [[{ x: 1, y: 0.5 }, 1], [{ x: 'a', y: 2 }, 0.5], [{ x: 1, y: 0.5, 0: 1 }], [getter], [null], ['ab']]);

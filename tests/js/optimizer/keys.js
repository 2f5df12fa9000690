// Tests for a property, and walks over keys.
load('tests/js/optimizer/_tiers.js');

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

agree('(() => { const keys = []; for (const key in a) keys.push(key); return keys; })()', [
  [{ x: 1 }], [{ x: 1, 0: 1 }], [{}], [Object.create({ x: 1 })], [Object.getPrototypeOf(Object.create({ x: 1 }))], [new String('a')],
]);

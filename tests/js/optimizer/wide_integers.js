// Arithmetic that optimized code does in 64-bit words gives what doubles and BigInts give.
load('tests/js/optimizer/_tiers.js');

const limbs = [
  [9999999, 9999998],
  [0, 5],
  [0, -5],
  [-9999999, 9999998],
  [94906265, 94906265],
  [94906267, 94906267],
  [2 ** 31 - 1, 2 ** 31 - 1],
  [2 ** 31, 3],
  [1.5, 9999999],
  [NaN, 1],
  ['7', 9999999],
];
for (const source of [
  '(a * b + 7) % 1e7',
  '(a * b + a) / 1e7 | 0',
  'Math.floor((a * b + b) / 0x4000000)',
  'Math.trunc(a * b / 3e6)',
  '(a * b) % b',
  '(a * b + a * a) / a | 0',
  '((product) => [product & 0x3ffffff, product / 0x4000000 | 0, product | 0])(a * b + 1)',
]) {
  agree(source, limbs);
}

const bigints = [
  [0xcbf29ce484222325n, 0x100000001b3n],
  [0n, 0n],
  [-1n, 1n],
  [-(2n ** 64n), 2n ** 63n],
  [2n ** 200n + 5n, -(2n ** 70n) - 3n],
  [2n ** 5000n + 1n, 3n],
  [1, 2],
  [1n, 2],
];
for (const source of [
  'BigInt.asUintN(64, a * b)',
  'BigInt.asIntN(64, (a ^ b) - b)',
  'BigInt.asIntN(7, a + b)',
  '(a * b) & 0xffffffffffffffffn',
  '((a << 13n) | b) & 0xffffn',
  'BigInt.asUintN(64, a) >> 33n',
  'BigInt.asUintN(32, a >> 60n)',
  'BigInt.asUintN(64, a << 64n)',
  'BigInt.asUintN(8, a / b) + a % b',
  'a * b + a',
]) {
  agree(source, bigints);
}

// Typed arrays of BigInts are read and written as words.
for (const type of ['BigInt64Array', 'BigUint64Array']) {
  globalThis.words = new globalThis[type](2);
  const stores = [[5n, 0], [-1n, 1], [2n ** 63n, 0], [-(2n ** 70n) - 3n, 1], [1n, 2], [1n, -1], [7, 0], ['7', 0]];
  agree('(words[b] = a, words[b])', stores);
  agree('(words[0] = a, words[1] = words[0] * 3n + BigInt(b), [words[1], words[0] >> 1n])', stores);
}
agree('BigInt(a)', [[3], [-3], [-0], [2 ** 31], [2 ** 53], [1.5], ['12'], [true], [5n], [undefined]]);
agree('BigInt(a >>> 0)', [[3], [-3]]);

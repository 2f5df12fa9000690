// To text.
assertEquals(
  ['0', '1e+21', '100000000000000000000', '0.000001', '1e-7', '-1.5e-10', '5e-324', '123.456', '-Infinity'],
  [-0, 1e21, 1e20, 1e-6, 1e-7, -1.5e-10, 5e-324, 123.456, -Infinity].map(String),
);
assertEquals(
  ['-ff', '0.1', '3.243f6a8885a3'],
  [(-255).toString(16), (0.5).toString(2), Math.PI.toString(16)],
);
assertEquals('1' + '0'.repeat(70), (2 ** 70).toString(2));
assertEquals(
  ['1', '3', '1.00', '-0.00', '1e+21'],
  [[0.5], [2.5], [1.005, 2], [-1e-9, 2], [1e21, 2]].map(([n, d]) => n.toFixed(d)),
);
assertEquals(
  ['1.2345e+4', '1.23e+4', '0e+0'],
  [(12345).toExponential(), (12345).toExponential(2), (0).toExponential()],
);
assertEquals(
  ['1.2e+2', '0.000012', '1.0e-7'],
  [123, 0.0000123, 1e-7].map((n) => n.toPrecision(2)),
);
assertEquals(
  ['1,234,567.892', '-1,000', '0', '-0', '0.001', '1.001', '∞'],
  [1234567.8915, -999.9999, 1e-9, -0, 0.0005, 1.0005, Infinity].map((n) => n.toLocaleString()),
);
assertThrows(() => (1).toString(37), RangeError);
assertThrows(() => (1).toFixed(101), RangeError);
assertThrows(() => Number.prototype.valueOf.call('1'), TypeError);

// From text.
assertEquals(
  [0, 12, 0.5, 5, -0, 255, 8, 3, -Infinity],
  ['', '\u2028 12\ufeff', '.5', '5.', '-0', '0xFf', '0o10', '0b11', '-Infinity'].map(Number),
);
for (const text of ['.', '1e', '1_0', '-0x1', '0x', 'infinity', '1 2', '1n'])
  assertEquals(NaN, Number(text), text);
assertEquals([Infinity, 0, 1e21, 0], ['1e400', '1e-400', '0.001e24', '0e999999999999999999999'].map(Number));
assertEquals([1.5, 1, Infinity, NaN, 100], ['1.5px', '1e+', 'Infinityx', 'x', '1e2\u1234'].map(parseFloat));
assertEquals(
  [16, 0, -0, 35, NaN, NaN],
  [['0x10'], ['0x10', 10], ['-0'], ['z', 36], ['1', 37], ['2', 2]].map(([s, r]) => parseInt(s, r)),
);
// Numbers that print with an exponent, or as a fraction, cannot take the short way.
assertEquals(
  [12, -0, 1, 5, 18],
  [parseInt(12.9), parseInt(-0.5), parseInt(1e21), parseInt(5e-7), parseInt(12, 16)],
);
// A digit far below the precision breaks a tie.
assertEquals(
  [2 ** 53 * 16 ** 6, (2 ** 53 + 2) * 16 ** 6],
  [Number('0x20000000000001000000'), Number('0x20000000000001000001')],
);

assertEquals([true, false, false], [2 ** 53 - 1, 2 ** 53, '1'].map(Number.isSafeInteger));
assertEquals([true, false, false], [Number.isInteger(-0), Number.isNaN('x'), Number.isFinite(null)]);
class Subclass extends Number {}
assertEquals(4, new Subclass(3n) + 1);
assertSame(parseInt, Number.parseInt);

// Fractions with few decimals are written without the general search for the shortest digits.
for (const text of [
  '0.000001',
  '1e-7',
  '0.0000015',
  '-12.5',
  '0.30000000000000004',
  '999999999.999999',
  '1000000000.5',
])
  assertSame(text, String(Number(text)));

// Only a few decimal digits with nothing around them take parseInt's short way.
assertEquals(
  [7, 999999999, 4294967296, 1, 12, NaN, NaN],
  ['007', '999999999', '4294967296', '1:', ' 12', '/', ''].map((s) => parseInt(s)),
);
assertEquals([18, 18], [parseInt('12', 16), parseInt('12', { valueOf: () => 16 })]);

// A UTF-16 string is converted by other code than a Latin-1 one.
for (const text of [
  ...['.12345678901234567890', '12345678901234567890.', '1e400', '1e-400', '0e999999999999', '5e-324', '1.5E+3'],
  ...['9007199254740993', `9007199254740993.${'0'.repeat(2000)}1`, `0.${'0'.repeat(2000)}1e2001`, '1e-99999999999'],
]) {
  assertSame(Number(text), Number(`\u2003${text}`), text);
  assertSame(Number(text), parseFloat(`${text}\u0100`), text);
}

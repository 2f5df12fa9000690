// Skip: gc-stress (it computes with many BigInts)
// The remainder of two doubles is exact. BigInts give it by another way.
function scaled(number) {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(number)).buffer);
  const exponent = bits >> 52n;
  return exponent === 0n ? bits : ((bits % 2n ** 52n) + 2n ** 52n) << (exponent - 1n);
}
const magnitudes = [5e-324, 3e-310, 2 ** -1022, 1.7 * 2 ** -971, 1.3 * 2 ** -970, 1.1 * 2 ** -969, 1e-200, 0.01, 0.1, 1, 3,
  2 * Math.PI, 360, 2147483647, 2 ** 53 - 1, 1.9 * 2 ** 63, 1.9 * 2 ** 64, 1e22, 1e300, Number.MAX_VALUE];
for (const dividend of magnitudes) {
  for (const divisor of magnitudes) {
    const rest = dividend % divisor;
    assertEquals(scaled(dividend) % scaled(divisor), scaled(rest), `${dividend} % ${divisor}`);
    assertSame(Math.abs(rest), dividend % -divisor);
    assertSame(-rest, -dividend % divisor);
  }
  assertSame(dividend, dividend % Infinity);
  assertSame(-0, -0 % dividend);
  for (const rest of [dividend % 0, dividend % NaN, NaN % dividend, Infinity % dividend]) assertSame(NaN, rest);
}

// Each operation, on both sides of the boundary between word arithmetic and GMP.
const samples = [0n, -1n, 7n, 2n ** 63n - 1n, -(2n ** 63n), 2n ** 64n, -(3n ** 100n)];
for (const a of samples) {
  assertEquals(a, BigInt(String(a)));
  assertEquals(-a - 1n, ~a);
  assertEquals(a, (a << 70n) >> 70n);
  for (const b of samples) {
    assertEquals(a, a + b - b);
    assertEquals(a + b, (a & b) + (a | b));
    assertEquals(a ^ b, (a | b) - (a & b));
    assertEquals(a < b, a - b < 0);
    if (b !== 0n) assertEquals(a, (a / b) * b + (a % b));
  }
}
assertEquals('85070591730234615847396907784232501249', String(samples[3] * samples[3]));
assertEquals(
  [-2n, -1n, -3n, -1n, 0n, 20n],
  [-7n / 3n, -7n % 3n, -5n >> 1n, -5n >> (2n ** 70n), 0n << (2n ** 70n), 5n >> -2n],
);
assertEquals([1n, -1n, 0n], [0n ** 0n, (-1n) ** (2n ** 70n + 1n), 0n ** (2n ** 70n)]);
assertEquals(1n << 6400n, ((1n << 6400n) * 3n) / 3n);

assertEquals(
  [-1n, 255n, 0n, 2n ** 64n - 1n],
  [BigInt.asIntN(8, 255n), BigInt.asUintN(8, -1n), BigInt.asIntN(0, 1n), BigInt.asUintN(64, -1n)],
);
assertEquals(
  [-(2n ** 99n), 2n ** 100n - 1n, 5n],
  [BigInt.asIntN(100, 2n ** 99n), BigInt.asUintN(100, -1n), BigInt.asIntN(2 ** 50, 5n)],
);

assertEquals(
  [2 ** 200, 2 ** 200 + 2 ** 148, Infinity],
  [2n ** 200n + 2n ** 147n, 2n ** 200n + 2n ** 147n + 1n, 2n ** 1024n].map(Number),
);
assertEquals([2n ** 200n, 255n, 0n, -3n, 1n], [2 ** 200, ' 0xff ', '', '-3', true].map(BigInt));
assertEquals(
  [true, true, false, true],
  [2n ** 53n + 1n > 2 ** 53, 1n < 1.5, 1n < NaN, 2n ** 2000n < Infinity],
);
assertEquals(['-zz', '1,234,567'], [(-1295n).toString(36), 1234567n.toLocaleString()]);

for (const text of ['1n', '-', '-0x1', '1.0']) assertThrows(() => BigInt(text), SyntaxError);
for (const code of ['BigInt(0.5)', '1n / 0n', '2n ** -1n', '2n ** (2n ** 40n)', '1n << (1n << 31n)'])
  assertThrows(code, RangeError);
for (const code of ['1n + 1', '1n >>> 0n', 'new BigInt(1)', 'BigInt()']) assertThrows(code, TypeError);

// Operands of up to 127 bits are worked on in place. Shifting them up takes the general way to the same result.
for (const a of [2n ** 127n - 1n, 1n - 2n ** 127n, 2n ** 64n - 1n, -(2n ** 63n), 5n]) {
  for (const b of [2n ** 127n - 1n, -(2n ** 126n), 2n ** 63n, -1n]) {
    const [x, y] = [a << 200n, b << 200n];
    assertEquals(
      [
        (x + y) >> 200n,
        (x - y) >> 200n,
        (x * y) >> 400n,
        x / y,
        x % y >> 200n,
        (x & y) >> 200n,
        (x ^ y) >> 200n,
        x >> 137n,
      ],
      [a + b, a - b, a * b, a / b, a % b, a & b, a ^ b, a << 63n],
    );
  }
}

// At the end of the doubles, and beyond it.
for (const sign of [1, -1]) {
  const largest = BigInt(sign * Number.MAX_VALUE);
  assertEquals([true, sign * Number.MAX_VALUE], [largest == sign * Number.MAX_VALUE, Number(largest)]);
  for (const beyond of [largest * 2n, largest << 100000n]) {
    assertSame(sign * Infinity, Number(beyond));
    assertEquals([sign > 0, true, true], [beyond > sign * Number.MAX_VALUE, beyond < Infinity, beyond > -Infinity]);
  }
}

// Operands of one limb have a path of their own. Shifted up by three limbs, they go to GMP.
{
  const magnitudes = [0n, 1n, 7n, 2n ** 32n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n];
  const values = magnitudes.flatMap((magnitude) => [magnitude, -magnitude]);
  const up = (value) => value << 192n;
  for (const a of values) {
    let [next, previous] = [a, a];
    assertEquals([up(a) + up(1n), up(a) - up(1n)], [up(++next), up(--previous)]);
    for (const b of values) {
      assertEquals([up(a) + up(b), up(a) - up(b), up(a) * b], [up(a + b), up(a - b), up(a * b)]);
      assertEquals([up(a) < up(b), up(a) >= up(b), up(a) == up(b)], [a < b, a >= b, a == b]);
      if (b !== 0n) assertEquals([up(a) / up(b), up(a) % up(b)], [a / b, up(a % b)]);
    }
  }
}

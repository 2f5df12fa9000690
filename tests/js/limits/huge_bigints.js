// Skip: baseline, optimized, deoptimized, jitless, gc-stress (the arithmetic is the same in every mode, and slow)

// These are too large for one call of GMP. Remainders by a prime, which take one limb, check the pieces.
const prime = 1000000007n;
const residue = (value) => ((value % prime) + prime) % prime;
function powerResidue(base, exponent) {
  if (exponent === 0n) return 1n;
  return residue(powerResidue(base, exponent / 2n) ** 2n * (exponent % 2n ? base : 1n));
}

const large = (-12n) ** 6000001n;
assertEquals(powerResidue(-12n, 6000001n), residue(large));
const medium = (1n << 9000000n) / 7n;
const product = large * medium;
assertEquals(residue(residue(large) * residue(medium)), residue(product));

const dividend = -(product >> 19000000n);
for (const divisor of [medium, -(medium >> 8000000n), (1n << 9000000n) - 1n]) {
  const remainder = dividend % divisor;
  assertTrue(remainder >= 0n && remainder < (divisor < 0n ? -divisor : divisor));
  assertTrue((dividend / divisor) * divisor + remainder === dividend);
}
const nearlyExact = medium * 5n - 1n;
assertEquals(4n, nearlyExact / medium);

const digits = `-9${'0'.repeat(700000)}${'1234567'.repeat(60000)}`;
assertTrue(String(BigInt(digits)) === digits);
assertTrue(BigInt(`1${'0'.repeat(600000)}`) === 10n ** 600000n);
assertTrue(BigInt(`0x${medium.toString(16)}`) === medium);
assertEquals(5n, BigInt(`${'0'.repeat(100000)}5`));

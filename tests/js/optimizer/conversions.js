// Conversions of conversions.
load('tests/js/optimizer/_tiers.js');

// The check that a quotient is an integer takes the place of its truncation, and must then stay.
const truncated = (a, b, half) => ((a / b) | 0) + half;
assertEquals(2.5, optimize(truncated, 4, 2, 0.5));
assertEquals(1.5, truncated(3, 2, 0.5));

const multiplied = (a, b, half) => Math.imul(a / b, 1) + half;
assertEquals(2.5, optimize(multiplied, 4, 2, 0.5));
assertEquals(1.5, multiplied(3, 2, 0.5));

// A double that has passed the check for a Smi field meets an integer in a phi.
function throughField(value, replaces) {
  const box = { field: Math.abs(value) };
  if (replaces) box.field = 3;
  return box.field * 2;
}
throughField(1, false);
assertEquals(6, optimize(throughField, 2, true));
assertEquals(4, throughField(-2, false));
assertEquals(1, throughField(0.5, false));

// A check for a Smi is on a load, which gives way to the unboxed number that was stored.
function countsLarge(value) {
  let captured = Math.abs(value | 0);
  let count = 0;
  for (let i = 0; i < 3; i++) {
    if (captured <= 0x3fffffff) continue;
    count++;
  }
  return [count, () => captured++];
}
countsLarge();
%OptimizeFunctionOnNextCall(countsLarge);
assertEquals(3, countsLarge(0x40000000)[0]);

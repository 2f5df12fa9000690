import Decimal from 'decimal.js';

export const makeInput = (random, size) =>
  random.list(size, () => `${1 + random.below(999)}.${random.below(1e6)}`);

export function run(numbers) {
  const Precise = Decimal.clone({ precision: 60 });
  return numbers.map((text) =>
    new Precise(text).sqrt().plus(new Precise(text).ln()).dividedBy(7).exp().toFixed(40),
  );
}

feature('math', (size) => {
  const items = list(size);
  return () => Math.round(sum(items, (x) => Math.sqrt(x) + Math.floor(x / 3) + Math.sin(x) + x ** 1.5));
});

feature('integer-text', (size) => {
  const items = list(size, scramble);
  return () => sum(items, (item) => parseInt(keep(String(item)), 10) + keep(item.toString(16)).length);
});

feature('double-text', (size) => {
  const items = list(size, (i) => scramble(i) / 7);
  return () => sum(items, (item) => Number(keep(String(item))));
});

feature('toFixed', (size) => {
  const items = list(size, (i) => scramble(i) / 7);
  return () => items.map((item) => item.toFixed(2));
});

feature('predicates', (size) => {
  const items = list(size, (i) => i / 2);
  return () =>
    sum(items, (item) => Number.isInteger(item) + isNaN(item) + Number.isFinite(item) + Object.is(item, 1));
});

feature('bigint-small', (size) => () => {
  let state = 1n;
  for (let i = 0; i < size; i++) state = BigInt.asUintN(64, state * 6364136223846793005n + 1n);
  return String(state);
});

feature('bigint-large', (size) => {
  const modulus = (1n << 1279n) - 1n;
  return () => {
    let state = 3n;
    for (let i = 0; i < size; i++) state = (state * state) % modulus;
    return String(state);
  };
});

// Flags: --verify-heap --max-heap-size=96
// Skip: gc-stress (it needs a full young generation)
// While most cells survive, young blocks become old where they are. Their cells still behave as old ones do.
const kept = [];
const weak = new WeakMap();
for (let i = 0; i < 170_000; i++) {
  const item = { i, list: Array(20).fill(i), later: null };
  kept.push(item);
  if (i % 1000 === 0) weak.set(item, new Uint8Array(64).fill(i / 1000));
  if (i >= 5000) kept[i - 5000].later = { i };
}

function check(item) {
  assertSame(item.i, item.list[19]);
  assertSame(item.i < 165_000 ? item.i + 5000 : undefined, item.later?.i);
  if (item.i % 1000 === 0) assertSame(item.i / 1000, weak.get(item)[63]);
}
kept.forEach(check);

const few = kept.splice(0).filter((item) => item.i % 500 === 0);
gc();
Array.from({ length: 100_000 }, (_, i) => [i]);
gc();
assertSame(340, few.length);
few.forEach(check);

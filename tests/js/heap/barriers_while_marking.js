// Flags: --verify-heap --gc-interval=200
// Optimized code skips the barrier for an old value, but not while the marker could then miss that value.
load('tests/js/optimizer/_tiers.js');

const count = 5000;
const holders = Array.from({ length: count }, (_, n) => ({ item: { n } }));
let box = { item: { n: count } };
gc();
gc();

// When marking starts, one old item is held by a young box alone. It then moves to a holder that is marked.
function exchange(holder) {
  const taken = holder.item;
  holder.item = box.item;
  box.item = null;
  box = { item: taken };
}
optimize(exchange, holders[0]);
function exchangeAll() {
  for (let step = 0; step < 4 * count; step++) exchange(holders[step % count]);
}
%NeverOptimizeFunction(exchangeAll);
exchangeAll();

const total = holders.reduce((sum, holder) => sum + holder.item.n, box.item.n);
assertEquals((count * (count + 1)) / 2, total);

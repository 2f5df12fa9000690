// Flags: --verify-heap --single-threaded
// Skip: gc-stress (it marks the whole heap at once, and the heap is large)
// Optimized code skips the barrier for an old value, but not while the marker could then miss that value.
load('tests/js/optimizer/_tiers.js');

const count = 100000;
const holders = Array.from({ length: count }, (_, n) => ({ item: { n } }));
gc();
gc();

// Each item has one reference, which moves between holders that the marker has visited and others.
function swap(first, second) {
  const item = first.item;
  first.item = second.item;
  second.item = item;
}
function shuffle() {
  // Texts that outlive a scavenge keep the marker going, in steps.
  const recent = [];
  for (let step = 0; step < 4000; step++) {
    recent[step % 500] = 'x'.repeat(10000).toUpperCase();
    for (let i = 0; i < 10; i++) swap(holders[(step * 7919 + i) % count], holders[(step * 104729 + i) % count]);
  }
}
%NeverOptimizeFunction(shuffle);
optimize(swap, holders[0], holders[1]);
shuffle();

assertEquals((count * (count - 1)) / 2, holders.reduce((sum, holder) => sum + holder.item.n, 0));

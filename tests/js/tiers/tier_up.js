// Flags: --single-threaded
// Skip: baseline, jitless, optimized, deoptimized (these modes choose the tiers)
// Skip: gc-stress (constant collections take code and feedback away)

function tierOf(f) {
  const tiers = [%ActiveTierIsIgnition(f) && 'interpreter', %ActiveTierIsSparkplug(f) && 'baseline', %ActiveTierIsTurbofan(f) && 'optimizer'];
  return tiers.filter(Boolean).join();
}

// By being called.
const square = (x) => x * x;
function callUntilItChanges() {
  const before = tierOf(square);
  for (let round = 0; round < 1000; round++) {
    for (let i = 0; i < 100; i++) if (square(i) !== i * i) assertUnreachable();
    const now = tierOf(square);
    if (now !== before) return now;
  }
  return before;
}
%NeverOptimizeFunction(callUntilItChanges);
square(1);
assertEquals('interpreter', tierOf(square));
assertEquals('baseline', callUntilItChanges());
assertEquals('optimizer', callUntilItChanges());

// In the one call of a function with a loop.
function loop() {
  const startsInterpreted = %ActiveTierIsIgnition(loop);
  let reachesBaseline = false;
  let sum = 0;
  let i = 0;
  for (; i < 1e6 && !%CurrentFrameIsTurbofan(); i++) {
    reachesBaseline = %ActiveTierIsSparkplug(loop) || reachesBaseline;
    sum += 2;
  }
  return [startsInterpreted, reachesBaseline, i < 1e6, sum === 2 * i];
}
assertEquals([true, true, true, true], loop());

// Skip: default, jitless, optimized, deoptimized, gc-stress (it is about --always-baseline)

function first() {
  return %ActiveTierIsSparkplug(first);
}
assertTrue(first());

// Skip: default, jitless, optimized, deoptimized, gc-stress, cached (it is about --always-baseline)

function first() {
  return %ActiveTierIsSparkplug(first);
}
assertTrue(first());

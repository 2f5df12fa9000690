// Skip: default, baseline, optimized, deoptimized, gc-stress, cached (it is about --jitless)

function hot() {
  for (let i = 0; i < 1e5; i++);
}
hot();
%OptimizeFunctionOnNextCall(hot);
hot();
assertTrue(%ActiveTierIsIgnition(hot));

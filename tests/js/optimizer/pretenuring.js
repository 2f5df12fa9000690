// Skip: gc-stress, jitless, baseline, deoptimized (it needs a long optimized loop)
// Flags: --max-heap-size=48

// A loop whose allocation turns out to last still deoptimizes when an assumption fails afterwards.
var constant = 1;
function change(index) {
  if (index === 990000) constant = 2;
}
%NeverOptimizeFunction(change);

function build() {
  let list = null;
  let seen = 0;
  for (let index = 0; index < 1e6; index++) {
    list = { list, index };
    if (index % 1000 === 0) change(index);
    seen = constant;
  }
  return [seen, list.index];
}
assertEquals([2, 999999], build());

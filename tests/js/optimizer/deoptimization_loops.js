// Code that fails in the same way at every call soon stops deoptimizing.
load('tests/js/optimizer/_tiers.js');

function assertSettles(f, ...values) {
  const outcomes = new Set();
  for (let i = 0; i < 10; i++) {
    try {
      outcomes.add(f(...values));
    } catch (error) {
      outcomes.add(String(error));
    }
    %OptimizeFunctionOnNextCall(f);
  }
  assertEquals(1, outcomes.size, String(f));
  assertOptimized(f);
}

assertSettles(() => {
  const read = () => late;
  const early = read();
  let late = early;
});
assertSettles((callee) => callee(), undefined);
assertSettles((callee) => callee(...[1]), null);
assertSettles((callee) => new callee(), () => {});
assertSettles((array, index) => array[index], new Uint8Array(2), 2 ** 30 - 1);
assertSettles((array, index) => array[index], [1], -1);
assertSettles(([first]) => first, Object.assign([1, 2], { extra: 1 }));

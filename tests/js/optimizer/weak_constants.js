// Optimized code keeps no object alive, unless it is running.
load('tests/js/optimizer/_tiers.js');

const call = (callback) => callback().length;
let reference;
function optimizeForOneClosure() {
  const data = [1, 2, 3];
  reference = new WeakRef(data);
  assertSame(3, optimize(call, () => data));
}
%NeverOptimizeFunction(optimizeForOneClosure);
optimizeForOneClosure();

// The code has the array as a constant, and by then nothing else refers to it.
const holder = { inner: null };
function dropAndCollect(now) {
  if (!now) return;
  holder.inner = null;
  gc();
}
%NeverOptimizeFunction(dropAndCollect);
function callThenCollect(now) {
  const data = holder.inner();
  dropAndCollect(now);
  return data;
}
function install() {
  const data = [4, 5, 6];
  holder.inner = () => {};
  holder.inner = () => data;
  for (let run = 0; run < 3; run++) callThenCollect(false);
  %OptimizeFunctionOnNextCall(callThenCollect);
  callThenCollect(false);
}
%NeverOptimizeFunction(install);
install();
assertEquals([4, 5, 6], callThenCollect(true));

testAsync(async () => {
  await new Promise((resolve) => setTimeout(resolve));
  gc();
  assertSame(undefined, reference.deref());
  assertDeoptimized(call);
  assertSame(2, call(() => 'ab'));
});

// A handler that has run is compiled with its function.
load('tests/js/optimizer/_tiers.js');

function fail(value) {
  if (value !== undefined) throw value;
}
%NeverOptimizeFunction(fail);

// Variables have the values that they had at the call that threw.
function stages(first, second) {
  let stage = 0.5;
  try {
    fail(first);
    stage += 1;
    fail(second);
    stage += 1;
  } catch (error) {
    return [stage, error, %CurrentFrameIsTurbofan()];
  }
  return [stage];
}
for (let i = 0; i < 3; i++) {
  stages(undefined, 'b');
  stages();
}
const [stage, error, stayedOptimized] = optimize(stages, 'a');
assertEquals([0.5, 'a'], [stage, error]);
if (testChoosesTiers) assertTrue(stayedOptimized);
assertEquals([1.5, 'b'], stages(undefined, 'b').slice(0, 2));
assertEquals([2.5], stages());
assertOptimized(stages);

// An inlined callee's `finally` runs on the way to its caller's `catch`.
function inner(log, value) {
  try {
    fail(value);
  } finally {
    log.push('finally');
  }
}
function outer(value) {
  const log = [];
  try {
    inner(log, value);
  } catch (error) {
    log.push(error);
  }
  return log;
}
assertEquals(['finally', 7], optimize(outer, 7));

// The first exception is handled by the interpreter, and the next compilation has the handler.
function guarded(value) {
  try {
    fail(value);
    return 'returned';
  } catch {
    return 'caught';
  }
}
assertEquals('returned', optimize(guarded));
assertEquals('caught', guarded(1));
assertEquals('caught', optimize(guarded, 1));

// A call that invalidates its caller, and then throws, reaches the handler all the same.
function invalidateAndFail(really) {
  if (really) %DeoptimizeFunction(invalidated);
  throw 'thrown';
}
%NeverOptimizeFunction(invalidateAndFail);
function invalidated(really, x) {
  const kept = x * 1.5;
  try {
    invalidateAndFail(really);
  } catch (error) {
    return [error, kept];
  }
}
optimize(invalidated, false, 1);
assertEquals(['thrown', 4.5], invalidated(true, 3));

// Boxing the registers of a generator may collect while they are being saved.
// Flags: --gc-interval=1
load('tests/js/optimizer/_tiers.js');

function* fractions(start) {
  const a = start + 0.1;
  const b = start + 0.2;
  const c = start + 0.3;
  const d = start + 0.4;
  const e = start + 0.6;
  yield;
  return [a, b, c, d, e];
}
%NeverOptimizeFunction(finish);
function finish(generator) {
  generator.next();
  return generator.next().value;
}

const expected = finish(fractions(1));
for (let i = 0; i < 100; i++) {
  %OptimizeFunctionOnNextCall(fractions);
  assertEquals(expected, finish(fractions(1)));
}

// Assertions about tiers. They hold in the modes where the test decides what is optimized; in the others a
// test only checks its values.

const testChoosesTiers = (() => {
  const neverOptimizes = 2;
  const probe = () => {};
  probe();
  probe();
  // Constant collections take feedback away at any moment.
  const collectsConstantly = Array.from({ length: 20 }, () => ({})).some((object) => !%InYoungGeneration(object));
  return (%GetOptimizationStatus(probe) & neverOptimizes) === 0 && !%ActiveTierIsTurbofan(probe) && !collectsConstantly;
})();

function assertOptimized(f) {
  if (testChoosesTiers) assertTrue(%ActiveTierIsTurbofan(f), f + ' is optimized');
}

function assertDeoptimized(f) {
  if (testChoosesTiers) assertFalse(%ActiveTierIsTurbofan(f), f + ' is optimized');
}

// Warms a function with these arguments, and returns the result of a call that stays in optimized code.
function optimize(f, ...values) {
  for (let i = 0; i < 3; i++) f(...values);
  %OptimizeFunctionOnNextCall(f);
  const result = f(...values);
  assertOptimized(f);
  return result;
}
%NeverOptimizeFunction(optimize);

// An expression of `a` and `b` is optimized for its first input, and must then agree with the interpreter on each.
function agree(source, inputs) {
  const reference = new Function('a', 'b', `return ${source}; // reference`);
  %NeverOptimizeFunction(reference);
  const outcome = (f, values) => {
    try {
      return f(...values);
    } catch (error) {
      return error.constructor;
    }
  };
  inputs.forEach((values, index) => {
    const f = new Function('a', 'b', `return ${source}; // ${index}`);
    optimize(f, ...inputs[0]);
    assertEquals(outcome(reference, values), outcome(f, values), `${source}, input ${index}`);
  });
}

// Runs `work`, which would fill the young generation many times over if it allocated in each of its steps.
function assertNoAllocation(work) {
  if (!testChoosesTiers) return;
  %Scavenge();
  const marker = {};
  work(3e6);
  assertTrue(%InYoungGeneration(marker), work + ' allocates nothing');
}
%NeverOptimizeFunction(assertNoAllocation);

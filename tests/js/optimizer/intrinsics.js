// Skip: baseline, jitless, optimized, deoptimized (the test chooses the tiers)

const [isFunction, optimized, byTopTier, interpreted] = [1, 8, 32, 64];
const statusOf = (f) => %GetOptimizationStatus(f) & (isFunction | optimized | byTopTier | interpreted);

const increment = (x) => x + 1;
%PrepareFunctionForOptimization(increment);
increment(1);
assertEquals(isFunction | interpreted, statusOf(increment));
%OptimizeFunctionOnNextCall(increment);
assertFalse(%ActiveTierIsTurbofan(increment));
increment(1);
assertEquals(isFunction | optimized | byTopTier, statusOf(increment));
assertTrue(%ActiveTierIsTurbofan(increment));
%DeoptimizeFunction(increment);
assertEquals(isFunction, statusOf(increment) & ~interpreted);

// The very next call runs optimized code, from either tier.
const isOptimized = () => %CurrentFrameIsTurbofan();
isOptimized();
for (let round = 0; round < 2; round++) {
  %OptimizeFunctionOnNextCall(isOptimized);
  assertTrue(isOptimized());
  %DeoptimizeFunction(isOptimized);
  assertFalse(isOptimized());
}

const never = () => 1;
%NeverOptimizeFunction(never);
%OptimizeFunctionOnNextCall(never);
never();
assertFalse(%ActiveTierIsTurbofan(never));

assertThrows(() => %OptimizeFunctionOnNextCall(1), TypeError);
assertThrows(() => %OptimizeFunctionOnNextCall(Math.abs), TypeError);
assertThrows(() => %HaveSameMap({}), TypeError, '%HaveSameMap takes 2 arguments');
assertThrows('%NoSuchIntrinsic()', SyntaxError);

// A running loop moves into optimized code, and out again.
load('tests/js/optimizer/_tiers.js');

function assertEntered(wasOptimized) {
  if (testChoosesTiers) assertTrue(wasOptimized);
}

(function keepsItsVariables(text) {
  let sum = 0.5;
  let captured = 0;
  let wasOptimized = false;
  const bump = () => captured++;
  for (let i = 0; i < 10; i++) {
    if (i === 4) %OptimizeOsr();
    wasOptimized = %CurrentFrameIsTurbofan();
    sum += i;
    bump();
  }
  assertEntered(wasOptimized);
  assertEquals([45.5, 10, 'kept', 1], [sum, captured, text, arguments.length]);
})('kept');

(function entersAnInnerLoop() {
  let count = 0;
  let wasOptimized = false;
  try {
    for (const outer of [1, 2, 3]) {
      for (let inner = 0; inner < 4; inner++) {
        if (outer === 2 && inner === 1) %OptimizeOsr();
        wasOptimized = %CurrentFrameIsTurbofan() || wasOptimized;
        count += outer;
      }
    }
    throw count;
  } catch (thrown) {
    assertEquals(24, thrown);
  }
  assertEntered(wasOptimized);
})();

(function leavesInTheMiddle() {
  const values = [1, 2, 3, 4, 5, 6, 'a', 8];
  let total = 0;
  let wasOptimized = false;
  for (let i = 0; i < values.length; i++) {
    if (i === 2) %OptimizeOsr();
    wasOptimized = %CurrentFrameIsTurbofan() || wasOptimized;
    total += values[i];
  }
  assertEntered(wasOptimized);
  assertEquals('21a8', total);
})();

function* inGenerator() {
  for (let round = 0; round < 2; round++) {
    let sum = 0;
    let wasOptimized = false;
    for (let i = 0; i < 6; i++) {
      if (i === 2) %OptimizeOsr();
      wasOptimized = %CurrentFrameIsTurbofan();
      sum += i + round;
    }
    assertEntered(wasOptimized);
    yield sum;
  }
}
assertEquals([15, 21], [...inGenerator()]);

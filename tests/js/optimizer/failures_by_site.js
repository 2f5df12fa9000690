// However many of its sites surprise the optimizer, a function is optimized again.
load('tests/js/optimizer/_tiers.js');

const count = 60;
const cases = Array.from({ length: count }, (_, i) => `case ${i}: return a * ${i + 2} + b;`);
const step = new Function('opcode', 'a', 'b', `switch (opcode) { ${cases.join('\n')} }`);

for (let opcode = 0; opcode < count; opcode++) {
  // First the case has never run, and then its guess of integers fails.
  assertEquals(opcode + 3, optimize(step, opcode, 1, 1));
  assertEquals(opcode + 2.5, step(opcode, 1, 0.5));
}
optimize(step, 0, 1, 0.5);
for (let opcode = 0; opcode < count; opcode++) assertEquals(opcode + 2.5, step(opcode, 1, 0.5));
assertOptimized(step);

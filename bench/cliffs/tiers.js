// Programs that an engine may leave in slow code for good.

cliff('computed-method-name', 100_000, (size) => {
  const types = list(80, (index) => `Node${index}`);
  class Visitor {}
  for (const [index, type] of types.entries())
    Visitor.prototype[`visit${type}`] = (node) => node.value + index;
  class Checker extends Visitor {}
  class StrictChecker extends Checker {}
  const nodes = types.map((type) => ({ type, value: 1 }));
  const visitor = new StrictChecker();
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) {
      for (const node of nodes) total += visitor['visit' + node.type](node);
    }
    return total;
  };
});

const opcodeCount = 120;

// A virtual machine whose program has the first so many opcodes in turn.
function makeMachine() {
  const statements = [
    (opcode) => `a = (a + b + ${opcode}) | 0`,
    (opcode) => `b = b ^ (a >>> ${(opcode % 13) + 1})`,
    (opcode) => `memory[(a + ${opcode}) & 1023] = b`,
    (opcode) => `a = (Math.imul(a, ${2 * opcode + 1}) + memory[b & 1023]) | 0`,
    (opcode) => `b = (((b << 5) | (b >>> 27)) + ${opcode}) | 0`,
  ];
  const cases = list(
    opcodeCount,
    (opcode) => `case ${opcode}: ${statements[opcode % statements.length](opcode)}; break;`,
  );
  const interpret = new Function(
    'code',
    'memory',
    `let a = 1, b = 2;
     for (let step = 0; step < 10000; step++) {
       switch (code[step & 255]) { ${cases.join('\n')} }
     }
     return a ^ b;`,
  );
  return (usedOpcodes, runs) => {
    const code = Uint8Array.from(list(256, (index) => index % usedOpcodes));
    const memory = new Int32Array(1024);
    let bits = 0;
    for (let run = 0; run < runs; run++) bits ^= interpret(code, memory);
    return bits;
  };
}

cliff('opcodes-at-once', 5000, (size) => {
  const run = makeMachine();
  return () => run(opcodeCount, size);
});

// Each opcode that runs for the first time may cost the machine its optimized code.
cliff('opcodes-gradually', 5000, (size) => {
  const run = makeMachine();
  for (let usedOpcodes = 5; usedOpcodes < opcodeCount; usedOpcodes += 2) run(usedOpcodes, 100);
  return () => run(opcodeCount, size);
});

// A new function must still be optimized once the heap has held a gigabyte of ever larger strings.
cliff('after-a-peak', 30_000_000, (size) => {
  const records = [];
  function holdStrings(count, megabytes) {
    const texts = [];
    for (let i = 0; i < count; i++) {
      const text = 'x'.repeat(megabytes << 20);
      keep(text.indexOf('y')); // Makes it flat.
      texts.push(text);
      records.push(new Array(16384).fill(i));
    }
  }
  holdStrings(10, 100);
  holdStrings(7, 160);
  holdStrings(4, 250);
  records.length = 0;
  return () => {
    let average = 0.5;
    for (let i = 0; i < size; i++) {
      const point = { x: i * 0.5, y: average };
      average = point.x * 1e-9 + point.y * 0.999;
    }
    return average;
  };
});

// Numbers beyond the Smis are overwritten in place, in fields, captured variables and globals.
load('tests/js/optimizer/_tiers.js');

const next = (state) => (Math.imul(state, 1103515245) + 12345) | 0;
function reference(steps) {
  let state = 2 ** 30;
  for (let i = 0; i < steps; i++) state = next(state);
  return state;
}

// A field of int32s. Each way to read it gives a copy.
class Generator {
  state = 2 ** 30;
  advance(steps) {
    for (let i = 0; i < steps; i++) this.state = next(this.state);
    return this.state;
  }
}
const advance = (generator, steps) => generator.advance(steps);
const generator = new Generator();
assertEquals(reference(40), optimize(advance, generator, 10));
const copies = [generator.state, { ...generator }.state, Object.values(generator)[0]];
for (const key in generator) copies.push(generator[key]);
assertNoAllocation((steps) => advance(generator, steps));
advance(generator, 1);
assertEquals(Array(4).fill(reference(40)), copies);

// It goes on to doubles, and to anything.
const older = new Generator();
for (const value of [0.5, -0, 2 ** 32, 'text']) {
  generator.state = value;
  assertEquals(value, generator.state);
  assertEquals(2 ** 30, older.state);
}

// Captured variables.
function makeCounter(sum) {
  let state = 2 ** 30;
  const list = arguments;
  return {
    run(steps) {
      for (let i = 0; i < steps; i++) {
        state = next(state);
        sum += 0.25;
      }
    },
    read: () => [state, sum, list[0], eval('sum')],
    write: (value) => (state = value),
  };
}
const counter = makeCounter(0.5);
optimize(counter.read);
optimize(counter.run, 10);
const before = counter.read();
counter.run(10);
assertEquals([reference(40), 10.5, 10.5, 10.5], before);
assertEquals([reference(50), 13, 13, 13], counter.read());
assertNoAllocation(counter.run);
for (const value of [1, 0.5, undefined, '7']) {
  counter.write(value);
  counter.run(1);
  assertEquals(next(value), counter.read()[0]);
}

// Each iteration's copy of a variable has a box of its own.
function closures() {
  const made = [];
  for (let x = 0.5; x < 4; x += 1) made.push(() => x);
  return made.map((read) => read());
}
assertEquals([0.5, 1.5, 2.5, 3.5], optimize(closures));

// Globals, by name and as properties.
var total = 0.5;
let lexical = 2 ** 30;
function accumulate(steps) {
  for (let i = 0; i < steps; i++) {
    total += 0.25;
    lexical = next(lexical);
  }
}
const readGlobals = () => [total, lexical, globalThis.total, Object.getOwnPropertyDescriptor(globalThis, 'total').value];
const readFrom = (object) => object.total;
for (let i = 0; i < 10; i++) readFrom({ ['key' + i]: 0, total: i });
optimize(readFrom, { total: 1 });
optimize(readGlobals);
optimize(accumulate, 10);
const early = [...readGlobals(), readFrom(globalThis), readFrom(globalThis)];
assertNoAllocation(accumulate);
accumulate(1);
assertEquals([10.5, reference(40), 10.5, 10.5, 10.5, 10.5], early);
const last = total;
Object.defineProperty(globalThis, 'total', { writable: false });
accumulate(1);
assertEquals(last, total);

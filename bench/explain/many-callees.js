// One call in a hot loop reaches four small functions.

const increment = (value) => value + 1;
const double = (value) => (value * 2) & 0xffff;
const flip = (value) => value ^ 0x55;
const halve = (value) => value >> 1;
const operations = [increment, double, flip, halve];

// This call has as many targets, but runs four times.
const checks = operations.map((operation) => operation(8));

function run(value) {
  for (let step = 0; step < 4000; step++) {
    value = operations[step & 3](value); // Slow: megamorphic-call
  }
  return value;
}

let result = checks.length;
for (let round = 0; round < 8000; round++) result = run(result + round);
console.log(result);

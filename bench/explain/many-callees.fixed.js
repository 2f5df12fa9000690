// many-callees.js, with the change that its first finding asks for.

const increment = (value) => value + 1;
const double = (value) => (value * 2) & 0xffff;
const flip = (value) => value ^ 0x55;
const halve = (value) => value >> 1;
const operations = [increment, double, flip, halve];

const checks = operations.map((operation) => operation(8));

function run(value) {
  for (let step = 0; step < 4000; step += 4) {
    value = halve(flip(double(increment(value))));
  }
  return value;
}

let result = checks.length;
for (let round = 0; round < 8000; round++) result = run(result + round);
console.log(result);

// deoptimization.js, with the change that its first finding asks for.

class Filter {}

Filter.prototype.bias = 0;
Filter.prototype.bias = 1;
const filter = new Filter();

function apply(samples) {
  let sum = 0;
  for (let index = 0; index < samples.length; index++)
    sum = (sum + samples[index] * 3 + filter.bias) & 0xffff;
  return sum;
}

const samples = Int32Array.from({ length: 500 }, (_, index) => index);
const seen = new Set();
let result = 0;
for (let round = 0; round < 60000; round++) {
  if (round % 1000 === 0) seen.add(round);
  result = (result + apply(samples)) % 1000003;
}
console.log(result);

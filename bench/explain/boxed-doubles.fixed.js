// boxed-doubles.js, with the change that its first finding asks for.

const weights = [1, 2, 3, 4];
weights[0] = 0.5;

const levels = Array.from({ length: 4000 }, (_, index) => index + 0.5);
levels.push(NaN);

function smooth() {
  const keep = weights[0];
  for (let index = 0; index < 4000; index++) levels[index] = levels[index] * keep + 0.3;
}

for (let round = 0; round < 8000; round++) smooth();
const result = Math.round(levels[3999] * 1000);
console.log(result);

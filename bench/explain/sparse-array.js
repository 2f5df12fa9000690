// One store far past the end turns an array into a dictionary.

// Sparse too, but read once.
const errorCodes = [];
errorCodes[404] = 4;
errorCodes[50000] = 5;

const scores = [];
for (let index = 0; index < 2000; index++) scores[index] = index % 11;
const record = 999999;
scores[record] = 10; // Slow: elements-kind

function sumScores() {
  let sum = 0;
  for (let index = 0; index < 2000; index++) sum += scores[index];
  return sum;
}

let result = errorCodes[404];
for (let round = 0; round < 3000; round++) result = (result + sumScores()) % 1000003;
console.log(result);

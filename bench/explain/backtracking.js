// A pattern nests one repetition in another, and meets text that nearly matches.

const lines = Array.from({ length: 400 }, (_, index) =>
  index % 40 === 0 ? 'these words nearly make it!' : 'these words match',
);

function count() {
  let matches = 0;
  for (const line of lines) {
    // Nested too, but the space leaves only one way to match.
    if (/^(\w+ )*\w+$/.test(line)) matches++;
    if (/^(\w+\s?)*$/.test(line)) matches++; // Slow: backtracking
  }
  return matches;
}

let result = 0;
for (let round = 0; round < 10; round++) result += count();
console.log(result);

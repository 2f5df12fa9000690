// backtracking.js, with the change that its first finding asks for.

const lines = Array.from({ length: 400 }, (_, index) =>
  index % 40 === 0 ? 'these words nearly make it!' : 'these words match',
);

function count() {
  let matches = 0;
  for (const line of lines) {
    if (/^(\w+ )*\w+$/.test(line)) matches++;
    if (/^(\w+\s)*\w*$/.test(line)) matches++;
  }
  return matches;
}

let result = 0;
for (let round = 0; round < 10; round++) result += count();
console.log(result);

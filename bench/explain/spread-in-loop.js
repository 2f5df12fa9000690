// A list is built by copying all of it for each new element.

const defaults = [1, 2, 3];

function collect(count) {
  let all = [];
  for (let index = 0; index < count; index++) {
    // A spread in the same loop, but of three elements.
    const row = [...defaults, index];
    all = [...all, row.length + index]; // Slow: allocation
  }
  return all;
}

const result = collect(25000).reduce((sum, value) => (sum + value) % 1000003);
console.log(result);

// spread-in-loop.js, with the change that its first finding asks for.

const defaults = [1, 2, 3];

function collect(count) {
  const all = [];
  for (let index = 0; index < count; index++) {
    const row = [...defaults, index];
    all.push(row.length + index);
  }
  return all;
}

const result = collect(25000).reduce((sum, value) => (sum + value) % 1000003);
console.log(result);

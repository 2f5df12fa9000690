feature('push-pop', (size) => () => {
  const stack = keep([]);
  for (let i = 0; i < size; i++) stack.push(i);
  let total = 0;
  while (stack.length) total += stack.pop();
  return total;
});

feature('queue', (size) => () => {
  const queue = keep(list(size));
  let total = 0;
  while (queue.length) total += queue.shift();
  return total;
});

feature('callbacks', (size) => {
  const items = list(size);
  return () =>
    items
      .map((x) => x * 3)
      .filter((x) => x & 1)
      .reduce((a, b) => a + b, 0);
});

feature('indexOf', (size) => {
  const items = records(size);
  return () => items.indexOf(items[size - 1]) + items.includes(null);
});

feature('slice-concat', (size) => {
  const items = list(size, (i) => [i, 1, 2, 3]);
  return () => sum(items, (item) => keep(item.slice(1).concat(item)).length);
});

feature('splice', (size) => {
  const items = list(size, (i) => [i, 1, 2, 3]);
  return () => sum(items, (item) => keep(item.splice(1, 1, 1))[0] + item.unshift(item.shift()));
});

feature('spread', (size) => {
  const items = list(size, (i) => [i, 1, 2]);
  return () => items.map((item) => [0, ...item, ...item]);
});

feature('from', (size) => {
  const items = new Set(list(size));
  return () => keep(Array.from(items)).length + keep(Array.from({ length: size }, (_, i) => i)).length;
});

feature('fill', (size) => () => new Array(size).fill(1).reverse());

feature('flat', (size) => {
  const items = list(size, (i) => [i, [i]]);
  return () => items.flatMap((item) => item).flat();
});

feature('join', (size) => {
  const items = words(size);
  return () => items.join(', ');
});

feature('sort-numbers', (size) => {
  const items = list(size, scramble);
  return () => items.slice().sort((a, b) => a - b);
});

feature('sort-strings', (size) => {
  const items = words(size);
  return () => items.slice().sort();
});

feature('in', (size) => {
  const items = list(size);
  return () => sum(items, (item) => item * 2 in items);
});

feature('frozen', (size) => {
  const items = Object.freeze(list(size));
  return () => sum(items, (item) => item);
});

feature('isArray', (size) => {
  const items = list(size, (i) => [[], {}, 'text', i][i % 4]);
  return () => sum(items, (item) => Array.isArray(item));
});

feature('entries', (size) => {
  const items = list(size);
  return () => {
    let total = 0;
    for (const [index, item] of items.entries()) total += index ^ (item + 1);
    return total;
  };
});

// Iterators keep their place while the table grows, shrinks and is cleared. The model is a list with holes.
let seed = 1;
const random = (limit) => (seed = (seed * 75) % 65537) % limit;

const set = new Set();
const model = [];
const cursors = [];
for (let turn = 0; turn < 600; turn++) {
  const key = random(40);
  const action = random(100);
  if (action < (turn % 200 < 100 ? 60 : 10)) {
    if (!set.has(key)) model.push(key);
    set.add(key);
  } else if (action < 80) {
    if (set.delete(key)) model[model.indexOf(key)] = null;
  } else if (action === 80) {
    set.clear();
    model.fill(null);
  } else if (action < 84 || cursors.length === 0) {
    cursors.push({ iterator: set.values(), index: 0 });
  } else {
    const cursor = cursors[random(cursors.length)];
    while (model[cursor.index] === null) cursor.index++;
    assertEquals(model[cursor.index], cursor.iterator.next().value);
    cursor.index = cursor.index < model.length ? cursor.index + 1 : Infinity;
  }
}

const visited = [];
const map = new Map([[0, 'a']]);
map.forEach((value, key) => {
  visited.push(key + value);
  map.delete(key);
  if (key < 9) map.set(key + 1, value);
});
assertEquals('0a1a2a3a4a5a6a7a8a9a', visited.join(''));

// A cache that drops its oldest key.
const cache = new Map();
for (let i = 0; i < 50; i++) {
  cache.set(i, i);
  if (cache.size > 3) cache.delete(cache.keys().next().value);
}
assertEquals([47, 48, 49], [...cache.keys()]);

feature('map-integers', (size) => {
  const keys = list(size, scramble);
  return () => {
    const map = new Map();
    for (const key of keys) map.set(key, 1);
    return keep(map).size;
  };
});

feature('map-strings', (size) => {
  const keys = words(size);
  const map = new Map(keys.map((key, i) => [key, i]));
  return () => sum(keys, (key) => map.get(key));
});

feature('map-objects', (size) => {
  const keys = records(size);
  const map = new Map(keys.map((key, i) => [key, i]));
  return () => sum(keys, (key) => (map.has(key) ? map.get(key) : 0));
});

feature('map-iterate', (size) => {
  const map = new Map(list(size, (i) => [i, i]));
  return () => {
    let total = 0;
    for (const [key, value] of map) total += key + value;
    return total;
  };
});

feature('map-forEach', (size) => {
  const map = new Map(list(size, (i) => [i, i]));
  return () => {
    let total = 0;
    map.forEach((value) => (total += value));
    return total;
  };
});

feature('map-create', (size) => {
  const keys = words(size);
  return () => sum(keys, (key) => keep(new Map().set(key, 1)).size);
});

feature('set-delete', (size) => {
  const keys = words(size);
  return () => {
    const set = keep(new Set(keys));
    return sum(keys, (key) => set.delete(key));
  };
});

feature('set-spread', (size) => {
  const set = new Set(words(size));
  return () => [...set];
});

feature('weak', (size) => {
  const keys = records(size);
  return () => {
    const map = keep(new WeakMap());
    for (const key of keys) map.set(key, key.id);
    return sum(keys, (key) => map.get(key));
  };
});

feature('literal', (size) => {
  const items = list(size);
  return () => items.map((id) => ({ id, position: { x: id, y: 0.5 }, tags: [] }));
});

feature('keys', (size) => {
  const items = records(size);
  return () => sum(items, (item) => keep(Object.keys(item)).length);
});

feature('entries', (size) => {
  const items = records(size);
  return () => sum(items, (item) => keep(Object.entries(item)).length + keep(Object.values(item)).length);
});

feature('fromEntries', (size) => {
  const items = records(size).map(Object.entries);
  return () => items.map((item) => Object.fromEntries(item));
});

feature('assign', (size) => {
  const items = records(size);
  return () => items.map((item) => Object.assign({}, item, { done: true }));
});

feature('spread', (size) => {
  const items = records(size);
  return () => items.map((item) => ({ ...item, done: true }));
});

feature('rest', (size) => {
  const items = records(size);
  return () => items.map(({ id, ...rest }) => (id ? rest : null));
});

feature('for-in', (size) => {
  const items = records(size);
  return () =>
    sum(items, (item) => {
      let count = 0;
      for (const key in item) if (Object.prototype.hasOwnProperty.call(item, key) && item[key]) count++;
      return count;
    });
});

feature('copy-by-key', (size) => {
  const items = records(size);
  return () =>
    items.map((item) => {
      const copy = {};
      for (const key of Object.keys(item)) copy[key] = item[key];
      return copy;
    });
});

feature('dictionary-build', (size) => {
  const keys = words(size);
  return () => {
    const table = {};
    for (const key of keys) table[key] = 1;
    return keep(table)[keys[0]];
  };
});

feature('dictionary-read', (size) => {
  const table = dictionary(size);
  const keys = words(size);
  return () => sum(keys, (key) => (key in table ? table[key] : 0));
});

feature('dictionary-for-in', (size) => {
  const table = dictionary(size);
  return () => {
    let total = 0;
    for (const key in table) total += table[key];
    return total;
  };
});

feature('megamorphic', (size) => {
  const items = mixedObjects(size);
  return () => sum(items, (item) => item.id + (item.missing ?? 0));
});

feature('megamorphic-store', (size) => {
  const items = mixedObjects(size);
  return () => sum(items, (item, i) => (item.id = i));
});

feature('delete', (size) => {
  const items = list(size);
  return () =>
    items.map((id) => {
      const item = { id, a: 1, b: 2 };
      delete item.a;
      return item;
    });
});

feature('create', (size) => {
  const base = { kind: 1 };
  const items = list(size);
  return () => sum(items, () => Object.getPrototypeOf(keep(Object.create(base))).kind);
});

feature('defineProperty', (size) => {
  const items = list(size);
  return () => sum(items, (value) => keep(Object.defineProperty({}, 'id', { value })).id);
});

feature('freeze', (size) => {
  const items = list(size);
  return () => sum(items, (id) => Object.isFrozen(keep(Object.freeze({ id, name: 'a' }))));
});

feature('toString', (size) => {
  const items = list(size, (i) => [[], {}, 'text', i][i % 4]);
  return () => sum(items, (item) => keep(Object.prototype.toString.call(item)).length);
});

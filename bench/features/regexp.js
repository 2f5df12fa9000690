feature('test', (size) => {
  const items = words(size);
  return () => sum(items, (item) => /^w[a-m]\w+_\d*7$/.test(item));
});

feature('exec', (size) => {
  const items = words(size);
  return () => sum(items, (item) => keep(/(\w+)_(\d+)/.exec(item))[2].length);
});

feature('sticky', (size) => {
  const text = prose(size);
  const token = /\w+|\s+/y;
  return () => {
    let count = 0;
    while (keep(token.exec(text))) count++;
    return count;
  };
});

feature('matchAll', (size) => {
  const text = prose(size);
  return () => sum(keep([...text.matchAll(/_(?<index>\d+)/g)]), (match) => match.groups.index.length);
});

feature('replace', (size) => {
  // Bun's compiler works out a replacement in a constant string once.
  const texts = [prose(size)];
  return () => texts.map((text) => text.replace(/(\w+)_(\d+)/g, '$2:$1'))[0];
});

feature('replace-function', (size) => {
  const items = words(size);
  return () => items.map((item) => item.replace(/[_a]/g, (found) => `&${found};`));
});

feature('split', (size) => {
  const text = prose(size);
  return () => text.split(/\s+/);
});

feature('construct', (size) => {
  const items = words(size);
  return () => sum(items, (item, i) => keep(new RegExp(`_${i % 8}$`)).test(item));
});

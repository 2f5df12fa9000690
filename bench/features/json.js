feature('parse', (size) => {
  const text = JSON.stringify(records(size));
  return () => JSON.parse(text);
});

feature('stringify', (size) => {
  const items = records(size);
  return () => JSON.stringify(items);
});

feature('indent', (size) => {
  const items = records(size);
  return () => JSON.stringify(items, null, 2);
});

feature('reviver', (size) => {
  const text = JSON.stringify(records(size));
  return () => JSON.parse(text, (key, value) => (key === 'id' ? value + 1 : value));
});

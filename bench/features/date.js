feature('fields', (size) => {
  const items = list(size, (i) => scramble(i) * 1e6);
  return () =>
    sum(items, (time) => {
      const date = new Date(time);
      return date.getFullYear() + date.getMonth() + date.getUTCHours();
    });
});

feature('text', (size) => {
  const items = list(size, (i) => scramble(i) * 1e6);
  return () => sum(items, (time) => Date.parse(new Date(time).toISOString()));
});

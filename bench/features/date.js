feature('fields', (size) => {
  const items = list(size, (i) => scramble(i) * 1e6);
  return () =>
    sum(items, (time) => {
      const date = keep(new Date(time));
      return date.getFullYear() + date.getMonth() + date.getUTCHours();
    });
});

feature('text', (size) => {
  const items = list(size, (i) => scramble(i) * 1e6);
  return () => sum(items, (time) => Date.parse(keep(new Date(time).toISOString())));
});

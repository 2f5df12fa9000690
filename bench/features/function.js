feature('closure', (size) => {
  const items = list(size);
  return () => sum(keep(items.map((item) => (x) => x + item)), (add) => add(1));
});

feature('destructure', (size) => {
  const items = list(size, (i) => ({ pair: [i, 1], options: {} }));
  return () => sum(items, ({ pair: [a, b], options: { scale = 2 } }) => (a + b) * scale);
});

feature('spread-call', (size) => {
  const items = list(size, (i) => [i, 1, 2]);
  const add = (a, b, c) => a + b + c;
  return () => sum(items, (item) => add(...item) + Math.max(...item));
});

feature('apply', (size) => {
  const wrap = (f) =>
    function () {
      return f.apply(this, arguments);
    };
  const items = list(size, (i) => wrap([(a) => a, (a, b) => b, (a, b) => a + b, Math.max][i % 4]));
  return () => sum(items, (item, i) => item(i, 1));
});

feature('bind', (size) => {
  function add(a, b) {
    return this.base + a + b;
  }
  const items = list(size);
  return () => sum(keep(items.map((item) => add.bind({ base: 1 }, item))), (bound) => bound(2));
});

feature('recursion', (size) => {
  const depth = (n) => (n < 2 ? 1 : depth(n >> 1) + depth(n - (n >> 1)));
  return () => depth(size);
});

feature('captured-double', (size) => {
  let total = 0;
  const add = (x) => {
    total += x / 2;
  };
  const items = list(size);
  return () => {
    total = 0;
    items.forEach(add);
    return total;
  };
});

feature('eval', (size) => {
  const sources = list(size, (i) => `${i % 16} * 2 + 1`);
  return () => sum(sources, (source) => (0, eval)(source));
});

feature('parse', (size) => {
  const body = words(size)
    .map((name) => `function ${name}(a, b) { return a.x < b ? [a, 'text'] : {b}; }`)
    .join('\n');
  let serial = 0;
  return () => keep(new Function(`${body} return ${serial++};`)).length;
});

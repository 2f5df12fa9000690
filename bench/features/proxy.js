feature('get-set', (size) => {
  const proxy = new Proxy(
    { count: 0 },
    {
      get: (target, key, receiver) => Reflect.get(target, key, receiver),
      set: (target, key, value) => Reflect.set(target, key, value),
    },
  );
  return () => {
    proxy.count = 0;
    for (let i = 0; i < size; i++) proxy.count++;
    return proxy.count;
  };
});

feature('keys', (size) => {
  const items = records(size);
  const handler = { ownKeys: (target) => Reflect.ownKeys(target) };
  return () => sum(items, (item) => keep(Object.keys(new Proxy(item, handler))).length);
});

feature('apply', (size) => {
  const proxy = new Proxy((a) => a + 1, {
    apply: (target, self, values) => Reflect.apply(target, self, values),
  });
  const items = list(size);
  return () => sum(items, (item) => proxy(item));
});

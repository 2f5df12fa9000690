feature('generator', (size) => {
  function* count() {
    for (let i = 0; i < size; i++) yield i;
  }
  return () => {
    let total = 0;
    for (const item of count()) total += item;
    return total;
  };
});

feature('delegate', (size) => {
  function* walk(n) {
    if (n < 2) yield n;
    else {
      yield* walk(n >> 1);
      yield* walk(n - (n >> 1));
    }
  }
  return () => keep([...walk(size)]).length;
});

feature('await', (size) => {
  const step = async (i) => i;
  return async () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += await step(i);
    return total;
  };
});

feature('then', (size) => () => {
  let promise = Promise.resolve(0);
  for (let i = 0; i < size; i++) promise = promise.then((x) => x + 1);
  return promise;
});

feature('all', (size) => {
  const items = list(size);
  return () => Promise.all(items.map((item) => new Promise((resolve) => resolve(item))));
});

feature('for-await', (size) => {
  async function* count() {
    for (let i = 0; i < size; i++) yield i;
  }
  return async () => {
    let total = 0;
    for await (const item of count()) total += item;
    return total;
  };
});

feature('throw', (size) => {
  const fail = (i) => {
    throw i;
  };
  const items = list(size);
  return () =>
    sum(items, (item) => {
      try {
        return fail(item);
      } catch (thrown) {
        return thrown;
      }
    });
});

feature('error', (size) => {
  const items = words(size);
  return () =>
    sum(items, (item) => {
      try {
        throw new TypeError(item);
      } catch (error) {
        return keep(error).message.length;
      }
    });
});

feature('finally', (size) => {
  const items = list(size);
  return () => {
    let total = 0;
    for (const item of items) {
      try {
        if (item & 1) continue;
        total += item;
      } finally {
        total++;
      }
    }
    return total;
  };
});

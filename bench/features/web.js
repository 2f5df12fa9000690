// The web's other globals.
const untilDone = (start) => () => new Promise(start);

feature('uuid', (size) => {
  const items = list(size);
  return () => sum(items, () => keep(crypto.randomUUID()).length);
});

feature('random-values', (size) => {
  const items = list(size, () => new Uint8Array(16));
  return () => sum(items, (item) => crypto.getRandomValues(item).length);
});

feature('random-block', (size) => {
  const block = new Uint32Array(size);
  return () => crypto.getRandomValues(block).length;
});

feature('clone', (size) => {
  const items = records(size);
  return () => structuredClone(items);
});

feature('clone-short', (size) => {
  const items = records(size);
  return () => sum(items, (item) => keep(structuredClone(item)).id);
});

feature('clone-numbers', (size) => {
  const items = list(size, (index) => scramble(index) / 8);
  return () => structuredClone(items);
});

feature('clone-map', (size) => {
  const items = new Map(records(size).map((record) => [record.name, { tags: [record.id], at: new Date(0) }]));
  return () => keep(structuredClone(items)).size;
});

feature('dispatch', (size) => {
  const items = list(size);
  const target = new EventTarget();
  let total;
  target.addEventListener('change', (event) => (total += keep(event).detail));
  target.addEventListener('change', () => total++);
  return () => {
    total = 0;
    for (const detail of items) target.dispatchEvent(new CustomEvent('change', { detail }));
    return total;
  };
});

feature('listen', (size) => {
  const listeners = list(size, (index) => () => index);
  const target = new EventTarget();
  return () => {
    for (const listener of listeners) {
      target.addEventListener('change', listener);
      target.removeEventListener('change', listener);
    }
    return target.dispatchEvent(new Event('change'));
  };
});

feature('abort', (size) => () => {
  let total = 0;
  for (let i = 0; i < size; i++) {
    const controller = keep(new AbortController());
    controller.signal.addEventListener('abort', () => total++);
    controller.abort('enough');
  }
  return total;
});

feature('clear-timeout', (size) => {
  const items = list(size);
  return () => {
    const timers = items.map((item) => setTimeout(keep, 1000 + (item % 10) * 100));
    for (const timer of timers) clearTimeout(timer);
    return timers.length;
  };
});

// Each call also waits for up to a millisecond, in every engine, so there are ten timers to an item.
feature('ten-timeouts', (size) =>
  untilDone((finish) => {
    let total = 0;
    const count = () => ++total === size * 10 && finish(total);
    for (let i = 0; i < size * 10; i++) setTimeout(count, 0);
  }),
);

feature('microtask', (size) =>
  untilDone((finish) => {
    let total = 0;
    const count = () => ++total === size && finish(total);
    for (let i = 0; i < size; i++) queueMicrotask(count);
  }),
);

feature('message', (size) =>
  untilDone((finish) => {
    const { port1, port2 } = new MessageChannel();
    port2.onmessage = ({ data }) => {
      if (data.index < size - 1) return;
      port2.close();
      finish(data);
    };
    for (let index = 0; index < size; index++) port1.postMessage({ index });
  }),
);

feature('now', (size) => {
  const items = list(size);
  return () => sum(items, () => Number(keep(performance.now()) > 0));
});

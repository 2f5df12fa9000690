testAsync(async () => {
  const order = [];
  await new Promise((resolve) => {
    setTimeout((...parts) => {
      order.push(parts.join(''));
      queueMicrotask(() => order.push('its job'));
    }, 0, 'fir', 'st');
    clearTimeout(setTimeout(assertUnreachable));
    setTimeout(() => order.push('second'));
    let ticks = 0;
    const interval = setInterval(() => {
      order.push(++ticks);
      if (ticks < 2) return;
      clearInterval(interval);
      resolve();
    }, 1);
    queueMicrotask(() => order.push('job'));
  });
  assertEquals(['job', 'first', 'its job', 'second', 1, 2], order);

  const start = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 20));
  assertTrue(performance.now() - start >= 20);
});
assertThrows(() => setTimeout('code'), TypeError);
assertThrows(() => queueMicrotask(1), TypeError);

// Timers of one delay fire in the order in which they were set, whichever others are cleared.
testAsync(async () => {
  const fired = [];
  const ids = Array.from({ length: 30 }, (_, index) => setTimeout(() => fired.push(index), index % 2 ? 1 : 1e6));
  for (let index = 0; index < ids.length; index += 2) clearTimeout(ids[index]);
  await new Promise((resolve) => setTimeout(resolve, 1));
  assertEquals(Array.from({ length: 15 }, (_, index) => 2 * index + 1), fired);
});

// Each delay's timers keep their order among those of other delays, whether a first, a middle or a last one is cleared.
testAsync(async () => {
  const delayOf = (index) => [3, 3, 3, 1, 1, 2, 3, 1][index % 8];
  const isCleared = (index) => index % 5 === 0 || index % 7 === 0;
  const indexes = Array.from({ length: 64 }, (_, index) => index);
  const fired = [];
  const ids = indexes.map((index) => setTimeout(() => fired.push(index), delayOf(index)));
  for (const index of indexes.filter(isCleared).reverse()) clearTimeout(ids[index]);
  await new Promise((resolve) => setTimeout(resolve, 3));
  for (const delay of [1, 2, 3]) {
    const hasDelay = (index) => delayOf(index) === delay;
    assertEquals(indexes.filter((index) => hasDelay(index) && !isCleared(index)), fired.filter(hasDelay));
  }
});

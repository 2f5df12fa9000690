const bytes = new Int8Array(1);
assertEquals([200, -56, -55, -55, 5], [
  Atomics.store(bytes, 0, 200.5), Atomics.add(bytes, 0, 1), Atomics.compareExchange(bytes, 0, 0, 9),
  Atomics.compareExchange(bytes, 0, 201, 5), Atomics.load(bytes, 0),
]);
assertThrows(() => Atomics.load(bytes, 1), RangeError);
assertThrows(() => Atomics.load(new Float32Array(1), 0), TypeError);

const words = new Int32Array(new SharedArrayBuffer(8));
assertEquals(['not-equal', 'timed-out'], [Atomics.wait(words, 0, 1), Atomics.wait(words, 0, 0, 1)]);
assertEquals({ async: false, value: 'timed-out' }, Atomics.waitAsync(words, 0, 0, 0));

testAsync(async () => {
  const waits = [Atomics.waitAsync(words, 0, 0).value, Atomics.waitAsync(words, 0, 0, 5).value];
  assertEquals([0, 1], [Atomics.notify(words, 1), Atomics.notify(words, 0, 1)]);
  assertEquals(['ok', 'timed-out'], await Promise.all(waits));
});

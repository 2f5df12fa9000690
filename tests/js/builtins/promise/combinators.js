class Derived extends Promise {}

async function check(Class) {
  const late = (value) => Class.resolve().then(() => value);
  assertEquals([1, 2.5, 'c'], await Class.all([late(1), 2.5, { then: (resolve) => resolve('c') }]));
  await assertRejects(Class.all([late(1), Class.reject(new RangeError())]), RangeError);
  assertEquals(
    [{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 2 }],
    await Class.allSettled(new Set([late(1), Class.reject(2)])),
  );
  assertEquals(2, await Class.any([Class.reject(1), late(2)]));
  const error = await assertRejects(Class.any([Class.reject(1), Class.reject(2)]), AggregateError);
  assertEquals([1, 2], error.errors);
  await assertRejects(Class.any([]), AggregateError, 'All promises were rejected');
  assertEquals(2, await Class.race([late(1), 2]));
  await assertRejects(Class.race(1), TypeError);
  assertEquals(3, await Class.try((a, b) => a + b, 1, 2));
  await assertRejects(Class.try(() => null.x), TypeError);
  assertEquals(1, await Class.resolve(1).finally(() => 2));
  assertSame(Class, Class.all([]).catch().constructor);
}

testAsync(async () => {
  await check(Promise);
  await check(Derived);

  // An element answers only once, however often its `then` does.
  const eager = Promise.resolve();
  eager.then = (resolve) => [1, 2].forEach((value) => resolve(value));
  assertEquals([1, 3], await Promise.all([eager, 3]));

  const cycle = Promise.resolve().then(() => cycle);
  await assertRejects(cycle, TypeError, 'Chaining cycle detected for promise #<Promise>');

  const poisoned = Object.defineProperty(Promise.resolve(), 'constructor', { get: () => null.x });
  await assertRejects((async () => await poisoned)(), TypeError);

  const resolve = Promise.resolve;
  Promise.resolve = (value) => resolve.call(Promise, value * 2);
  assertEquals([2, 4], await Promise.all([1, 2]));
});

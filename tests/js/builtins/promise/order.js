// The shortcuts for plain promises take as many turns of the job queue as the specification's long way.
async function turnsUntil(promise) {
  let settled = false;
  const settle = () => (settled = true);
  promise.then(settle, settle);
  let turns = 0;
  for (; !settled; turns++) await null;
  return turns;
}

const thenable = { then: (resolve) => resolve() };
const cases = [
  [1, () => Promise.resolve()],
  [2, () => Promise.resolve().then()],
  [2, () => Promise.resolve(thenable)],
  [3, () => new Promise((resolve) => resolve(Promise.resolve()))],
  [4, () => Promise.reject().finally(() => {})],
  [2, () => Promise.all([1, Promise.resolve()])],
  [1, () => Promise.all([])],
  [2, () => Promise.race([Promise.reject()])],
  [3, () => Promise.any([thenable])],
  [2, async () => await 1],
  [2, async () => await Promise.resolve()],
  [3, async () => await thenable],
  [3, async () => Promise.resolve()],
  [2, () => (async function* () { yield 1; })().next()],
  [2, () => (async function* () {})().return(1)],
  [5, async () => { for await (const _ of [1]); }],
];

async function checkAll() {
  for (const [turns, start] of cases) assertEquals(turns, await turnsUntil(start()), String(start));
}

testAsync(async () => {
  await checkAll();

  const then = Promise.prototype.then;
  let calls = 0;
  Promise.prototype.then = function (onFulfilled, onRejected) {
    calls++;
    return then.call(this, onFulfilled, onRejected);
  };
  await Promise.resolve();
  assertEquals(0, calls);
  await Promise.all([1, 2]);
  await new Promise((resolve) => resolve(Promise.resolve()));
  assertEquals(3, calls);
  await checkAll();

  // Reactions run in the order in which they were added, also while the queue grows.
  const { promise, resolve } = Promise.withResolvers();
  const order = [];
  for (let i = 0; i < 20; i++) promise.then(() => order.push(i));
  resolve();
  await promise;
  assertEquals([...order.keys()], order);
  assertEquals(20, order.length);
});

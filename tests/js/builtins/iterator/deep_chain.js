// Skip: gc-stress (it allocates too much)
let chain = [1].values();
for (let i = 0; i < 300000; i++) chain = chain.drop(0);
assertThrows(() => chain.next(), RangeError);

function* nested(depth) {
  yield* nested(depth + 1);
}
assertThrows(() => nested(0).next(), RangeError);

// Promises settle each other through the job queue, so their chains need no stack.
testAsync(async () => {
  let promise = Promise.resolve(0);
  for (let i = 0; i < 100000; i++) promise = promise.then((n) => n + 1);
  assertEquals(100000, await promise);
});

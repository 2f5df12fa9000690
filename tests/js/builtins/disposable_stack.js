let log = [];
const resource = (name) => ({ [Symbol.dispose]: () => log.push(name) });
const asyncResource = (name) => ({ [Symbol.asyncDispose]: async () => log.push(await name) });
const failing = (error) => ({
  [Symbol.dispose]() {
    throw error;
  },
});

{
  using first = resource('first'), nothing = null;
  using second = resource('second');
  log.push('body');
}
assertEquals(['body', 'second', 'first'], log);

const error = assertThrows(() => {
  using outer = failing('outer'), inner = failing('inner');
  throw 'body';
}, SuppressedError);
assertEquals(['outer', 'inner', 'body'], [error.error, error.suppressed.error, error.suppressed.suppressed]);
assertThrows(() => { using number = 1; }, TypeError);
assertThrows(() => { using plain = {}; }, TypeError);

log = [];
const stack = new DisposableStack();
stack.use(resource('used'));
stack.adopt('adopted', (value) => log.push(value));
stack.defer((...values) => log.push(values.length));
const moved = stack.move();
assertTrue(stack.disposed);
assertThrows(() => stack.use(null), ReferenceError);
moved.dispose();
moved.dispose();
assertEquals([0, 'adopted', 'used'], log);

testAsync(async () => {
  log = [];
  {
    await using first = asyncResource('first');
    // What a synchronous method returns is not awaited.
    await using second = { [Symbol.dispose]: () => new Promise(() => log.push('second')) };
    using third = resource('third');
  }
  assertEquals(['third', 'second', 'first'], log);

  // Any number of null resources cost one turn.
  log = [];
  Promise.resolve().then(() => log.push(1)).then(() => log.push(2));
  {
    await using first = null, second = undefined;
  }
  assertEquals([1], log);

  const stack = new AsyncDisposableStack();
  stack.use(failing('early'));
  stack.defer(() => Promise.reject('late'));
  const error = await assertRejects(stack.disposeAsync(), SuppressedError);
  assertEquals(['early', 'late'], [error.error, error.suppressed]);
  assertEquals(undefined, await stack.disposeAsync());

  const generator = (async function* () { yield 1; })();
  await generator[Symbol.asyncDispose]();
  assertTrue((await generator.next()).done);
});

const step = (value, done = false) => ({ value, done });
const failure = () => Promise.reject(new RangeError());

async function* source(log) {
  try {
    log.push(yield Promise.resolve(1));
    yield await 2;
  } catch (error) {
    yield error.name;
  } finally {
    log.push(await 'finally');
  }
}

testAsync(async function queuedRequests() {
  const log = [];
  const generator = source(log);
  const answers = [generator.next(), generator.next('sent'), generator.return(Promise.resolve(3)), generator.next()];
  const thrown = assertRejects(generator.throw(new RangeError()), RangeError);
  assertEquals([step(1), step(2), step(3, true), step(undefined, true)], await Promise.all(answers));
  await thrown;
  assertEquals(['sent', 'finally'], log);
});

testAsync(async function rejectedReturn() {
  const generator = source([]);
  await generator.next();
  assertEquals(step('RangeError'), await generator.return(failure()));
  await assertRejects(source([]).return(failure()), RangeError);
  await assertRejects(generator.next.call({}), TypeError);
});

testAsync(async function synchronousSources() {
  async function* both() {
    yield* [Promise.resolve('a')];
    yield yield* (function* () {
      return 'b';
    })();
    yield* source([]);
  }
  const values = [];
  for await (const value of both()) values.push(value);
  assertEquals(['a', 'b', 1, 2], values);

  // A rejected value closes the iterator that it came from.
  let closed = false;
  function* rejecting() {
    try {
      yield failure();
    } finally {
      closed = true;
    }
  }
  await assertRejects((async () => { for await (const _ of rejecting()); })(), RangeError);
  assertTrue(closed);
});

testAsync(async function constructors() {
  assertEquals(2, await new constructors.constructor('a', 'return await a + 1')(1));
  assertEquals(step(1), await new source.constructor('yield 1')().next());
  await assertRejects((async (a = null.x) => {})(), TypeError);
});

// Resuming in the middle of loops, handlers and expressions.

function* nested() {
  for (let i = 0; i < 2; i++) {
    for (const j of [10, 20]) {
      try {
        yield i + j;
      } finally {
        if (j === 20) yield 'finally';
      }
    }
    for (let idle = 0; idle < 2; idle++);
    yield () => i;
  }
  return;
  yield 'unreachable';
}
assertEquals([10, 20, 'finally', 0, 11, 21, 'finally', 1], [...nested()].map((x) => typeof x === 'function' ? x() : x));

const operands = (function*() { return [yield, {a: yield}, `${yield}`]; })();
operands.next();
operands.next(1);
operands.next(2);
assertEquals([1, {a: 2}, '3'], operands.next(3).value);

const delegating = (function*() {
  yield* (function*() {
    try { yield 1; } catch (e) { yield e; } finally { yield 'cleanup'; }
  })();
})();
assertEquals([1, 'thrown', 'cleanup', undefined],
             [delegating.next(), delegating.throw('thrown'), delegating.return('end'), delegating.next()].map((r) => r.value));

const log = [];
testAsync(async () => {
  async function* source() {
    try { yield* [1, Promise.resolve(2), 3]; } finally { log.push('closed'); }
  }
  for await (const x of source()) {
    log.push(x);
    if (x === 2) break;
  }
  try { await Promise.reject('reason'); } catch (e) { log.push(e); }
  await (async (x = null.p) => {})().catch((e) => log.push(e.name));
  assertEquals([1, 2, 'closed', 'reason', 'TypeError'], log);
});

// A signal that nothing listens to works out its state when it is asked. It must seem to have been told.
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

// The reason is that of the source that aborted first, or of the first in the list if both had already.
const first = new AbortController();
const second = new AbortController();
const either = AbortSignal.any([first.signal, AbortSignal.any([second.signal])]);
second.abort('second');
first.abort('first');
assertEquals(['second', 'first'], [either.reason, AbortSignal.any([first.signal, second.signal]).reason]);

// Events fire in the order in which the signals were made, even for a listener that is added meanwhile.
const calls = [];
const source = new AbortController();
const [early, late, last] = [1, 2, 3].map(() => AbortSignal.any([source.signal]));
late.onabort = () => calls.push('late');
early.onabort = () => calls.push('early');
source.signal.onabort = () => {
  calls.push(`source ${late.aborted}`);
  last.onabort = () => calls.push('last');
  AbortSignal.any([source.signal]).onabort = assertUnreachable;
};
source.abort();
assertEquals(['source true', 'early', 'late', 'last'], calls.splice(0));

// Each of many listeners is removed, after a collection too.
const target = new EventTarget();
const remover = new AbortController();
for (let i = 0; i < 40; i++) {
  target.addEventListener('x', () => calls.push(i), { signal: AbortSignal.any([remover.signal]) });
}

testAsync(async () => {
  const controller = new AbortController();
  const unheard = AbortSignal.timeout(0);
  const overtaken = AbortSignal.any([unheard, controller.signal]);
  const slow = new AbortController();
  const expired = AbortSignal.any([slow.signal, AbortSignal.timeout(0)]);
  AbortSignal.any([AbortSignal.timeout(0)]).onabort = () => calls.push('dropped');
  gc();
  // A deadline passes only between tasks.
  for (const start = performance.now(); performance.now() < start + 2; );
  assertFalse(unheard.aborted);
  controller.abort('sooner');
  await sleep(1);
  slow.abort('later');
  unheard.onabort = assertUnreachable;
  assertEquals(
    ['TimeoutError', 'sooner', 'TimeoutError'],
    [unheard.reason.name, overtaken.reason, expired.reason.name],
  );
  assertEquals(['dropped'], calls.splice(0));

  gc();
  remover.abort();
  target.dispatchEvent(new Event('x'));
  assertEquals([], calls);
});

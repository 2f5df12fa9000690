// Flags: --max-heap-size=12
// Skip: gc-stress, deoptimized (too many allocations)
const { signal } = new AbortController();
const target = new EventTarget();
const listener = () => {};

function listenBriefly(to, type, options) {
  to.addEventListener(type, listener, options);
  to.removeEventListener(type, listener);
}

// None of these needs the event loop to turn.
for (const leaveGarbage of [
  () => AbortSignal.any([signal, new AbortController().signal]),
  () => AbortSignal.timeout(1e9),
  () => listenBriefly(AbortSignal.any([signal, AbortSignal.timeout(1e9)]), 'abort'),
  () => listenBriefly(target, 'x', { signal }),
  () => listenBriefly(new EventTarget(), 'x', { signal: AbortSignal.timeout(1e9) }),
  () => {
    target.addEventListener('x', listener, { signal, once: true });
    target.dispatchEvent(new Event('x'));
  },
  () => {
    const controller = new AbortController();
    AbortSignal.any([signal, controller.signal]).onabort = listener;
    controller.abort(0);
  },
]) {
  for (let i = 0; i < 1e5; i++) leaveGarbage();
}

// A signal does not keep alive the targets from which it would remove listeners.
testAsync(async () => {
  for (let round = 0; round < 100; round++) {
    for (let i = 0; i < 500; i++) new EventTarget().addEventListener('x', listener, { signal });
    await new Promise((resolve) => setTimeout(resolve));
  }
  assertFalse(signal.aborted);
});

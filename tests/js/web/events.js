const target = new EventTarget();
const calls = [];
const note = (name) => (event) => calls.push(`${name} ${event.eventPhase} ${event.currentTarget === target}`);
const plain = note('plain');
const controller = new AbortController();
target.addEventListener('x', plain);
target.addEventListener('x', plain);
target.addEventListener('x', { handleEvent: note('once') }, { once: true });
target.addEventListener('x', note('capture'), { capture: true, signal: controller.signal });
target.addEventListener('x', (event) => event.preventDefault(), { passive: true });
assertTrue(target.dispatchEvent(new Event('x', { cancelable: true })));
assertEquals(['capture 2 true', 'plain 2 true', 'once 2 true'], calls.splice(0));

controller.abort();
target.removeEventListener('x', plain);
target.addEventListener('x', (event) => {
  calls.push(event.detail, assertThrows(() => target.dispatchEvent(event), DOMException).name);
  event.preventDefault();
  event.stopImmediatePropagation();
});
target.addEventListener('x', note('stopped'));
assertFalse(target.dispatchEvent(new CustomEvent('x', { cancelable: true, detail: 7 })));
assertEquals([7, 'InvalidStateError'], calls.splice(0));
assertThrows(() => target.dispatchEvent({ type: 'x' }), TypeError);
assertThrows(() => new AbortSignal(), TypeError, 'Illegal constructor');

const { reason } = controller.signal;
assertEquals([true, 'AbortError', DOMException.ABORT_ERR], [reason instanceof Error, reason.name, reason.code]);
assertSame(reason, assertThrows(() => AbortSignal.any([controller.signal]).throwIfAborted()));

testAsync(async () => {
  const signal = AbortSignal.any([new AbortController().signal, AbortSignal.any([AbortSignal.timeout(1)])]);
  signal.onabort = (event) => calls.push(event.isTrusted, signal.reason.name);
  await new Promise((resolve) => setTimeout(resolve, 2));
  assertEquals([true, 'TimeoutError'], calls);
});
// This one must not keep the shell waiting.
AbortSignal.timeout(1e9);

// A dispatch calls the listeners that were there at its start, and still are at their turn.
const changing = new EventTarget();
const called = [];
const [second, third, added] = ['second', 'third', 'added'].map((name) => () => called.push(name));
changing.addEventListener('x', function first() {
  called.push(this === changing);
  changing.removeEventListener('x', first);
  changing.removeEventListener('x', second);
  changing.addEventListener('x', added);
  changing.addEventListener('x', second);
});
changing.addEventListener('x', second);
changing.addEventListener('x', third);
changing.dispatchEvent(new Event('x'));
assertEquals([true, 'third'], called.splice(0));
changing.dispatchEvent(new Event('x'));
assertEquals(['third', 'added', 'second'], called);

function serve(greeting) {
  'use strict';
  postMessage(greeting);
  onmessage = ({ data: { shared, moved } }) => {
    Atomics.store(shared, 0, 7);
    Atomics.notify(shared, 0);
    if (moved) postMessage(new Set([moved.reverse()]), [moved.buffer]);
    else close();
  };
}
const worker = new Worker(serve, { type: 'function', arguments: [{ hello: 1 }] });
assertEquals({ hello: 1 }, worker.getMessage());
assertEquals(undefined, worker.getMessage()); // Both would wait for ever.

const shared = new Int32Array(new SharedArrayBuffer(4));
const moved = new Uint8Array([1, 2]);
worker.postMessage({ shared, moved }, [moved.buffer]);
Atomics.wait(shared, 0, 0);
assertEquals([7, 0, [new Uint8Array([2, 1])]], [shared[0], moved.length, [...worker.getMessage()]]);
assertThrows(() => worker.postMessage(serve), Error, /could not be cloned/);
worker.postMessage({ shared });
assertEquals(undefined, worker.getMessage());

const spinning = new Worker('postMessage(1); for (;;);', { type: 'string' });
assertEquals(1, spinning.getMessage());
spinning.terminateAndWait();

assertThrows(() => new Worker('', { type: 'module' }), TypeError);
assertThrows(() => new Worker(serve), TypeError);
assertThrows(() => new Worker('absent.js'), Error, /Cannot read absent.js/);

testAsync(async () => {
  const inner = 'onmessage = ({ data }) => setTimeout(postMessage, 1, data + 1)';
  const outer = new Worker(
    `const inner = new Worker('${inner}', { type: 'string' });
     inner.onmessage = ({ data }) => postMessage(data * 2);
     onmessage = ({ data }) => inner.postMessage(data);`,
    { type: 'string' },
  );
  outer.postMessage(20);
  // The shell ends afterwards, although both workers still listen.
  assertEquals({ data: 42 }, await new Promise((resolve) => (outer.onmessage = resolve)));
});

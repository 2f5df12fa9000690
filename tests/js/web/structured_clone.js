const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const values = {
  primitives: [undefined, null, true, -0, 1.5, 2 ** 31, -(2n ** 70n), 0n, '', 'é', '€\ud800'],
  wrappers: [Object(1), Object('s'), Object(false), Object(1n)],
  holes: Object.assign([1, , 3, ,], { named: 1 }),
  others: [new Date(5), /a/giy, new Map([[{}, new Set([1, 'a'])]])],
  views: [new Uint16Array(buffer, 2), new DataView(buffer, 1, 2)],
};
values.views[0][0] = 513;
const copy = structuredClone(values);
assertEquals(values, copy);
assertSame(copy.views[0].buffer, copy.views[1].buffer);
copy.views[0].buffer.resize(12);
assertEquals([5, 3, 1], [copy.views[0].length, values.views[0].length, copy.views[1].getUint8(1)]);

const circle = new Map();
const [first, second] = structuredClone([circle.set(circle, circle), circle]);
assertTrue(first === second && first !== circle && first.get(first) === first);

// Only own, enumerable properties are copied, as data.
const instance = new (class { own = 1; get inherited() { return 2; } })();
assertEquals({ own: 1 }, structuredClone(instance));
assertEquals({ a: 1 }, structuredClone({ get a() { delete this.b; return 1; }, b: 2, [Symbol()]: 3 }));

const error = new RangeError('far', { cause: [1] });
const [cloned, exception] = structuredClone([error, new DOMException('gone', 'NotFoundError')]);
assertEquals([true, 'far', [1], error.stack], [cloned instanceof RangeError, cloned.message, cloned.cause, cloned.stack]);
assertEquals([true, 'gone', 8], [exception instanceof DOMException, exception.message, exception.code]);

const shared = new Int32Array(new SharedArrayBuffer(4));
structuredClone(shared)[0] = 9;
assertEquals(9, shared[0]);

const bytes = new Uint8Array([1, 2]);
const refused = (...given) => assertEquals('DataCloneError', assertThrows(() => structuredClone(...given), DOMException).name);
for (const value of [() => {}, Symbol(), new WeakMap(), new Proxy({}, {}), new URL('a:b')]) refused([value], { transfer: [bytes.buffer] });
for (const transfer of [[bytes], [shared.buffer], [bytes.buffer, bytes.buffer]]) refused(0, { transfer });
assertEquals(new Uint8Array([1, 2]), structuredClone(bytes, { transfer: [bytes.buffer] }));
assertTrue(bytes.buffer.detached);
refused(bytes);

testAsync(async () => {
  const outer = new MessageChannel();
  const inner = new MessageChannel();
  // It waits in the port, and moves with it.
  inner.port1.postMessage({ early: true });
  outer.port1.postMessage({ port: inner.port2 }, [inner.port2]);
  const next = (port) => new Promise((resolve) => (port.onmessage = resolve));
  const { data, ports } = await next(outer.port2);
  assertSame(data.port, ports[0]);
  assertEquals({ early: true }, (await next(data.port)).data);
  refused(0, { transfer: [inner.port2] });

  outer.port2.onmessage = assertUnreachable;
  outer.port1.close();
  outer.port1.postMessage('lost');
});

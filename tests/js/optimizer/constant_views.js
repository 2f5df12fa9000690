// The length of a constant view is a constant until its buffer is detached.
load('tests/js/optimizer/_tiers.js');

const bytes = new Uint8Array(256).fill(7);
const view = new DataView(bytes.buffer);
const element = (index) => bytes[index & 0xff];
const length = () => bytes.length;
const word = () => view.getUint16(0);
assertSame(7, optimize(element, 3));
assertSame(256, optimize(length));
assertSame(0x707, optimize(word));
bytes.buffer.transfer();
for (const f of [element, length, word]) assertDeoptimized(f);
assertSame(undefined, element(3));
assertSame(0, length());
assertThrows(word, TypeError);

// Also in the middle of a function that is running.
const items = new Int32Array([1, 2]);
const detach = (now) => now && items.buffer.transfer();
%NeverOptimizeFunction(detach);
function around(now) {
  const first = items[0];
  detach(now);
  return [first, items[1]];
}
assertEquals([1, 2], optimize(around, false));
assertEquals([1, undefined], around(true));

const resizable = new Uint8Array(new ArrayBuffer(8, { maxByteLength: 16 }));
const resizableLength = () => resizable.length;
for (let run = 0; run < 3; run++) resizableLength();
%OptimizeFunctionOnNextCall(resizableLength);
assertSame(8, resizableLength());
resizable.buffer.resize(4);
assertSame(4, resizableLength());

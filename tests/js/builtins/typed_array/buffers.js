// Detaching reaches every view, however often it has been read.
const first = (array) => array[0];
for (const size of [4, 4096]) {
  const buffer = new ArrayBuffer(size);
  const views = [new Uint8Array(buffer).fill(7), new Int8Array(buffer, 1), new Uint8Array(buffer, 2, 1)];
  assertEquals([7, 7, 7], views.map(first));
  assertEquals(7, new Uint8Array(buffer.transfer())[size - 1]);
  assertEquals([undefined, undefined, undefined], views.map(first));
  assertEquals([true, 0], [buffer.detached, buffer.byteLength]);
  assertThrows(() => views[0].fill(0), TypeError, /prototype.fill on a detached/);
}

// What a buffer loses by shrinking comes back as zeros.
for (const size of [8, 1 << 20]) {
  const buffer = new ArrayBuffer(size, { maxByteLength: size });
  const tracking = new Uint8Array(buffer).fill(1);
  const fixed = new Uint8Array(buffer, 0, 4);
  buffer.resize(2);
  assertEquals([2, 0, undefined], [tracking.length, fixed.length, fixed[0]]);
  buffer.resize(size);
  assertEquals([4, 1], [fixed.length, tracking.lastIndexOf(1)]);
  tracking.fill(2, { valueOf: () => (buffer.resize(3), 1) });
  assertEquals(Uint8Array.of(1, 2, 2, 0), new Uint8Array(buffer.transferToFixedLength(4)));
}

const shared = new SharedArrayBuffer(4, { maxByteLength: 8 });
const growing = new Int32Array(shared);
shared.grow(8);
assertEquals([2, 0, 4], [growing.length, growing[1], shared.slice(4).byteLength]);
assertThrows(() => shared.grow(4), RangeError);
assertThrows(() => new ArrayBuffer(2 ** 50), RangeError, 'Array buffer allocation failed');

// The bytes of small buffers are used again, and start as zeros.
for (let round = 0; round < 3; round++) {
  for (let length = 0; length <= 70; length += 7) {
    const bytes = new Uint8Array(length);
    assertEquals([length, -1], [bytes.buffer.byteLength, bytes.findIndex((byte) => byte !== 0)]);
    bytes.fill(255);
  }
  %Scavenge();
}

// Flags: --max-heap-size=16

// The only buffers that are left on these bytes are clones.
const clones = [structuredClone(new SharedArrayBuffer(9e6))];
gc();
assertThrows(() => new SharedArrayBuffer(9e6), RangeError, 'Out of memory');
clones.push(structuredClone(clones[0]));
assertEquals(9e6, clones[1].byteLength);

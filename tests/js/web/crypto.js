const words = new Uint32Array(6);
assertEquals(4, crypto.getRandomValues(words.subarray(1, 5)).length);
assertEquals([0, true, 0], [words[0], words.some(Boolean), words[5]]);
assertEquals('TypeMismatchError', assertThrows(() => crypto.getRandomValues(new Float32Array(1))).name);
assertEquals('QuotaExceededError', assertThrows(() => crypto.getRandomValues(new Uint8Array(65537))).name);

assertTrue(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
assertTrue(crypto.randomUUID() !== crypto.randomUUID());
assertSame(globalThis, self);

// Small requests share a pool, which runs out many times here.
const uuids = new Set(Array.from({ length: 500 }, () => crypto.randomUUID()));
assertEquals(500, uuids.size);
for (const length of [0, 200, 256, 257, 5000]) {
  const [first, second] = [0, 1].map(() => crypto.getRandomValues(new Uint8Array(length)).toHex());
  assertTrue(length === 0 || (first !== second && !first.includes('0'.repeat(32))));
}
assertEquals('TypeMismatchError', assertThrows(() => crypto.getRandomValues(new DataView(words.buffer))).name);

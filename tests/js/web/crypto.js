const words = new Uint32Array(6);
assertEquals(4, crypto.getRandomValues(words.subarray(1, 5)).length);
assertEquals([0, true, 0], [words[0], words.some(Boolean), words[5]]);
assertEquals('TypeMismatchError', assertThrows(() => crypto.getRandomValues(new Float32Array(1))).name);
assertEquals('QuotaExceededError', assertThrows(() => crypto.getRandomValues(new Uint8Array(65537))).name);

assertTrue(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
assertTrue(crypto.randomUUID() !== crypto.randomUUID());
assertSame(globalThis, self);

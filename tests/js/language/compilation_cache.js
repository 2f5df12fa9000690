// Skip: gc-stress (collections empty the cache)
// Skip: optimized, deoptimized (optimized code gathers no feedback)
// Code from the same text in the same place is shared, which shows in feedback that it never gathered itself.
const isShared = (fn) => %GetInlineCaches(fn).some(({ state }) => state === 'monomorphic');
const compile = (text) => new Function('o', `return o.x; ${text}`);
const use = (text) => compile(text)({ x: 1 });

const long = `/* ${'-'.repeat(100000)} */`;
const texts = [long, '`untagged`', ...Array.from({ length: 600 }, (_, i) => `// ${i}`)];
assertFalse(isShared(compile(long)));
texts.forEach(use);
assertEquals(-1, texts.findIndex((text) => !isShared(compile(text))));

// What has been found again outlasts one collection. What stays unused goes.
gc();
assertTrue(isShared(compile(long)));
gc();
gc();
assertTrue(texts.filter((text) => isShared(compile(text))).length < 10);

// A text that comes back after it has gone counts as used again.
use(texts[7]);
gc();
assertTrue(isShared(compile(texts[7])));

// Each evaluation gives a tagged template a new object, also in a function that is compiled later.
for (const text of ['((s) => s)`a`', '(function () { function inner() { return ((s) => s)`a`; } return inner(); })()']) {
  const [first, second] = [0, 1].map(() => (0, eval)(text));
  assertEquals(['a'], [...first]);
  assertFalse(first === second);
}

// A pattern and a script with the same text are two things, and so are patterns with other flags.
for (let round = 0; round < 3; round++) {
  for (let i = 0; i < 600; i++) {
    assertEquals(i, (0, eval)(`${i}`));
    for (const flags of ['', 'i', 'g']) assertEquals(`/${i}/${flags}`, String(new RegExp(`${i}`, flags)));
  }
}

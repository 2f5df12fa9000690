// Skip: gc-stress (collections empty the cache)
// Two lasting strings that are often joined into a key come to give the interned string itself.
const types = Array.from({ length: 40 }, (_, i) => `Nöde—${i}`.slice(0, i % 2 ? undefined : 4) + i);
const table = Object.fromEntries(types.flatMap((type, i) => [['visit' + type, i], [type + 'visit', -i]]));
const prefixed = (type) => 'visit' + type;
const suffixed = (type) => type + 'visit';
for (let round = 0; round < 2; round++) {
  gc();
  for (let run = 0; run < 20; run++) {
    types.forEach((type, i) => {
      assertSame(i, table[prefixed(type)]);
      assertSame(-i, table[suffixed(type)]);
    });
  }
  assertTrue(types.filter((type) => !%InYoungGeneration(prefixed(type))).length > 20);
  assertEquals(types.map((type) => ['visit', type].join('')), types.map(prefixed));
}

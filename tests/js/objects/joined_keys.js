// Two lasting strings that optimized code joins into a key give the interned string itself.
load('tests/js/optimizer/_tiers.js');

const types = Array.from({ length: 40 }, (_, i) => `Nöde—${i}`.slice(0, i % 2 ? undefined : 4) + i);
types.push('Long'.repeat(20));
const table = Object.fromEntries(types.map((type, i) => ['visit' + type, i]));
let lastKey;
function lookUp(type) {
  const key = 'visit' + type;
  const value = table[key];
  lastKey = key;
  return value;
}
for (let round = 0; round < 2; round++) {
  gc();
  types.forEach((type) => lookUp(type));
  %OptimizeFunctionOnNextCall(lookUp);
  for (let run = 0; run < 3; run++) {
    types.forEach((type, i) => {
      assertSame(i, lookUp(type));
      assertSame(['visit', type].join(''), lastKey);
      if (testChoosesTiers) assertFalse(%InYoungGeneration(lastKey));
    });
  }
}
assertSame(undefined, lookUp(String(Math.random())));
assertSame(undefined, lookUp(''));

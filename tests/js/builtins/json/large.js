// Skip: gc-stress (large inputs)
const depth = 200000;
let levels = 0;
const deep = JSON.parse('['.repeat(depth) + ']'.repeat(depth));
for (let array = deep; array !== undefined; array = array[0]) levels++;
assertEquals(depth, levels);
assertEquals(2 * depth, JSON.stringify(deep).length);

// Deep objects are tracked apart from shallow ones. Neither a circle nor a repeat is mistaken there.
const chain = Array.from({ length: 100 }, () => ({}));
for (let i = 1; i < chain.length; i++) chain[i - 1].next = chain[i];
assertEquals(JSON.stringify(chain[0]).length * 2 + 3, JSON.stringify([chain[0], chain[0]]).length);
for (const start of [0, 31, 32, 99]) {
  chain[99].next = chain[start];
  assertThrows(() => JSON.stringify(chain[0]), TypeError, /circular/);
}
const endless = { toJSON: () => [endless] };
assertThrows(() => JSON.stringify(endless), RangeError);

const wide = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => ['key' + i, [i, i / 8, 'text' + i]]));
assertEquals(wide, JSON.parse(JSON.stringify(wide)));

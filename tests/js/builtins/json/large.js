// Skip: gc-stress (large inputs)
const depth = 200000;
let levels = 0;
const deep = JSON.parse('['.repeat(depth) + ']'.repeat(depth));
for (let array = deep; array !== undefined; array = array[0]) levels++;
assertEquals(depth, levels);
assertThrows(() => JSON.stringify(deep), RangeError);

const wide = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => ['key' + i, [i, i / 8, 'text' + i]]));
assertEquals(wide, JSON.parse(JSON.stringify(wide)));

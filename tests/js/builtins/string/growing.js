// Flags: --max-heap-size=16
// Padding and joining link a long string. A thousand copies of this one would not fit under the limit.
const long = 'x'.repeat(100000);
const kept = [];
for (let i = 0; i < 200; i++) {
  const rope = long + i;
  kept.push(rope.padEnd(100010, '-'), rope.padStart(100010, '—'), [rope].join(), [i, rope, null, long].join('; '));
}
assertEquals(`${long}199-------`, kept.at(-4));
assertEquals(`———————${long}199`, kept.at(-3));
assertEquals(`${long}199`, kept.at(-2));
assertEquals(`199; ${long}199; ; ${long}`, kept.at(-1));
assertEquals(`—,${long},é`, ['—', long, 'é'].toLocaleString());
assertThrows(() => new Array(6000).fill(long).join(''), RangeError, 'Invalid string length');

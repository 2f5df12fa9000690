// Flags: --max-heap-size=16
// These methods link a long string. So many copies of this one would not fit under the limit.
const long = 'x'.repeat(100000);
const kept = [];
const whole = [];
for (let i = 0; i < 200; i++) {
  const rope = long + i;
  whole.push(rope.repeat(1), String.raw`${rope}`, 'a'.replace('a', () => rope));
  kept.push(rope.padEnd(100010, '-'), rope.padStart(100010, '—'), [rope].join(), [i, rope, null, long].join('; '));
}
assertEquals(`${long}199-------`, kept.at(-4));
assertEquals(`———————${long}199`, kept.at(-3));
assertEquals(`${long}199`, kept.at(-2));
assertEquals(`199; ${long}199; ; ${long}`, kept.at(-1));
for (const string of whole.slice(-3)) assertEquals(`${long}199`, string);
assertEquals(`<${long}>`, '<a>'.replace('a', () => long));
assertEquals(`—,${long},é`, ['—', long, 'é'].toLocaleString());
assertThrows(() => new Array(6000).fill(long).join(''), RangeError, 'Invalid string length');

// Flags: --max-heap-size=16
// Skip: gc-stress (it allocates many times the limit)
// What the caches hold gives way to the script, even if it has been used twice.
const filler = 'x'.repeat(100000);
let total = 0;
for (let i = 0; i < 400; i++) {
  for (let use = 0; use < 2; use++) {
    total += (0, eval)(`1 // ${i} ${filler}`);
    total += new RegExp(`${i}|[${filler}]`).flags.length + 1;
  }
}
assertEquals(1600, total);
assertEquals(10e6, new Uint8Array(10e6).length);

// Skip: baseline, optimized, deoptimized, gc-stress (the loops are in built-ins, and long)

// Long inputs are worked on a chunk at a time. The seams must not show.
const chunk = 1 << 16;
const length = 2 * chunk + 3;
const same = (expected, actual) => assertTrue(expected === actual);

for (const make of [Array, Float64Array, Uint32Array]) {
  for (const step of make === Array ? [1, 0.5] : [1]) {
    const ramp = () => make.from({ length }, (_, index) => index * step);
    const isRamp = (array, at) => assertTrue(array.every((value, index) => value === at(index) * step));
    isRamp(ramp().reverse(), (index) => length - 1 - index);
    isRamp(ramp().copyWithin(1, 0), (index) => Math.max(index - 1, 0));
    isRamp(ramp().copyWithin(0, 1), (index) => Math.min(index + 1, length - 1));
    isRamp(ramp().fill(0, 1, -1), (index) => (index === length - 1 ? index : 0));
    const array = ramp();
    for (const index of [0, 2, 3, chunk - 1, chunk, length - 1]) {
      assertEquals(index, array.indexOf(index * step));
      assertEquals(index, array.lastIndexOf(index * step));
    }
  }
}

const sparse = {};
for (let index = length; index > 0; index--) sparse[index * 2000] = 0;
assertTrue(Object.keys(sparse).every((key, index) => Number(key) === (index + 1) * 2000));

const filler = 'é'.repeat(chunk - 1);
same(`${'É'.repeat(chunk - 1)}𐐀`, `${filler}𐐨`.toUpperCase());
same(`${filler}ςa`.replace('ς', 'σ'), `${filler}Σa`.toLowerCase());
assertTrue(`${filler}𐐨`.isWellFormed());
same(`a${filler}𐐨`, new TextDecoder().decode(new TextEncoder().encode(`a${filler}𐐨`)));
same(`${filler}𐐨`, new TextDecoder().decode(new TextEncoder().encode(`${filler}𐐨`)));
const decode = (label, input) => new TextDecoder(label, { fatal: true }).decode(input);
same(`${filler}𐐨`, decode('utf-16le', Uint16Array.from(`${filler}𐐨`.split(''), (unit) => unit.charCodeAt(0))));
same(`${filler}é€`, decode('latin1', new Uint8Array(chunk + 1).fill(0xe9).fill(0x80, chunk)));
assertEquals({ read: chunk - 1, written: 2 * chunk - 2 }, new TextEncoder().encodeInto(`${filler}€a`, new Uint8Array(2 * chunk)));
same(filler.repeat(4), atob(btoa(filler.repeat(4))));
same(`/${'a'.repeat(length)}/%C3%A9`, new URL(`https://a.example/${'a'.repeat(length)}/b/../é`).pathname);
same(filler, new URLSearchParams(`${new URLSearchParams({ filler })}`).get('filler'));
same('a', `${' '.repeat(length)}a${' '.repeat(length)}`.trim());
same('ậ'.repeat(5000), 'a\u0302\u0323'.repeat(5000).normalize());
same('각'.repeat(5000), '\u1100\u1161\u11a8'.repeat(5000).normalize());

assertEquals(
  [-5, 0, Infinity],
  [`-${'0'.repeat(length)}5`, `${'0'.repeat(length)}x`, '1'.repeat(length)].map((text) => parseInt(text)),
);

let rope = 'a'.repeat(length);
for (let count = 0; count < 3; count++) rope = `<${rope}ā${rope}>`;
same(rope, [...rope].join(''));

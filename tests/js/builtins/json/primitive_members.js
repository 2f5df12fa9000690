// Runs of primitive members are written by a fast path. A replacer turns that off, and changes nothing else.
function agree(value) {
  for (const gap of [undefined, 2, '--—', 'é'.repeat(12)])
    assertEquals(JSON.stringify(value, (key, same) => same, gap), JSON.stringify(value, null, gap));
}
const primitives = [1, -1073741824, 0.5, -0, NaN, 1e21, true, false, null, undefined, Symbol(), '', 'é', '—', 'x'.repeat(60) + 'y'.repeat(60)];
for (const first of primitives) agree([first, { first, [Symbol()]: 1, get got() { return first; }, last: 1.5 }, [first, , first]]);
agree([[0.5, , Infinity], Object.freeze([1, 'a']), Object.defineProperty({ a: 1, b: 2 }, 'c', { value: 3 })]);

// An escape at each place of a block, and right after the end of a slice.
for (let length = 0; length < 35; length++) {
  const text = `${'a'.repeat(length)}"bc`;
  assertEquals(`{"${text.replace('"', '\\"')}":"${'a'.repeat(length)}"}`, JSON.stringify({ [text]: text.slice(0, length) }));
}

// Each kind of member meets the end of the buffer.
for (let length = 190; length < 260; length++) {
  const filler = 'a'.repeat(length);
  assertEquals(`["${filler}",{"key":-123456789,"b":0.125,"c":false},"end"]`, JSON.stringify([filler, { key: -123456789, b: 0.125, c: false }, 'end']));
}

// Script that runs between two members is seen by the next.
const shrinking = [{ toJSON: () => (shrinking.length = 2) }, 1, 2];
assertEquals('[2,1,null]', JSON.stringify(shrinking));
const addsMethod = { toJSON: () => ((Object.prototype.toJSON = () => 'late'), 0) };
assertEquals('[{"a":1},0,"late"]', JSON.stringify([{ a: 1 }, addsMethod, { a: 1 }]));
delete Object.prototype.toJSON;

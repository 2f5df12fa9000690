// Skip: gc-stress (it builds large strings)

// The vector loops find a match, and the end of a run, at every offset and near every edge.
for (const filler of ['-', '\u2d61']) {
  for (let before = 0; before < 40; before++) {
    for (const after of [0, 1, 15, 16, 17]) {
      const subject = filler.repeat(before) + 'aZ9' + filler.repeat(after);
      assertEquals(before, subject.search(/aZ9/));
      assertEquals(before, subject.search(/[ab][YZ]\d/));
      assertEquals(-1, subject.search(/aZ8/));
      assertEquals(before, /[^a]*/.exec(subject)[0].length);
      assertEquals(before + 4, /\w+/.exec('_'.repeat(before + 1) + subject.slice(before))[0].length);
    }
  }
}

const text = 'word '.repeat(2_000_000);
assertEquals(2_000_000, text.match(/\w+/g).length);
assertFalse(/.*!/.test(text));
assertTrue(/^(?:\w+\s)*$/.test(text));
assertEquals('rd ', /^(?:wo|word |w|(rd ))*?(rd )$/.exec(text)[2]);

const words = Array.from({ length: 5000 }, (_, i) => 'w' + i);
assertEquals(['w4999'], new RegExp(`\\b(?:${words.join('|')})\\b`).exec('w5000 w4999'));
assertEquals(301, new RegExp('(a)'.repeat(300)).exec('a'.repeat(300)).length);
assertThrows(() => new RegExp('(?:'.repeat(1_000_000)), SyntaxError);

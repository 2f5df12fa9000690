const segments = (granularity, text) => new Intl.Segmenter('en', { granularity }).segment(text);
const split = (granularity, text) => Array.from(segments(granularity, text), ({ segment }) => segment);
assertEquals(['e\u0301', '👨‍👩‍👧', '🇸🇪', '\r\n'], split('grapheme', 'e\u0301👨‍👩‍👧🇸🇪\r\n'));
assertEquals(['It is 3.5 m. ', 'Is it?'], split('sentence', 'It is 3.5 m. Is it?'));
assertEquals([], split('word', ''));
assertEquals(
  { segment: "can't", index: 2, input: "I can't.", isWordLike: true },
  segments('word', "I can't.").containing(4),
);

// ICU sees a long text in windows, whose edges must not show.
const word = 'x'.repeat(20000);
assertEquals(['a', ' ', word, ' ', 'b'], split('word', `a ${word} b`));
const many = segments('word', 'seven7 '.repeat(3000));
for (const index of [20000, 8191, 8192, 7168])
  assertEquals(index - (index % 7), many.containing(index).index);

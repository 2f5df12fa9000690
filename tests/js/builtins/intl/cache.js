// Formatters come and go, even in the middle of a call, and objects work all the same.
function displaceFormatters() {
  for (let digits = 10; digits < 80; digits++) (1).toLocaleString('en', { maximumFractionDigits: digits });
}
const german = new Intl.NumberFormat('de');
const words = new Intl.Segmenter('en', { granularity: 'word' }).segment('one two')[Symbol.iterator]();
const sample = () => [german.format(0.5), (0.5).toLocaleString('fr'), 'a'.localeCompare('B')];
assertEquals(['0,5', '0,5', -1], sample());
assertEquals('one', words.next().value.segment);
assertEquals('1,5', german.format({ valueOf: () => (displaceFormatters(), 1.5) }));
assertEquals(['0,5', '0,5', -1], sample());
assertEquals(' ', words.next().value.segment);

// Many in turn make the cache grow, and collections make it shrink again.
const digits = Array.from({ length: 100 }, (_, i) => i + 1);
const formats = digits.map((count) => new Intl.NumberFormat('en', { minimumFractionDigits: count }));
for (let round = 0; round < 4; round++) {
  assertEquals(digits, formats.map((format) => format.format(1).length - 2));
  assertEquals(['0,5', '0,5', -1], sample());
  for (let collections = 0; collections < round; collections++) gc();
}

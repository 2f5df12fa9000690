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

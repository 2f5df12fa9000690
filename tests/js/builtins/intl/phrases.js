const list = (locale, text) => new Intl.ListFormat(locale).format(text.split(' '));
assertEquals(
  ['a', 'a and b', 'a, , and c', 'a, b, c, d, and e'],
  ['a', 'a b', 'a  c', 'a b c d e'].map((text) => list('en', text)),
);
assertEquals(['a, b y c', 'a, b, c, d e Isabel'], [list('es', 'a b c'), list('es', 'a b c d Isabel')]);
assertEquals(
  ['element', 'literal', 'element'],
  new Intl.ListFormat('en').formatToParts('ab').map(({ type }) => type),
);
assertThrows(() => new Intl.ListFormat().format([1]), TypeError, 'Iterable yielded 1 which is not a string');

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
assertEquals(
  ['yesterday', 'in 1.001 days', 'in 1,000 days'],
  [-1, 1.001, 1000].map((days) => relative.format(days, 'days')),
);
assertEquals({ type: 'integer', value: '3', unit: 'week' }, relative.formatToParts(-3, 'week')[0]);

const duration = (style, units) => new Intl.DurationFormat('en', { style }).format(units);
assertEquals('1 day, 2 hours', duration('long', { days: 1, hours: 2 }));
assertEquals('-0:00:01.05', duration('digital', { seconds: -1, milliseconds: -50 }));
assertThrows(() => duration('long', { days: 1, hours: -1 }), RangeError, /same sign/);

const nameOf = (type, code, fallback) => new Intl.DisplayNames('en', { type, fallback }).of(code);
assertEquals(
  ['British English', 'Japan', 'Euro'],
  [nameOf('language', 'en-gb'), nameOf('region', 'jp'), nameOf('currency', 'eur')],
);
assertEquals(['XY', undefined], [nameOf('region', 'xy'), nameOf('region', 'xy', 'none')]);

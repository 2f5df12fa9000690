// Env: LC_ALL=C
const sorted = (text, locale, options) =>
  text.split(' ').sort(new Intl.Collator(locale, options).compare).join(' ');
assertEquals('a A ä z', sorted('z ä A a', 'de'));
assertEquals('a A z ä', sorted('z ä A a', 'sv'));
assertEquals('A a', sorted('a A', 'en', { caseFirst: 'upper' }));
assertEquals('v9 v10', sorted('v10 v9', 'en-u-kn'));
assertEquals('äd af', sorted('af äd', 'de', { collation: 'phonebk' }));

// Each call reads its own arguments, whatever the last one had.
const options = { sensitivity: 'base' };
assertEquals(
  [-1, 1, -1],
  [undefined, 'sv', 'de'].map((locale) => 'ä'.localeCompare('z', locale)),
);
assertEquals(0, 'a'.localeCompare('Á', 'en', options));
options.sensitivity = 'accent';
assertEquals(-1, 'a'.localeCompare('Á', 'en', options));

const long = 'é'.repeat(2000);
assertEquals([-1, 0], [(long + 'a').localeCompare(long + 'B'), long.localeCompare(long.normalize('NFD'))]);
assertThrows(() => ('a' + '\u0301\u0316'.repeat(3000)).localeCompare('ab'), RangeError, /combining marks/);

assertEquals(
  {
    locale: 'da',
    usage: 'sort',
    sensitivity: 'variant',
    ignorePunctuation: false,
    collation: 'default',
    numeric: false,
    caseFirst: 'upper',
  },
  new Intl.Collator('da').resolvedOptions(),
);
assertEquals(
  ['İI', 'iı', 'II'],
  ['iI'.toLocaleUpperCase('tr'), 'iI'.toLocaleLowerCase('az'), 'iI'.toLocaleUpperCase()],
);
assertThrows(() => 'a'.localeCompare('b', 'en_US'), RangeError, 'Invalid language tag: en_US');

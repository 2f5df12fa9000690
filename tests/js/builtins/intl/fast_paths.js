// Skip: gc-stress (thousands of calls, of which the other tests have each kind)
// Env: TZ=America/New_York
// Each fast path must agree with ICU.
const joined = (parts) => parts.map(({ value }) => value).join('');

// A control character is ignored, but leaves the comparison to ICU.
const words = [
  '',
  'a',
  'aa',
  'ab',
  'A b',
  'ae',
  'æ',
  'å',
  'az',
  'ä',
  'c',
  'ch',
  'cz',
  'd',
  'h',
  'l·l',
  'lm',
  'n',
  'ñ',
];
words.push('n\u0303a', 'nz', 'ß', 'sr', 'st', 'v9', 'v10', '_z', '-a', 'ł', 'z', '\0b');
for (const locale of ['en', 'en-u-kn', 'de-u-co-phonebk', 'cs', 'da', 'es']) {
  for (const ignorePunctuation of [false, true]) {
    const { compare } = new Intl.Collator(locale, { ignorePunctuation });
    for (const a of words) {
      for (const b of words) {
        for (const start of ['', 'Catalpac'])
          assertEquals(
            compare('\x01' + start + a, start + b),
            compare(start + a, start + b),
            `${locale}: ${a}, ${b}`,
          );
      }
    }
  }
}

const numbers = [
  0, -0, 1e-12, 0.0005, -0.0004, 0.995, 1.005, 2.5, 999.9995, 1000, 1234.5, 99999.999, 9999999999999.998,
];
for (const locale of ['en', 'es', 'en-IN', 'ar-EG']) {
  for (const options of [
    {},
    { style: 'percent' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting' },
  ]) {
    const formatter = new Intl.NumberFormat(locale, options);
    for (const number of [...numbers, ...numbers.map((n) => -n), ...numbers])
      assertEquals(joined(formatter.formatToParts(number)), formatter.format(number));
  }
}

for (const locale of ['en', 'de', 'ja', 'haw']) {
  for (const options of [
    { dateStyle: 'full', timeStyle: 'full' },
    { dateStyle: 'short' },
    { hour: 'numeric', hourCycle: 'h24', era: 'long' },
  ]) {
    const formatter = new Intl.DateTimeFormat(locale, options);
    for (let time = 2e12; time > -7e13; time -= 1e12 + 1234567890)
      assertEquals(joined(formatter.formatToParts(time)), formatter.format(time));
  }
}

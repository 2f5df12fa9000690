// Env: LC_ALL=C TZ=Europe/Paris
const date = new Date('2024-01-31T12:04:05.678Z');
assertEquals('Europe/Paris', Intl.DateTimeFormat().resolvedOptions().timeZone);
assertEquals(['1/31/2024', '1:04:05 PM'], [date.toLocaleDateString(), date.toLocaleTimeString()]);
assertEquals('2024-01-31', date.toLocaleDateString('en-CA'));
assertEquals('Mittwoch, 31. Januar 2024', date.toLocaleDateString('de', { dateStyle: 'full' }));
assertEquals('令和6年1月31日', date.toLocaleDateString('ja-u-ca-japanese', { dateStyle: 'long' }));
assertEquals(
  '07:04:05 EST',
  date.toLocaleTimeString('en', { timeStyle: 'long', hour12: false, timeZone: 'america/new_york' }),
);
assertEquals('17:34:05', date.toLocaleTimeString('en-GB', { timeZone: '+0530' }));
assertEquals('3/1/1500', new Date('1500-03-01T12:00Z').toLocaleDateString());
assertEquals('Invalid Date', new Date(NaN).toLocaleString('not a locale'));

const days = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
assertEquals(
  [
    { type: 'month', value: 'Jan' },
    { type: 'literal', value: ' ' },
    { type: 'day', value: '31' },
  ],
  days.formatToParts(date),
);
assertEquals('Jan 31\u2009–\u2009Feb 2', days.formatRange(date, new Date(2024, 1, 2)));
assertEquals('Jan 31', days.formatRange(date, date));
assertEquals(
  {
    locale: 'en',
    calendar: 'gregory',
    numberingSystem: 'latn',
    timeZone: 'Europe/Paris',
    month: 'short',
    day: 'numeric',
  },
  days.resolvedOptions(),
);
assertThrows(() => days.format(NaN), RangeError, 'Invalid time value');
assertThrows(
  () => date.toLocaleString('en', { timeZone: 'Mars' }),
  RangeError,
  'Invalid time zone specified: Mars',
);

// Env: TZ=Asia/Tokyo
const { Duration, Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, ZonedDateTime } = Temporal;
const noon = PlainDateTime.from('2024-02-29T12:00');

// Each class shows what it has, and only an instant depends on the zone.
const format = new Intl.DateTimeFormat('en-GB');
assertEquals('29/02/2024', format.format(noon.toPlainDate()));
assertEquals('12:00:00', format.format(noon.toPlainTime()));
assertEquals('29/02/2024, 12:00:00', format.format(noon));
assertEquals('29/02/2024, 21:00:00', format.format(Instant.from('2024-02-29T12:00Z')));
assertEquals('29/02/2024', format.format(new Date(2024, 1, 29)));
assertEquals(
  '29 February',
  PlainMonthDay.from('2024-02-29[u-ca=gregory]').toLocaleString('en-GB', { dateStyle: 'long' }),
);
assertEquals('12:00:00', noon.toPlainTime().toLocaleString('en-GB', { timeStyle: 'full' }));
assertEquals('2/29/2024, 12:00:00 PM EST', noon.toZonedDateTime('America/New_York').toLocaleString('en-US'));
assertEquals('1 day, 2 hours', Duration.from('P1DT2H').toLocaleString('en', { style: 'long' }));
assertEquals('1:30:00', new Intl.DurationFormat('en', { style: 'digital' }).format('PT1.5H'));

assertThrows(() => format.format(new ZonedDateTime(0n, 'UTC')), TypeError, /toLocaleString/);
assertThrows(() => format.formatRange(noon, noon.toPlainDate()), TypeError, /same type/);
assertThrows(
  () => format.format(noon.withCalendar('hebrew')),
  RangeError,
  /calendar hebrew with the calendar gregory/,
);
assertThrows(
  () => new Intl.DateTimeFormat('en', { day: 'numeric' }).format(new PlainTime()),
  TypeError,
  /show nothing/,
);

// ICU 72 has each of these on another day, or in another month.
for (const [calendar, text, expected] of [
  ['chinese', '2027-02-06', '1/1/2027'],
  ['chinese', '2030-02-02', '12/30/2029'],
  ['chinese', '1987-07-26', '6bis/1/1987'],
  ['dangi', '2017-02-26', '2/1/2017'],
]) {
  assertEquals(expected, PlainDate.from(text).toLocaleString('en', { calendar }));
}
const chinese = new Intl.DateTimeFormat('en', { calendar: 'chinese' });
assertEquals('1/1/2027', chinese.format(new Date(2027, 1, 6)));
const range = chinese.formatRangeToParts(PlainDate.from('2027-02-05'), PlainDate.from('2027-02-06'));
const partsOf = (wanted) =>
  range.filter(({ source, type }) => source === wanted && type !== 'literal').map(({ value }) => value);
assertEquals(['12', '29', '2026'], partsOf('startRange'));
assertEquals(['1', '1', '2027'], partsOf('endRange'));

const { Duration, Instant, PlainDate, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime } = Temporal;

for (const [Class, text, expected] of [
  [PlainDate, '20240229t23', '2024-02-29'],
  [PlainDate, '-271821-04-19[u-ca=HEBREW][other=x]', '-271821-04-19[u-ca=hebrew]'],
  [PlainTime, '23:59:60,50', '23:59:59.5'],
  [PlainYearMonth, '202402', '2024-02'],
  [PlainMonthDay, '--0229', '02-29'],
  [Instant, '1970-01-01 00:00+00:00:00.000000001', '1969-12-31T23:59:59.999999999Z'],
  [ZonedDateTime, '2024-07-01T12:00Z[!europe/berlin]', '2024-07-01T14:00:00+02:00[Europe/Berlin]'],
  [Duration, '-pt1,5h', '-PT1H30M'],
]) {
  assertEquals(expected, Class.from(text).toString());
  assertEquals(`"${expected}"`, JSON.stringify(Class.from(text)));
  // The same characters in a string of two bytes for each.
  assertEquals(expected, Class.from(`\u0100${text}`.slice(1)).toString());
}

// Each error says what is wrong.
for (const [Class, text, message] of [
  [PlainDate, '2023-02-29', 'Invalid date "2023-02-29": the month has no such day'],
  [PlainDate, '2024-13-01', /the month must be from 01 to 12/],
  [PlainDate, '2024-0101', /both hyphens or neither/],
  [PlainDate, '2024-01-01T00:00Z', /with Z it is an instant/],
  [PlainDate, '2024-01-01[u-ca=julian]', 'Unknown calendar: julian'],
  [PlainDate, '2024-01-01[UTC', /a bracket is not closed/],
  [PlainDate, '\u2212002024-01-01', /not ASCII/],
  [PlainDate, '+275760-09-14', /outside the range/],
  [PlainTime, '1214', /needs a T in front/],
  [Instant, '2024-01-01T00:00', /no offset or Z/],
  [ZonedDateTime, '2024-01-01[Mars/Olympus]', 'Unknown time zone: Mars/Olympus'],
  [ZonedDateTime, '2024-01-01T00:00+05:00[UTC]', /does not have this offset/],
  [Duration, 'P1D1Y', /in that order/],
  [Duration, `P${'9'.repeat(400)}D`, /less than 2\^53 seconds/],
  [Duration, `P${'0'.repeat(2 ** 20)}D`, /more than 1048576 characters/],
]) {
  assertThrows(() => Class.from(text), RangeError, message);
}

const date = new PlainDate(2024, 2, 29);
assertThrows(
  () => date.add('P1Y', { overflow: 'wrap' }),
  RangeError,
  'Invalid overflow "wrap": it must be constrain or reject',
);
assertThrows(() => date.until(date, { largestUnit: 'hour' }), RangeError, /from year to day/);
assertThrows(() => PlainDate.from({ year: 2024, day: 1 }), TypeError, /month or monthCode is required/);
assertThrows(() => date < date, TypeError, /Use compare/);
assertThrows(
  () => PlainDate.prototype.year,
  TypeError,
  /^Method get Temporal.PlainDate.prototype.year called/,
);
assertThrows(() => structuredClone(date), Error, /could not be cloned/);

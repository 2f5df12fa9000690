// Skip: gc-stress (it makes thousands of objects, which hold no references)
const { Duration, PlainDate } = Temporal;
const calendars =
  `iso8601 buddhist chinese coptic dangi ethioaa ethiopic gregory hebrew indian islamic-civil islamic-tbla
  islamic-umalqura japanese persian roc`.split(/\s+/);

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const epoch = new PlainDate(1970, 1, 1);

// In every calendar, near and far: fields lead back to their date, and a difference leads to its end.
for (const calendar of calendars) {
  for (const reach of [400, 40_000, 99_000_000]) {
    for (let turn = 0; turn < 8; turn++) {
      const [start, end] = [0, 1].map(() =>
        epoch.add({ days: below(2 * reach) - reach }).withCalendar(calendar),
      );
      const { year, month, monthCode, day, era, eraYear } = start;
      assertTrue(start.equals({ year, month, day, calendar }), `${start}`);
      if (era !== undefined) assertTrue(start.equals({ era, eraYear, monthCode, day, calendar }), `${start}`);
      for (const largestUnit of ['year', 'month', 'week', 'day'])
        assertTrue(
          start.add(start.until(end, { largestUnit })).equals(end),
          `${start} to ${end} in ${largestUnit}s`,
        );
    }
  }
}

// The ISO calendar is that of Date.
for (let turn = 0; turn < 200; turn++) {
  const days = below(200_000_000) - 100_000_000;
  const date = new Date(days * 86_400_000);
  assertEquals(date.toISOString().split('T')[0], epoch.add({ days }).toString());
  assertEquals(date.getUTCDay(), epoch.add({ days }).dayOfWeek % 7);
}

assertEquals('2024-02-29', PlainDate.from('2024-01-31').add('P1M').toString());
assertThrows(
  () => PlainDate.from('2024-01-31').add('P1M', { overflow: 'reject' }),
  RangeError,
  /no such day/,
);
for (const calendar of calendars)
  assertThrows(
    () => epoch.withCalendar(calendar).add({ months: 2 ** 32 - 1 }),
    RangeError,
    /outside the range/,
  );

// Published dates that lie within minutes of a midnight.
for (const [text, monthCode] of [
  ['1906-04-24', 'M04'],
  ['1917-03-23', 'M02L'],
  ['2027-02-06', 'M01'],
  ['2033-12-22', 'M11L'],
]) {
  const date = PlainDate.from(text).withCalendar('chinese');
  assertEquals([monthCode, 1], [date.monthCode, date.day], text);
}

const roundedMinutes = (text, roundingMode) =>
  Duration.from(text).round({ smallestUnit: 'minute', roundingMode }).minutes;
for (const [mode, expected] of Object.entries({
  ceil: [3, 3, -2],
  floor: [2, 2, -3],
  expand: [3, 3, -3],
  trunc: [2, 2, -2],
  halfCeil: [2, 3, -2],
  halfFloor: [2, 2, -3],
  halfExpand: [2, 3, -3],
  halfTrunc: [2, 2, -2],
  halfEven: [2, 2, -2],
})) {
  assertEquals(
    expected,
    ['PT2M29S', 'PT2M30S', '-PT2M30S'].map((text) => roundedMinutes(text, mode)),
    mode,
  );
}

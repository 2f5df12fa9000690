// Env: TZ=US/Eastern
const { Duration, PlainDate, PlainDateTime, ZonedDateTime } = Temporal;

assertEquals('America/New_York', Temporal.Now.timeZoneId());
const before = Date.now();
const now = Temporal.Now.zonedDateTimeISO();
assertTrue(before <= now.epochMilliseconds && now.epochMilliseconds <= Date.now());
assertEquals(new Date(now.epochMilliseconds).getHours(), now.hour);
assertEquals(-1_000_000n, new Date(-1).toTemporalInstant().epochNanoseconds);

const offsetOf = (text, disambiguation) =>
  PlainDateTime.from(text).toZonedDateTime('America/New_York', { disambiguation }).offset;
const choices = ['compatible', 'earlier', 'later'];
assertEquals(
  ['-04:00', '-05:00', '-04:00'],
  choices.map((choice) => offsetOf('2024-03-10T02:30', choice)),
);
assertEquals(
  ['-04:00', '-04:00', '-05:00'],
  choices.map((choice) => offsetOf('2024-11-03T01:30', choice)),
);
assertThrows(() => offsetOf('2024-03-10T02:30', 'reject'), RangeError, /skip this time/);
assertThrows(() => offsetOf('2024-11-03T01:30', 'reject'), RangeError, /twice/);

// A day is not always 24 hours, need not start at midnight, and may be missing.
const saturday = ZonedDateTime.from('2024-03-09T12:00[America/New_York]');
assertEquals([12, 13], [saturday.add('P1D').hour, saturday.add('PT24H').hour]);
assertEquals(23, Duration.from('P1D').total({ unit: 'hour', relativeTo: saturday }));
assertEquals(
  'P3W',
  Duration.from('P3W')
    .round({ smallestUnit: 'day', roundingMode: 'expand', relativeTo: saturday })
    .toString(),
);
assertEquals(1, PlainDate.from('2017-10-15').toZonedDateTime('America/Sao_Paulo').hour);
assertEquals(31, ZonedDateTime.from('2011-12-29T12:00[Pacific/Apia]').add('P1D').day);

// The rule at the end of a zone's file reaches to the end of the range.
const last = ZonedDateTime.from('+275760-09-12T00:00[Europe/Berlin]');
assertEquals(
  '+275760-03-30T03:00:00+02:00[Europe/Berlin]',
  last.getTimeZoneTransition('previous').toString(),
);
assertSame(null, last.getTimeZoneTransition('next'));

// An alias keeps its name and equals its zone. A zone of another country does not, even with the same rules.
const epochIn = (zone) => new ZonedDateTime(0n, zone);
assertEquals('Asia/Calcutta', epochIn('asia/calcutta').timeZoneId);
assertTrue(epochIn('Asia/Calcutta').equals(epochIn('Asia/Kolkata')));
assertFalse(epochIn('Europe/Bratislava').equals(epochIn('Europe/Prague')));
assertFalse(epochIn('+00:00').equals(epochIn('UTC')));

// Env: TZ=CET-1CEST,M3.5.0,M10.5.0/3
// Several of these zones changed their rules, or came to be, after ICU 72. The system's files decide.
const july = Date.UTC(2025, 6, 1, 12);
const show = (timeZone, timeZoneName, time = july, locale = 'en-US') =>
  new Date(time).toLocaleTimeString(locale, { timeZone, timeZoneName, hourCycle: 'h23' });

assertEquals('12:00:00 UTC', show('UTC', 'short'));
assertEquals('06:00:00 GMT-06:00', show('America/Mexico_City', 'longOffset'));
assertEquals('06:00:00 Central Standard Time', show('America/Mexico_City', 'long'));
assertEquals('15:00:00 Eastern European Summer Time', show('Africa/Cairo', 'long'));
assertEquals('06:00:00 GMT-6', show('america/ciudad_juarez', 'shortOffset'));
assertEquals('11:00:00 GMT-01:00', show('America/Nuuk', 'longOffset'));
assertEquals('13:00:00 Irish Standard Time', show('Europe/Dublin', 'long'));
assertEquals('12:00:00 Greenwich Mean Time', show('Europe/Dublin', 'long', Date.UTC(2025, 0, 1, 12)));
assertEquals('19:03:58 GMT-04:56:02', show('America/New_York', 'longOffset', Date.UTC(1800, 0, 1)));
assertEquals('19:00:00 CDT', show('America/Ojinaga', 'short', 8.64e15));

assertEquals('12:00:00 GMT+00:00', show('UTC', 'longOffset'));
assertEquals('12:00:00 GMT+0', show('Africa/Abidjan', 'shortOffset'));
assertEquals('一二:〇〇:〇〇 GMT+〇〇:〇〇', show('UTC', 'longOffset', july, 'en-u-nu-hanidec'));
assertEquals('𞥑𞥒:𞥐𞥐:𞥐𞥐 GMT+𞥐', show('UTC', 'shortOffset', july, 'en-u-nu-adlm'));

// Parts, other calendars and ranges take other paths than plain formatting.
const options = { timeZone: 'America/Mexico_City', hour: 'numeric', hourCycle: 'h23', timeZoneName: 'short' };
const mexico = new Intl.DateTimeFormat('en-US', options);
const labelled = (parts) =>
  parts.filter(({ type }) => type !== 'literal').map((part) => Object.values(part).join(' '));
assertEquals(['hour 06', 'timeZoneName CST'], labelled(mexico.formatToParts(july)));
assertEquals('06 CST', new Intl.DateTimeFormat('en-US-u-ca-hebrew', options).format(july));
assertEquals(
  ['hour 06 startRange', 'hour 07 endRange', 'timeZoneName CST shared'],
  labelled(mexico.formatRangeToParts(july, july + 3600e3)),
);
assertEquals(
  ['timeZoneName CDT startRange', 'timeZoneName CST endRange'],
  labelled(mexico.formatRangeToParts(Date.UTC(2021, 6), july)).filter((part) =>
    part.startsWith('timeZoneName'),
  ),
);
// ICU shortens the name in a range.
for (const [timeZone, name] of [
  ['America/New_York', 'EDT'],
  ['+05:30', 'GMT+5:30'],
]) {
  const format = new Intl.DateTimeFormat('en-US', { ...options, timeZone, timeZoneName: 'long' });
  assertEquals(name, format.formatRangeToParts(july, july + 3600e3).at(-1).value);
}

assertTrue(Intl.supportedValuesOf('timeZone').includes('America/Ciudad_Juarez'));
assertTrue(new Intl.Locale('es-MX').getTimeZones().includes('America/Ciudad_Juarez'));
assertFalse(new Intl.Locale('en-US').getTimeZones().includes('America/Ciudad_Juarez'));
// The folder of zones has other files too.
for (const name of [
  'localtime',
  'posixrules',
  'Factory',
  'right/UTC',
  'zone.tab',
  'Europe',
  'Europe/../UTC',
  '',
])
  assertThrows(() => show(name), RangeError, /Invalid time zone/);

// The local zone has no name, and Intl still follows its rules.
assertEquals('14:00:00 GMT+0200 (CEST)', new Date(july).toTimeString());
assertEquals('14:00:00 GMT+2', show(undefined, 'short'));
assertEquals('13:00:00 GMT+1', show(undefined, 'short', Date.UTC(2025, 0, 1, 12)));

const zones = ['America/New_York', 'Europe/Berlin', 'Asia/Kolkata', 'Australia/Sydney'];

// They are spread over the years from 1990 to 2024.
const instants = (size) =>
  list(size, (i) => Temporal.Instant.fromEpochMilliseconds(631152e6 + (scramble(i) % 1e6) * 1100003));
const zonedTimes = (size) =>
  instants(size).map((instant, i) => instant.toZonedDateTimeISO(zones[i % zones.length]));
const plainDates = (size) => zonedTimes(size).map((zoned) => zoned.toPlainDate());

feature('parse-date', (size) => {
  const items = plainDates(size).map(String);
  return () => sum(items, (text) => keep(Temporal.PlainDate.from(text)).day);
});

feature('parse-zoned', (size) => {
  const items = zonedTimes(size).map(String);
  return () => sum(items, (text) => keep(Temporal.ZonedDateTime.from(text)).hour);
});

feature('format-date', (size) => {
  const items = plainDates(size);
  return () => sum(items, (date) => keep(date.toString()).length);
});

feature('format-zoned', (size) => {
  const items = zonedTimes(size);
  return () => sum(items, (zoned) => keep(zoned.toString()).length);
});

feature('compare', (size) => {
  const items = zonedTimes(size);
  return () => sum(items, (zoned) => Temporal.ZonedDateTime.compare(zoned, items[0]));
});

feature('add-date', (size) => {
  const items = plainDates(size);
  return () => sum(items, (date) => keep(date.add({ months: 1, days: 3 })).day);
});

feature('add-zoned', (size) => {
  const items = zonedTimes(size);
  const duration = Temporal.Duration.from('P1M2DT3H');
  return () => sum(items, (zoned) => keep(zoned.add(duration)).hour);
});

feature('until', (size) => {
  const items = plainDates(size);
  return () => sum(items, (date) => keep(date.until(items[0], { largestUnit: 'year' })).months);
});

feature('convert-zone', (size) => {
  const items = zonedTimes(size);
  return () => sum(items, (zoned) => keep(zoned.withTimeZone('America/Los_Angeles')).hour);
});

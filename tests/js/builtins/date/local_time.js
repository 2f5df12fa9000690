// Env: TZ=America/New_York
const utc = (...parts) => new Date(...parts).toISOString().slice(0, 19);
assertEquals('2021-03-14T07:30:00', utc(2021, 2, 14, 2, 30), 'a skipped hour');
assertEquals('2021-03-14T07:00:00', utc(2021, 2, 14, 3));
assertEquals('2021-11-07T05:30:00', utc(2021, 10, 7, 1, 30), 'a repeated hour');
assertEquals('2021-11-07T07:00:00', utc(2021, 10, 7, 2));
assertEquals([1, 3], [-1, 0].map((ms) => new Date(Date.UTC(2021, 2, 14, 7) + ms).getHours()));

// The rules of other years, and local mean time before there were any.
assertEquals([300, 240, 240, 240], [[2006, 2, 20], [2007, 2, 20], [1974, 1, 1], [2400, 6]].map((parts) => new Date(...parts).getTimezoneOffset()));
assertEquals('1800-01-01T04:56:02', utc(1800, 0));

assertEquals('00:00:00 GMT-0400 (Eastern Daylight Time)', new Date(2021, 6).toTimeString());
assertEquals('00:00:00 GMT-0500 (Eastern Standard Time)', new Date(2021, 0).toTimeString());

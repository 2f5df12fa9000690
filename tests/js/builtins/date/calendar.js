// Env: TZ=UTC
assertEquals(
  ['2000-02-29T00:00:00.000Z', '1969-12-31T23:59:59.999Z', '+275760-09-13T00:00:00.000Z', '-271821-04-20T00:00:00.000Z'],
  [951782400000, -1, 8.64e15, -8.64e15].map((time) => new Date(time).toISOString()),
);
assertEquals([NaN, 0, NaN], [new Date(8.64e15 + 1).getTime(), new Date(-0.5).getTime(), Date.UTC()]);
assertEquals(Date.UTC(1900, 2, 1), Date.UTC(0, 1, 29));
assertEquals(Date.UTC(2019, 10, 30, 23), Date.UTC(2020, -1, 1, -1));

const date = new Date(2024, 0, 31, 13, 4, 5, 6);
assertEquals([2024, 124, 0, 31, 3, 13, 6], [date.getFullYear(), date.getYear(), date.getMonth(), date.getDate(), date.getDay(), date.getHours(), date.getMilliseconds()]);
assertEquals('Wed Jan 31 2024 13:04:05 GMT+0000 (Coordinated Universal Time)', `${date}`);
assertEquals('Wed, 31 Jan 2024 13:04:05 GMT', date.toGMTString());
assertEquals('1/31/2024, 1:04:05 PM', date.toLocaleString());
assertEquals(Date.UTC(2024, 2, 2, 13, 4, 5, 6), date.setMonth(1));
assertEquals(Date.UTC(2024, 2, 3, 1, 2, 5, 6), date.setUTCHours(25, 2));

const invalid = new Date(NaN);
assertEquals(['Invalid Date', null, NaN], [String(invalid), invalid.toJSON(), invalid.setHours(1)]);
assertThrows(() => invalid.toISOString(), RangeError);
assertEquals(Date.UTC(2001, 0, 1), invalid.setFullYear(2001));
assertThrows(() => Date.prototype.getTime(), TypeError);
assertEquals(['string', 'string', 'number'], [typeof Date(), typeof (date + 1), typeof (date - 1)]);

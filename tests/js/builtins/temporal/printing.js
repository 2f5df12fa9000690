let inspect;
console.log({
  [Symbol.for('nodejs.util.inspect.custom')]: (depth, options, given) => ((inspect = given), ''),
});

for (const [name, text] of Object.entries({
  Duration: '-P1DT0.5S',
  Instant: '2024-02-29T12:00:00Z',
  PlainDate: '2024-02-29[u-ca=hebrew]',
  PlainDateTime: '2024-02-29T12:00:00',
  PlainMonthDay: '02-29',
  PlainTime: '12:00:00',
  PlainYearMonth: '2024-02',
  ZonedDateTime: '2024-02-29T12:00:00+01:00[Europe/Paris]',
})) {
  assertEquals(`[ Temporal.${name} ${text} ]`, inspect([Temporal[name].from(text)]));
}

class Birthday extends Temporal.PlainMonthDay {
  who = 'Ada';
}
assertEquals("Birthday [Temporal.PlainMonthDay] 12-10 { who: 'Ada' }", inspect(new Birthday(12, 10)));

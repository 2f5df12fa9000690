import { DateTime, Duration, Interval } from 'luxon';
const start = DateTime.fromISO('2024-03-30T12:00', { zone: 'Europe/Paris' });
const end = start.plus({ days: 1 });
console.log(end.toISO(), Interval.fromDateTimes(start, end).length('hours'), end.setZone('Asia/Tokyo'));
console.log(end.setLocale('de').toLocaleString(DateTime.DATE_HUGE), end.toRelative({ base: start }));
console.log(Duration.fromObject({ hours: 2, minutes: 5 }).toHuman());

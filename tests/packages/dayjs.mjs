import dayjs from 'dayjs';
import timezone from 'dayjs/plugin/timezone.js';
import utc from 'dayjs/plugin/utc.js';
dayjs.extend(utc).extend(timezone);
console.log(dayjs('2024-01-31').add(1, 'month').format('dddd, D MMMM YYYY'));
console.log(dayjs.tz('2024-03-10 01:30', 'America/New_York').add(1, 'hour').tz('Asia/Kolkata').format());

const moment = require('moment-timezone');
const time = moment.tz('2024-11-03 01:30', 'America/Los_Angeles');
console.log(
  time.format('LLLL z'),
  time.clone().add(1, 'hour').format('LT z'),
  time.tz('Australia/Lord_Howe').format(),
);

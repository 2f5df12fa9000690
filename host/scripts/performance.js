// `performance` (High Resolution Time).
'use strict';
const callHost = require('./web_functions');

const performance = {
  timeOrigin: callHost('timeOrigin'),
  now: () => callHost('now'),
  toJSON: () => ({ timeOrigin: performance.timeOrigin }),
};

module.exports = { performance };

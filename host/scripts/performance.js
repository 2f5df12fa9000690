// `performance` (High Resolution Time).
'use strict';
const callHost = require('./web_functions');
const now = require('./web_function.js')('now');

const performance = {
  timeOrigin: callHost('timeOrigin'),
  now: () => now(),
  toJSON: () => ({ timeOrigin: performance.timeOrigin }),
};

module.exports = { performance };

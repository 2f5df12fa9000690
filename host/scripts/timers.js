// Timers and queueMicrotask (HTML, 8.6 and 8.7).
'use strict';
const { queueTask, cancelTask } = require('./tasks.js');
const queueJob = require('./web_function.js')('queueJob');

const longestDelay = 2 ** 31 - 1;

/** @type {Map<number, import('./tasks.js').Task>} */
const timers = new Map();
let lastId = 0;

/**
 * @param {{callback: Function, requested: number, values: unknown[], repeats: boolean}} timer
 */
function startTimer({ callback, requested, values, repeats }) {
  if (typeof callback !== 'function') throw new TypeError('The callback of a timer must be a function');
  // As in Node, any other delay is one millisecond.
  const delay = requested >= 1 && requested <= longestDelay ? Math.trunc(requested) : 1;
  const id = ++lastId;
  const fire = () => {
    if (repeats) timers.set(id, queueTask(fire, delay));
    else timers.delete(id);
    callback(...values);
  };
  timers.set(id, queueTask(fire, delay));
  return id;
}

/**
 * @param {Function} callback
 * @param {unknown[]} values
 */
function setTimeout(callback, delay = 0, ...values) {
  return startTimer({ callback, requested: +delay, values, repeats: false });
}

/**
 * @param {Function} callback
 * @param {unknown[]} values
 */
function setInterval(callback, delay = 0, ...values) {
  return startTimer({ callback, requested: +delay, values, repeats: true });
}

function clearTimeout(id = 0) {
  const task = timers.get(+id);
  if (task === undefined) return;
  cancelTask(task);
  timers.delete(+id);
}

function clearInterval(id = 0) {
  clearTimeout(id);
}

/** @param {Function} callback */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw new TypeError('The callback of a microtask must be a function');
  queueJob(callback);
}

module.exports = { setTimeout, setInterval, clearTimeout, clearInterval, queueMicrotask };

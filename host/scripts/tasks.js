// The isolate's queue of tasks: timers and messages, in the order in which they are due.
//
// A script can be terminated at any call or loop, and the isolate used again. So at each of those, every task is
// in the heap once, and knows its position.
'use strict';
const callHost = require('./web_functions');

/**
 * @typedef {object} Moment A place in the order of the tasks.
 * @property {number} due
 * @property {number} order Decides between moments that are due together.
 */

/**
 * @typedef {object} Task
 * @property {() => void} run
 * @property {number} due
 * @property {number} order
 * @property {number} position In the heap, or -1 once it has left.
 * @property {boolean} keepsLoopAlive
 */

/** @type {Task[]} A binary heap. */
const heap = [];
let lastOrder = 0;
let keepingAlive = 0;
/** @type {Moment} How far the event loop has come: a task for any earlier moment would have run. */
const reached = { due: 0, order: 0 };
/** What `lastOrder` was then. Later moments lie ahead, even if a snapshot has since set the clock back. */
let lastOrderReached = 0;

/**
 * @param {Moment} first
 * @param {Moment} second
 */
function isBefore(first, second) {
  return first.due < second.due || (first.due === second.due && first.order < second.order);
}

/**
 * @param {Task} first
 * @param {Task} second
 */
function swap(first, second) {
  const { position } = first;
  heap[(first.position = second.position)] = first;
  heap[(second.position = position)] = second;
}

/** @param {Task} task Moves up or down the heap to where it belongs. */
function settle(task) {
  while (task.position > 0 && isBefore(task, heap[(task.position - 1) >> 1])) {
    swap(task, heap[(task.position - 1) >> 1]);
  }
  for (let child; (child = 2 * task.position + 1) < heap.length; swap(task, heap[child])) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], task)) break;
  }
}

/**
 * @param {number} delay
 * @returns {Moment}
 */
function momentAfter(delay) {
  return { due: callHost('now') + delay, order: ++lastOrder };
}

/** @returns {Moment} One after all that have passed, and before all that are still to come. */
function presentMoment() {
  return { due: reached.due, order: ++lastOrder };
}

/** @param {Moment} moment Whether a task for it would have run by now. */
function hasPassed(moment) {
  return moment.order <= lastOrderReached && isBefore(moment, reached);
}

/** @param {() => void} run */
function queueTask(run, delay = 0) {
  return queueTaskAt(run, momentAfter(delay), { keepsLoopAlive: true });
}

/**
 * @param {() => void} run
 * @param {Moment} moment
 * @param {{keepsLoopAlive: boolean}} options
 * @returns {Task}
 */
function queueTaskAt(run, { due, order }, { keepsLoopAlive }) {
  const task = { run, due, order, position: heap.length, keepsLoopAlive };
  heap[task.position] = task;
  if (keepsLoopAlive) keepingAlive++;
  settle(task);
  return task;
}

/** @param {Task} task */
function cancelTask(task) {
  if (task.position < 0) return;
  const last = heap[heap.length - 1];
  swap(task, last);
  heap.pop();
  task.position = -1;
  if (task.keepsLoopAlive) keepingAlive--;
  if (last !== task) settle(last);
}

// The rest is for event_loop.cpp.

function hasWork() {
  return keepingAlive > 0;
}

/** The loop asks this before each task and each wait. */
function timeToNextTask() {
  const now = callHost('now');
  const delay = heap.length === 0 ? Infinity : Math.max(heap[0].due - now, 0);
  reached.due = delay === 0 ? heap[0].due : now;
  reached.order = delay === 0 ? heap[0].order : lastOrder + 1;
  lastOrderReached = lastOrder;
  return delay;
}

function runNextTask() {
  const task = heap[0];
  cancelTask(task);
  task.run();
}

function cancelAllTasks() {
  while (heap.length > 0) cancelTask(heap[heap.length - 1]);
}

module.exports = {
  isBefore,
  momentAfter,
  presentMoment,
  hasPassed,
  queueTask,
  queueTaskAt,
  cancelTask,
  hasWork,
  timeToNextTask,
  runNextTask,
  cancelAllTasks,
};

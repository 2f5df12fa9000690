// The isolate's queue of tasks: timers and messages, in the order in which they are due.
'use strict';
const callHost = require('./web_functions');

/**
 * @typedef {object} Task
 * @property {() => void} run
 * @property {number} due
 * @property {number} order Decides between tasks that are due together.
 * @property {number} position In the heap, or -1 once it has left.
 * @property {boolean} keepsLoopAlive
 */

/** @type {Task[]} A binary heap. */
const heap = [];
let lastOrder = 0;
let keepingAlive = 0;

/**
 * @param {Task} first
 * @param {Task} second
 */
function isBefore(first, second) {
  return first.due < second.due || (first.due === second.due && first.order < second.order);
}

/**
 * Puts a task in the gap at `position`, or as far above or below it as it belongs.
 * @param {Task} task
 * @param {number} position
 */
function settle(task, position) {
  /** @param {number} source */
  const fillGapFrom = (source) => {
    heap[position] = heap[source];
    heap[position].position = position;
    position = source;
  };
  while (position > 0 && isBefore(task, heap[(position - 1) >> 1])) fillGapFrom((position - 1) >> 1);
  for (let child; (child = 2 * position + 1) < heap.length; fillGapFrom(child)) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (!isBefore(heap[child], task)) break;
  }
  heap[position] = task;
  task.position = position;
}

/** @param {() => void} run */
function queueTask(run, delay = 0, { keepsLoopAlive = true } = {}) {
  const task = { run, due: callHost('now') + delay, order: ++lastOrder, position: -1, keepsLoopAlive };
  settle(task, heap.push(task) - 1);
  if (keepsLoopAlive) keepingAlive++;
  return task;
}

/** @param {Task} task */
function cancelTask(task) {
  if (task.position < 0) return;
  const last = /** @type {Task} */ (heap.pop());
  if (last !== task) settle(last, task.position);
  task.position = -1;
  if (task.keepsLoopAlive) keepingAlive--;
}

// The rest is for event_loop.cpp.

function hasWork() {
  return keepingAlive > 0;
}

function timeToNextTask() {
  return heap.length === 0 ? Infinity : Math.max(heap[0].due - callHost('now'), 0);
}

function runNextTask() {
  const task = heap[0];
  cancelTask(task);
  task.run();
}

function cancelAllTasks() {
  while (heap.length > 0) cancelTask(heap[heap.length - 1]);
}

module.exports = { queueTask, cancelTask, hasWork, timeToNextTask, runNextTask, cancelAllTasks };

// The isolate's queue of tasks: timers and messages, in the order in which they are due.
//
// A script can be terminated at any call or loop, and the isolate used again. So at each of those, every task is
// in the heap once, and knows its position.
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

/** @param {() => void} run */
function queueTask(run, delay = 0, { keepsLoopAlive = true } = {}) {
  const due = callHost('now') + delay;
  const task = { run, due, order: ++lastOrder, position: heap.length, keepsLoopAlive };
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

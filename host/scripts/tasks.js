// The isolate's queue of tasks: timers and messages, in the order in which they are due.
//
// Most tasks are due after the one that was queued just before them. Those form a *run*, a linked list, of which
// only the first is in the heap. So timers of one delay, and messages, take constant time each.
//
// A script can be terminated at any call or loop, and the isolate used again. So at each of those, every task is
// in the queue once, and knows its place.
'use strict';
const readClock = require('./web_function.js')('now');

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
 * @property {number} position In the heap, or -1 if it is not there.
 * @property {Task | undefined} previous In its run.
 * @property {Task | undefined} next
 * @property {boolean} keepsLoopAlive
 */

/** @type {Task[]} A binary heap of the first tasks of the runs. */
const heap = [];
/** @type {Task | undefined} The end of the run that the next task may join. */
let latest;
/** What the clock showed when it was last read. */
let now = 0;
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
  now = readClock();
  return { due: now + delay, order: ++lastOrder };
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
  /** @type {Task} */
  const task = { run, due, order, position: -1, previous: undefined, next: undefined, keepsLoopAlive };
  if (latest !== undefined && isBefore(latest, task)) {
    task.previous = latest;
    latest.next = task;
  } else {
    task.position = heap.length;
    heap[task.position] = task;
  }
  latest = task;
  if (keepsLoopAlive) keepingAlive++;
  if (task.position >= 0) settle(task);
  return task;
}

/** @param {Task} task It may have left already. */
function cancelTask(task) {
  const { position, previous, next } = task;
  if (position < 0 && previous === undefined) return;
  // Its place in the heap goes to the rest of its run, or else to the heap's last task.
  const heir = position < 0 ? undefined : (next ?? heap.pop());
  if (heir !== undefined && heir !== task) {
    heir.position = position;
    heap[position] = heir;
  }
  if (previous !== undefined) previous.next = next;
  if (next !== undefined) next.previous = previous;
  if (latest === task) latest = previous;
  task.position = -1;
  task.previous = task.next = undefined;
  if (task.keepsLoopAlive) keepingAlive--;
  if (heir !== undefined && heir !== task) settle(heir);
}

// The rest is for event_loop.cpp.

function timeToNextTask() {
  if (heap.length === 0 || heap[0].due > now) now = readClock();
  const delay = heap.length === 0 ? Infinity : Math.max(heap[0].due - now, 0);
  reached.due = delay === 0 ? heap[0].due : now;
  reached.order = delay === 0 ? heap[0].order : lastOrder + 1;
  lastOrderReached = lastOrder;
  return delay;
}

/**
 * One turn of the event loop: runs the next task, if that is due and it is the queue's turn.
 * @param {boolean} expectsEvent Whether the loop has another reason to go on.
 * @param {boolean} mayRunTask
 * @returns {number | boolean} True if it has run one, false if the loop is to end, or else how long it may wait.
 */
function takeTurn(expectsEvent, mayRunTask) {
  if (!expectsEvent && keepingAlive === 0) return false;
  const delay = timeToNextTask();
  if (delay !== 0 || !mayRunTask) return delay;
  const task = heap[0];
  cancelTask(task);
  task.run();
  return true;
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
  takeTurn,
  cancelAllTasks,
};

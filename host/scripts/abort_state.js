// When an AbortSignal is aborted, and what it keeps alive until then.
//
// A source is what can abort: a controller or a deadline. A signal follows one source, or several if
// `AbortSignal.any` made it, and works out from them whether it is aborted when it is asked. So a source need
// not know its signals, and a deadline needs no timer, until something listens. A signal that the program has
// dropped is then plain garbage.
//
// The DOM standard has sources refer to their signals weakly instead. But a WeakRef keeps its target until the
// jobs have run, so a long loop would still fill the heap.
'use strict';
const { DOMException } = require('./dom_exception.js');
const { MostlyWeakSet } = require('./mostly_weak_set.js');
const tasks = require('./tasks.js');

/** @typedef {import('./tasks.js').Moment} Moment */

class AbortSource {
  /** @type {unknown} */
  reason;
  /** @type {Moment | undefined} */
  #abortedAt;
  /** @type {Moment | undefined} */
  #deadline;
  /** @type {import('./tasks.js').Task | undefined} For the deadline, while anything listens. */
  #timer;
  /** @type {Set<AbortState> | undefined} The signals that have listeners, and have not fired their event. */
  #listening;
  /** @type {MostlyWeakSet<() => void> | undefined} Each removes a listener from its target. */
  #algorithms;
  /** Events fire in the order in which their signals were made. Those up to this one have had their turn. */
  #lastFired = 0;

  /** @param {number} [delay] After this many milliseconds it aborts by itself. */
  constructor(delay) {
    if (delay !== undefined) this.#deadline = tasks.momentAfter(delay);
  }

  /** Undefined until it is aborted. */
  get abortedAt() {
    if (this.#deadline && !this.#timer && tasks.hasPassed(this.#deadline)) this.#expire();
    return this.#abortedAt;
  }

  /** @param {unknown} reason */
  abort(reason = new DOMException('This operation was aborted', 'AbortError')) {
    if (this.#abortedAt) return;
    this.reason = reason;
    this.#abortedAt = this.#deadline ?? tasks.presentMoment();
    this.#deadline = this.#timer = undefined;
    for (const algorithm of this.#algorithms?.values() ?? []) algorithm();
    this.#fireEvents();
  }

  #expire() {
    this.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
  }

  #fireEvents() {
    // A listener may add the first listener of a later signal.
    while (this.#listening) {
      const states = [...this.#listening].sort((first, second) => first.serial - second.serial);
      this.#listening = undefined;
      for (const state of states) {
        this.#lastFired = state.serial;
        state.stopListening();
        if (state.cause === this) state.fireEvent();
      }
    }
    this.#lastFired = Infinity;
  }

  /** @param {AbortState} state */
  addListening(state) {
    if (state.serial <= this.#lastFired) return;
    (this.#listening ??= new Set()).add(state);
    this.#updateTimer();
  }

  /** @param {AbortState} state */
  removeListening(state) {
    this.#listening?.delete(state);
    this.#updateTimer();
  }

  /** @param {() => void} algorithm */
  addAlgorithm(algorithm) {
    (this.#algorithms ??= new MostlyWeakSet()).add(algorithm);
    this.#updateTimer();
  }

  /** @param {() => void} algorithm */
  removeAlgorithm(algorithm) {
    this.#algorithms?.delete(algorithm);
    this.#updateTimer();
  }

  #updateTimer() {
    if (!this.#deadline) return;
    const isNeeded = !!(this.#listening?.size || this.#algorithms?.size);
    if (isNeeded) {
      // A deadline is no reason for a finished program to wait.
      this.#timer ??= tasks.queueTaskAt(() => this.#expire(), this.#deadline, { keepsLoopAlive: false });
    } else if (this.#timer) {
      tasks.cancelTask(this.#timer);
      this.#timer = undefined;
    }
  }
}

/** @param {AbortSource[]} sources */
function findFirstAborted(sources) {
  /** @type {{source: AbortSource, moment: Moment} | undefined} */
  let first;
  for (const source of sources) {
    const moment = source.abortedAt;
    if (moment && (!first || tasks.isBefore(moment, first.moment))) first = { source, moment };
  }
  return first?.source;
}

let lastSerial = 0;

/** What lies behind one AbortSignal. */
class AbortState {
  serial = ++lastSerial;
  /** @type {AbortSource | undefined} */
  #cause;
  /** A signal that is aborted from the start has no event. */
  #hasEvent;

  /**
   * @param {AbortSource[]} sources
   * @param {() => void} fireEvent
   */
  constructor(sources, fireEvent) {
    this.sources = sources;
    this.fireEvent = fireEvent;
    this.#hasEvent = !this.cause;
  }

  /** The source that has aborted the signal, if any has. */
  get cause() {
    return (this.#cause ??= findFirstAborted(this.sources));
  }

  /** From now on the sources keep the signal alive, to fire its event. */
  startListening() {
    if (!this.#hasEvent) return;
    for (const source of this.cause ? [this.cause] : this.sources) source.addListening(this);
  }

  stopListening() {
    for (const source of this.sources) source.removeListening(this);
  }

  /**
   * Has `algorithm` run when the signal is aborted, before any event.
   * @param {() => void} algorithm It must call what this returns.
   * @returns {() => void} Takes it back. The caller must keep this for as long as the algorithm matters.
   */
  addAlgorithm(algorithm) {
    const { sources } = this;
    for (const source of sources) source.addAlgorithm(algorithm);
    return () => sources.forEach((source) => source.removeAlgorithm(algorithm));
  }
}

module.exports = { AbortSource, AbortState };

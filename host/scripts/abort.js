// AbortController and AbortSignal (DOM, 3).
'use strict';
const { DOMException } = require('./dom_exception.js');
const { Event, EventHandler, EventTarget, abortAlgorithms, fireEvent } = require('./events.js');
const { checkInternalKey, defineInterface, internalKey, toSequence } = require('./idl.js');
const { queueTask } = require('./tasks.js');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let signalAbort;

class AbortSignal extends EventTarget {
  /** @type {unknown} Undefined until it is aborted. */
  #reason;
  #onabort = new EventHandler(this, 'abort');
  /** @type {Set<AbortSignal>} The results of `any` that follow this signal. */
  #dependents = new Set();
  /** @type {Set<AbortSignal> | undefined} For a result of `any`, what it follows. None of those is one. */
  #sources;

  /** @param {unknown} key */
  constructor(key = undefined) {
    checkInternalKey(key);
    super();
    abortAlgorithms.set(this, new Set());
  }

  /** @param {unknown} reason */
  static abort(reason = undefined) {
    const signal = new AbortSignal(internalKey);
    signalAbort(signal, reason);
    return signal;
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const delay = Math.trunc(milliseconds);
    if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError('The delay must be a number of milliseconds, from 0');
    }
    const signal = new AbortSignal(internalKey);
    const expire = () =>
      signalAbort(signal, new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    // A deadline is no reason for a finished program to wait.
    queueTask(expire, delay, { keepsLoopAlive: false });
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    /** @type {AbortSignal[]} */
    const given = toSequence(signals, 'The signals');
    if (!given.every((signal) => abortAlgorithms.has(signal))) {
      throw new TypeError('Each signal must be an AbortSignal');
    }
    const result = new AbortSignal(internalKey);
    result.#reason = given.map((signal) => signal.#reason).find((reason) => reason !== undefined);
    if (result.#reason !== undefined) return result;
    result.#sources = new Set(given.flatMap((signal) => [...(signal.#sources ?? [signal])]));
    for (const source of result.#sources) source.#dependents.add(result);
    return result;
  }

  get aborted() {
    return this.#reason !== undefined;
  }
  get reason() {
    return this.#reason;
  }
  get onabort() {
    return this.#onabort.value;
  }
  set onabort(value) {
    this.#onabort.set(value);
  }

  throwIfAborted() {
    if (this.#reason !== undefined) throw this.#reason;
  }

  static {
    signalAbort = (first, reason = new DOMException('This operation was aborted', 'AbortError')) => {
      if (first.#reason !== undefined) return;
      const signals = [first, ...first.#dependents];
      for (const signal of signals) {
        signal.#reason = reason;
        for (const source of signal.#sources ?? []) source.#dependents.delete(signal);
      }
      for (const signal of signals) {
        for (const algorithm of abortAlgorithms.get(signal) ?? []) algorithm();
        abortAlgorithms.get(signal)?.clear();
        fireEvent(signal, new Event('abort'));
      }
    };
  }
}

class AbortController {
  #signal = new AbortSignal(internalKey);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    signalAbort(this.#signal, reason);
  }
}

defineInterface(AbortSignal, { shown: ['aborted'] });
defineInterface(AbortController, { shown: ['signal'] });

module.exports = { AbortController, AbortSignal };

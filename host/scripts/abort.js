// AbortController and AbortSignal (DOM, 3). abort_state.js says when a signal is aborted.
'use strict';
const { AbortSource, AbortState } = require('./abort_state.js');
const { Event, EventHandler, EventTarget, abortStateOf, fireEvent, setAbortState } = require('./events.js');
const { checkInternalKey, defineInterface, internalKey, toSequence } = require('./idl.js');

class AbortSignal extends EventTarget {
  #state;
  #onabort = new EventHandler(this, 'abort');

  /**
   * @param {unknown} key
   * @param {AbortSource[]} sources
   */
  constructor(key = undefined, sources = []) {
    checkInternalKey(key);
    super();
    this.#state = new AbortState(sources, () => fireEvent(this, new Event('abort')));
    setAbortState(this, this.#state);
  }

  /** @param {unknown} reason */
  static abort(reason = undefined) {
    const source = new AbortSource();
    source.abort(reason);
    return new AbortSignal(internalKey, [source]);
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const delay = Math.trunc(milliseconds);
    if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError('The delay must be a number of milliseconds, from 0');
    }
    return new AbortSignal(internalKey, [new AbortSource(delay)]);
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const states = toSequence(signals, 'The signals').map((signal) => {
      const state = abortStateOf(signal);
      if (!state) throw new TypeError('Each signal must be an AbortSignal');
      return state;
    });
    const cause = states.find((state) => state.cause)?.cause;
    const sources = cause ? [cause] : [...new Set(states.flatMap((state) => state.sources))];
    return new AbortSignal(internalKey, sources);
  }

  get aborted() {
    return this.#state.cause !== undefined;
  }
  get reason() {
    return this.#state.cause?.reason;
  }
  get onabort() {
    return this.#onabort.value;
  }
  set onabort(value) {
    this.#onabort.set(value);
  }

  throwIfAborted() {
    const { cause } = this.#state;
    if (cause) throw cause.reason;
  }
}

class AbortController {
  #source = new AbortSource();
  #signal = new AbortSignal(internalKey, [this.#source]);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = undefined) {
    this.#source.abort(reason);
  }
}

defineInterface(AbortSignal, { shown: ['aborted'] });
defineInterface(AbortController, { shown: ['signal'] });

module.exports = { AbortController, AbortSignal };

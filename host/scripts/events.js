// Event, CustomEvent and EventTarget (DOM, 2). There is no tree, so an event has one phase: at its target.
'use strict';
const { DOMException } = require('./dom_exception.js');
const { defineInterface, isObject, requireArguments, toDictionary } = require('./idl.js');
const webFunction = require('./web_function.js');

const now = webFunction('now');
const queueJob = webFunction('queueJob');

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** @typedef {import('./abort_state.js').AbortState} AbortState */

/**
 * @typedef {object} Listener
 * @property {any} callback A function, or an object with `handleEvent`.
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {number} serial Later listeners have higher ones.
 * @property {boolean} isRemoved
 * @property {Listener | undefined} previous In its list.
 * @property {Listener | undefined} next
 * @property {(() => void) | undefined} unbind Has its signal forget it, if it was added with one.
 */

const { call } = Function.prototype;
let lastSerial = 0;

/**
 * A target's listeners for one type. It is linked so that a dispatch needs no copy of it: a listener that is
 * removed still leads to those that came after it.
 */
class ListenerList {
  /** @type {Listener | undefined} */
  first;
  /** @type {Listener | undefined} */
  #last;

  /** @param {Listener} listener */
  add(listener) {
    listener.previous = this.#last;
    if (this.#last === undefined) this.first = listener;
    else this.#last.next = listener;
    this.#last = listener;
  }

  /** @param {Listener} listener */
  remove(listener) {
    const { previous, next } = listener;
    if (previous === undefined) this.first = next;
    else previous.next = next;
    if (next === undefined) this.#last = previous;
    else next.previous = previous;
    listener.previous = undefined;
    listener.isRemoved = true;
  }

  /**
   * @param {unknown} callback
   * @param {boolean} capture
   */
  find(callback, capture) {
    let listener = this.first;
    while (listener !== undefined && (listener.callback !== callback || listener.capture !== capture)) {
      listener = listener.next;
    }
    return listener;
  }
}

class EventState {
  type = '';
  bubbles = false;
  cancelable = false;
  composed = false;
  timeStamp = now();
  /** @type {EventTarget | null} */
  target = null;
  isTrusted = false;
  isDispatching = false;
  isCanceled = false;
  isStopped = false;
  isStoppedAtOnce = false;
  isInPassiveListener = false;
}

/** @type {(event: unknown) => EventState} */
let stateOf;
/** @type {(target: EventTarget, event: Event, isTrusted: boolean) => boolean} */
let dispatch;
/** @type {(value: unknown) => AbortState | undefined} Undefined for all but an AbortSignal. */
let abortStateOf;
/** @type {(signal: EventTarget, state: AbortState) => void} */
let setAbortState;

class Event {
  #state = new EventState();

  /**
   * @param {string} type
   * @param {unknown} options
   */
  constructor(type, options = undefined) {
    requireArguments('Event', arguments.length);
    this.#state.type = `${type}`;
    const { bubbles, cancelable, composed } = toDictionary(options);
    this.#state.bubbles = !!bubbles;
    this.#state.cancelable = !!cancelable;
    this.#state.composed = !!composed;
  }

  get type() {
    return this.#state.type;
  }
  get bubbles() {
    return this.#state.bubbles;
  }
  get cancelable() {
    return this.#state.cancelable;
  }
  get composed() {
    return this.#state.composed;
  }
  get timeStamp() {
    return this.#state.timeStamp;
  }
  get isTrusted() {
    return this.#state.isTrusted;
  }
  get target() {
    return this.#state.target;
  }
  get srcElement() {
    return this.#state.target;
  }
  get currentTarget() {
    return this.#state.isDispatching ? this.#state.target : null;
  }
  get eventPhase() {
    return this.#state.isDispatching ? phases.AT_TARGET : phases.NONE;
  }
  get defaultPrevented() {
    return this.#state.isCanceled;
  }
  get returnValue() {
    return !this.#state.isCanceled;
  }
  set returnValue(value) {
    if (!value) this.#cancel();
  }
  get cancelBubble() {
    return this.#state.isStopped;
  }
  set cancelBubble(value) {
    if (value) this.#state.isStopped = true;
  }

  composedPath() {
    return this.#state.isDispatching ? [this.#state.target] : [];
  }

  stopPropagation() {
    this.#state.isStopped = true;
  }

  stopImmediatePropagation() {
    this.#state.isStopped = this.#state.isStoppedAtOnce = true;
  }

  preventDefault() {
    this.#cancel();
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments('initEvent', arguments.length);
    const { isDispatching, composed, timeStamp } = this.#state;
    if (isDispatching) return;
    const given = { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable };
    this.#state = Object.assign(new EventState(), given, { composed, timeStamp });
  }

  #cancel() {
    if (this.#state.cancelable && !this.#state.isInPassiveListener) this.#state.isCanceled = true;
  }

  static {
    stateOf = (event) => {
      if (isObject(event) && #state in event) return event.#state;
      throw new TypeError('Only an Event can be dispatched');
    };
  }
}

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {unknown} options
   */
  constructor(type, options = undefined) {
    requireArguments('CustomEvent', arguments.length);
    super(type, options);
    this.#detail = toDictionary(options).detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

/** @param {unknown} callback */
function isListener(callback) {
  if (callback === undefined || callback === null) return false;
  if (isObject(callback)) return true;
  throw new TypeError('A listener must be a function or an object');
}

/**
 * What a listener throws does not stop the others. As in Node, it is uncaught afterwards.
 * @param {any} callback
 * @param {EventTarget} target
 * @param {Event} event
 */
function callListener(callback, target, event) {
  try {
    if (typeof callback === 'function') call.call(callback, target, event);
    else callback.handleEvent(event);
  } catch (error) {
    queueJob(() => {
      throw error;
    });
  }
}

class EventTarget {
  /** @type {Map<string, ListenerList> | undefined} By type. No list is empty. */
  #listeners;
  /** @type {AbortState | undefined} That of an AbortSignal, which must know whether anything listens to it. */
  #abortState;

  /**
   * @param {string} type
   * @param {unknown} callback
   * @param {unknown} options
   */
  addEventListener(type, callback, options = undefined) {
    requireArguments('addEventListener', arguments.length, 2);
    type = `${type}`;
    const { capture, once, passive, signal } = isObject(options)
      ? options
      : { capture: options, once: false, passive: false, signal: undefined };
    const abortState = abortStateOf(signal);
    if (signal !== undefined && !abortState) throw new TypeError('The signal must be an AbortSignal');
    if (!isListener(callback) || abortState?.cause) return;
    this.#listeners ??= new Map();
    let list = this.#listeners.get(type);
    if (list?.find(callback, !!capture)) return;
    /** @type {Listener} */
    const listener = {
      callback,
      capture: !!capture,
      once: !!once,
      passive: !!passive,
      serial: ++lastSerial,
      isRemoved: false,
      previous: undefined,
      next: undefined,
      unbind: undefined,
    };
    if (list === undefined) this.#listeners.set(type, (list = new ListenerList()));
    list.add(listener);
    if (abortState) this.#removeOnAbort(type, listener, abortState);
    if (type === 'abort') this.#abortState?.startListening();
  }

  /**
   * @param {string} type
   * @param {unknown} callback
   * @param {unknown} options
   */
  removeEventListener(type, callback, options = undefined) {
    requireArguments('removeEventListener', arguments.length, 2);
    type = `${type}`;
    const capture = !!(isObject(options) ? options.capture : options);
    const listener = isListener(callback) && this.#listeners?.get(type)?.find(callback, capture);
    if (listener) this.#remove(type, listener);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    return dispatch(this, event, false);
  }

  /**
   * @param {string} type
   * @param {Listener} listener
   * @param {AbortState} abortState
   */
  #removeOnAbort(type, listener, abortState) {
    listener.unbind = abortState.addAlgorithm(() => this.#remove(type, listener));
  }

  /**
   * @param {string} type
   * @param {Listener} listener
   */
  #remove(type, listener) {
    const list = this.#listeners?.get(type);
    if (list === undefined || listener.isRemoved) return;
    list.remove(listener);
    listener.unbind?.();
    if (list.first !== undefined) return;
    this.#listeners?.delete(type);
    if (type === 'abort') this.#abortState?.stopListening();
  }

  /**
   * @param {Event} event
   * @param {EventState} state
   * @param {boolean} capture Which of the listeners to call.
   */
  #invoke(event, state, capture) {
    if (state.isStopped) return;
    // Those that are added meanwhile are not called.
    const newest = lastSerial;
    let listener = this.#listeners?.get(state.type)?.first;
    for (; listener !== undefined && listener.serial <= newest; listener = listener.next) {
      if (listener.isRemoved || listener.capture !== capture) continue;
      if (listener.once) this.#remove(state.type, listener);
      state.isInPassiveListener = listener.passive;
      callListener(listener.callback, this, event);
      state.isInPassiveListener = false;
      if (state.isStoppedAtOnce) break;
    }
  }

  static {
    abortStateOf = (value) => (isObject(value) && #abortState in value ? value.#abortState : undefined);
    setAbortState = (signal, state) => {
      signal.#abortState = state;
    };
    dispatch = (target, event, isTrusted) => {
      const state = stateOf(event);
      if (!(#listeners in target)) throw new TypeError('Only an EventTarget can dispatch an event');
      if (state.isDispatching) {
        throw new DOMException('The event is already being dispatched', 'InvalidStateError');
      }
      state.target = target;
      state.isTrusted = isTrusted;
      state.isDispatching = true;
      target.#invoke(event, state, true);
      target.#invoke(event, state, false);
      state.isDispatching = state.isStopped = state.isStoppedAtOnce = false;
      return !state.isCanceled;
    };
  }
}

const { addEventListener, removeEventListener } = EventTarget.prototype;

/** The state of a property such as `onabort` (HTML, 8.1.8). It keeps its place among the listeners. */
class EventHandler {
  /** @type {unknown} */
  value = null;
  #target;
  #type;

  /**
   * @param {EventTarget} target
   * @param {string} type
   */
  constructor(target, type) {
    this.#target = target;
    this.#type = type;
  }

  /** @param {unknown} value */
  set(value) {
    this.value = isObject(value) ? value : null;
    (this.value === null ? removeEventListener : addEventListener).call(this.#target, this.#type, this);
  }

  /** @param {Event} event */
  handleEvent(event) {
    if (typeof this.value !== 'function') return;
    if (Reflect.apply(this.value, this.#target, [event]) === false) event.preventDefault();
  }
}

/**
 * @param {EventTarget} target
 * @param {Event} event
 */
function fireEvent(target, event) {
  dispatch(target, event, true);
}

const shown = ['type', 'defaultPrevented', 'cancelable', 'timeStamp'];
defineInterface(Event, { shown, constants: phases });
defineInterface(CustomEvent);
defineInterface(EventTarget);

module.exports = { Event, CustomEvent, EventTarget, EventHandler, abortStateOf, setAbortState, fireEvent };

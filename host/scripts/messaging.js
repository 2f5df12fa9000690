// structuredClone and channel messaging (HTML, 2.7 and 9.4). Both ends of a channel are in one realm, so a
// message is cloned as it is posted, and waits as an ordinary value.
'use strict';
const { DOMException, copyException } = require('./dom_exception.js');
const { Event, EventHandler, EventTarget, fireEvent } = require('./events.js');
const idl = require('./idl.js');
const { queueTask } = require('./tasks.js');
const webFunction = require('./web_function.js');

const clone = webFunction('clone');
const copyPlainData = webFunction('copyPlainData');

/** @typedef {{data: unknown, ports: MessagePort[], next: Message | undefined}} Message */

/** @type {(message: Message) => MessageEvent} */
let eventFor;

/** @param {string} message */
function cloneError(message) {
  return new DOMException(message, 'DataCloneError');
}

/** One end of a channel. Transferring a port hands this to a new port. */
class Endpoint {
  /** @type {Endpoint | undefined} */
  peer;
  /** @type {MessagePort | undefined} Set while a port that has been started holds it. */
  receiver;
  /** @type {Message | undefined} The messages that wait are a linked list. */
  #first;
  /** @type {Message | undefined} */
  #last;

  /** @param {Message} message */
  receive(message) {
    if (this.#last === undefined) this.#first = message;
    else this.#last.next = message;
    this.#last = message;
    if (this.receiver) queueTask(this.#deliverFirst);
  }

  /** @param {MessagePort} port */
  start(port) {
    if (this.receiver) return;
    this.receiver = port;
    for (let message = this.#first; message !== undefined; message = message.next)
      queueTask(this.#deliverFirst);
  }

  #deliverFirst = () => {
    const message = this.#first;
    if (!this.receiver || message === undefined) return;
    this.#first = message.next;
    if (this.#first === undefined) this.#last = undefined;
    fireEvent(this.receiver, eventFor(message));
  };
}

/** @type {WeakMap<object, Endpoint | null>} By port. Null once the port is closed or transferred. */
const endpoints = new WeakMap();

/**
 * @param {unknown} value
 * @param {unknown} transfer
 * @returns {Message}
 */
function makeMessage(value, transfer) {
  const data = transfer === undefined ? copyPlainData(value) : undefined;
  return data === undefined ? cloneWithTransfer(value, transfer) : { data, ports: [], next: undefined };
}

/**
 * @param {unknown} value
 * @param {unknown} transfer
 * @returns {Message}
 */
function cloneWithTransfer(value, transfer = []) {
  const list = idl.toSequence(transfer, 'The transfer list');
  if (!list.every(idl.isObject)) throw new TypeError('Only objects can be transferred');
  const oldPorts = list.filter((item) => endpoints.has(item));
  if (new Set(oldPorts).size < oldPorts.length) throw cloneError('A port is in the transfer list twice.');
  if (!oldPorts.every((port) => endpoints.get(port))) throw cloneError('A port is closed or transferred.');

  const ports = oldPorts.map(() => new MessagePort(idl.internalKey));
  /** @type {object[]} */
  const substitutes = [...ports];
  /** @param {object} object */
  const substitute = (object) => {
    if (oldPorts.includes(object)) return oldPorts.indexOf(object);
    if (!idl.isPlatformObject(object)) return undefined;
    const exception = copyException(object);
    if (exception) return substitutes.push(exception) - 1;
    throw cloneError(`#<${Reflect.get(object, Symbol.toStringTag)}> could not be cloned.`);
  };
  const buffers = list.filter((item) => !endpoints.has(item));
  const data = clone(value, buffers, substitute, substitutes, cloneError);
  oldPorts.forEach((port, index) => endpoints.set(ports[index], detach(port)));
  return { data, ports, next: undefined };
}

/** @param {object} port */
function detach(port) {
  const endpoint = endpoints.get(port) ?? null;
  if (endpoint) endpoint.receiver = undefined;
  endpoints.set(port, null);
  return endpoint;
}

/**
 * @param {unknown} value
 * @param {unknown} options
 */
function structuredClone(value, options = undefined) {
  idl.requireArguments('structuredClone', arguments.length);
  return makeMessage(value, idl.toDictionary(options).transfer).data;
}

class MessageEvent extends Event {
  /** @type {unknown} */
  #data = null;
  #lastEventId = '';
  #origin = '';
  /** @type {unknown} */
  #source = null;
  /** @type {MessagePort[]} */
  #ports = [];

  /**
   * @param {string} type
   * @param {unknown} options
   */
  constructor(type, options = undefined) {
    idl.requireArguments('MessageEvent', arguments.length);
    super(type, options);
    if (options === undefined) return;
    const given = idl.toDictionary(options);
    const { lastEventId = '', origin = '', ports = [], source = null } = given;
    if ('data' in given) this.#data = given.data;
    this.#lastEventId = `${lastEventId}`;
    this.#origin = idl.toScalarString(origin);
    this.#ports = idl.toSequence(ports, 'The ports');
    this.#source = source;
    if (!this.#ports.every((port) => endpoints.has(port)))
      throw new TypeError('Each port must be a MessagePort');
  }

  get data() {
    return this.#data;
  }
  get origin() {
    return this.#origin;
  }
  get lastEventId() {
    return this.#lastEventId;
  }
  get source() {
    return this.#source;
  }
  get ports() {
    return Object.freeze(this.#ports);
  }

  static {
    eventFor = ({ data, ports }) => {
      const event = new MessageEvent('message');
      event.#data = data;
      event.#ports = ports;
      return event;
    };
  }
}

class MessagePort extends EventTarget {
  #onmessage = new EventHandler(this, 'message');
  #onmessageerror = new EventHandler(this, 'messageerror');

  /** @param {unknown} key */
  constructor(key = undefined) {
    idl.checkInternalKey(key);
    super();
  }

  /**
   * @param {unknown} value
   * @param {unknown} options The transfer list, or an object that has it.
   */
  postMessage(value, options = undefined) {
    idl.requireArguments('postMessage', arguments.length);
    const isList = idl.isObject(options) && Symbol.iterator in options;
    const transfer = isList
      ? idl.toSequence(options, 'The transfer list')
      : idl.toDictionary(options).transfer;
    if (Array.isArray(transfer) && transfer.includes(this))
      throw cloneError('A port cannot transfer itself.');
    const peer = endpoints.get(this)?.peer;
    const message = makeMessage(value, transfer);
    peer?.receive(message);
  }

  start() {
    endpoints.get(this)?.start(this);
  }

  close() {
    const endpoint = detach(this);
    if (endpoint?.peer) endpoint.peer = endpoint.peer.peer = undefined;
  }

  get onmessage() {
    return this.#onmessage.value;
  }
  set onmessage(value) {
    this.#onmessage.set(value);
    endpoints.get(this)?.start(this);
  }
  get onmessageerror() {
    return this.#onmessageerror.value;
  }
  set onmessageerror(value) {
    this.#onmessageerror.set(value);
  }
}

class MessageChannel {
  #port1 = new MessagePort(idl.internalKey);
  #port2 = new MessagePort(idl.internalKey);

  constructor() {
    const first = new Endpoint();
    first.peer = Object.assign(new Endpoint(), { peer: first });
    endpoints.set(this.#port1, first).set(this.#port2, first.peer);
  }

  get port1() {
    return this.#port1;
  }
  get port2() {
    return this.#port2;
  }
}

idl.defineInterface(MessageEvent, { shown: ['type', 'data', 'ports'] });
idl.defineInterface(MessagePort);
idl.defineInterface(MessageChannel, { shown: ['port1', 'port2'] });

module.exports = { structuredClone, MessageChannel, MessageEvent, MessagePort };

// d8's `Worker`, over the threads of workers.cpp.
'use strict';

/**
 * @param {object} host
 * @param {(path: string) => string} host.read
 * @param {(source: string, name: string) => number} host.start Returns the worker's number.
 * @param {(number: number, value: unknown, transfer: unknown) => void} host.post
 * @param {(number: number) => [unknown] | [] | undefined} host.receive Empty if no message can come any more.
 * @param {(number: number, listener: ((data: unknown) => void) | undefined) => void} host.listen
 * @param {(number: number) => void} host.stop
 * @param {(number: number) => boolean} host.hasEnded This and `receive` first wait a little.
 */
module.exports = (host) => {
  /**
   * @param {unknown} script
   * @param {{type?: string, arguments?: unknown}} options
   */
  function start(script, { type = 'classic', arguments: values = [] }) {
    if (type === 'function') {
      if (typeof script !== 'function')
        throw new TypeError("A worker of the type 'function' needs a function");
      if (!Array.isArray(values)) throw new TypeError("A worker's arguments must be an array");
      return host.start(`(${script})(...${JSON.stringify(values)})`, '<worker>');
    }
    if (type !== 'string' && type !== 'classic') {
      throw new TypeError(`The type of a worker is 'classic', 'string' or 'function', and not '${type}'`);
    }
    if (typeof script !== 'string') throw new TypeError(`A worker of the type '${type}' needs a string`);
    return type === 'string' ? host.start(script, '<worker>') : host.start(host.read(script), script);
  }

  // The waiting is in loops here, where a time limit or Ctrl-C can stop it.
  return class Worker {
    #number;
    /** @type {Function | undefined} */
    #onmessage;

    /**
     * @param {unknown} script
     * @param {object | undefined} options
     */
    constructor(script, options = undefined) {
      this.#number = start(script, options ?? {});
    }

    /**
     * @param {unknown} value
     * @param {unknown} transfer
     */
    postMessage(value, transfer = undefined) {
      host.post(this.#number, value, transfer);
    }

    getMessage() {
      for (;;) {
        const received = host.receive(this.#number);
        if (received) return received[0];
      }
    }

    get onmessage() {
      return this.#onmessage;
    }
    set onmessage(handler) {
      this.#onmessage = typeof handler === 'function' ? handler : undefined;
      host.listen(this.#number, this.#onmessage && ((data) => this.#onmessage?.({ data })));
    }

    terminate() {
      host.stop(this.#number);
    }

    terminateAndWait() {
      host.stop(this.#number);
      while (!host.hasEnded(this.#number));
    }
  };
};

// `crypto`, as far as random numbers go (Web Cryptography, 10). random.cpp has the bytes.
'use strict';
const {
  checkInternalKey,
  defineInterface,
  internalKey,
  isUint8Array,
  typedArrayNameOf,
} = require('./idl.js');
const webFunction = require('./web_function.js');

const fillRandomly = webFunction('fillRandomly');
const randomUuid = webFunction('randomUuid');
const mostBytes = 65536;

/**
 * @param {string} message
 * @param {string} name
 */
function refusal(message, name) {
  const { DOMException } = require('./dom_exception.js');
  return new DOMException(message, name);
}

/** @param {ArrayBufferView} view */
function holdsIntegers(view) {
  return isUint8Array(view) || /^(Big)?(Int|Uint)/.test(typedArrayNameOf(view) ?? '');
}

class Crypto {
  /** @param {symbol} key */
  constructor(key) {
    checkInternalKey(key);
  }

  /** @param {Uint8Array} array */
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array)) throw new TypeError('crypto.getRandomValues needs a typed array');
    if (!holdsIntegers(array)) throw refusal('The array must be one of integers', 'TypeMismatchError');
    if (array.byteLength > mostBytes) {
      throw refusal(`The array is longer than ${mostBytes} bytes`, 'QuotaExceededError');
    }
    fillRandomly(array);
    return array;
  }

  randomUUID() {
    return randomUuid();
  }
}

defineInterface(Crypto);

module.exports = { crypto: new Crypto(internalKey) };

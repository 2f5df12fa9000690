// `crypto`, as far as random numbers go (Web Cryptography, 10). The bytes come from the kernel each time, so
// that no two copies of a snapshot share any.
'use strict';
const callHost = require('./web_functions');
const { DOMException } = require('./dom_exception.js');
const { checkInternalKey, defineInterface, internalKey } = require('./idl.js');

const mostBytes = 65536;

class Crypto {
  /** @param {symbol} key */
  constructor(key) {
    checkInternalKey(key);
  }

  /** @param {Uint8Array} array */
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array)) throw new TypeError('crypto.getRandomValues needs a typed array');
    if (!/^(Big)?(Int|Uint)/.test(array[Symbol.toStringTag])) {
      throw new DOMException('The array must be one of integers', 'TypeMismatchError');
    }
    if (array.byteLength > mostBytes) {
      throw new DOMException(`The array is longer than ${mostBytes} bytes`, 'QuotaExceededError');
    }
    callHost('fillRandomly', array);
    return array;
  }

  randomUUID() {
    const bytes = new Uint8Array(16);
    callHost('fillRandomly', bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x40; // Version 4.
    bytes[8] = (bytes[8] & 0x3f) | 0x80; // The variant of RFC 9562.
    let digits = '';
    for (const byte of bytes) digits += byte.toString(16).padStart(2, '0');
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

defineInterface(Crypto);

module.exports = { crypto: new Crypto(internalKey) };

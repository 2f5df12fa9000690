// TextEncoder and TextDecoder (the WHATWG Encoding standard).
'use strict';
const callHost = require('./web_functions');
const { defineInspection, defineInterface, toDictionary } = require('./idl.js');

/**
 * @typedef {object} Encoding
 * @property {string} name
 * @property {string} labels
 * @property {(bytes: Uint8Array) => number} unfinished The number of bytes at the end that begin a character,
 *   and could be followed by the rest of it.
 * @property {(bytes: Uint8Array, fatal: boolean) => string} decode
 */

/** @param {string} encoding */
function invalid(encoding) {
  return new TypeError(`The encoded data was not valid for encoding ${encoding}`);
}

/**
 * @param {number} count
 * @param {(index: number) => number} unitAt
 */
function fromUnits(count, unitAt) {
  const mostArguments = 4096;
  let text = '';
  for (let start = 0; start < count; start += mostArguments) {
    const length = Math.min(mostArguments, count - start);
    text += String.fromCharCode(...Array.from({ length }, (_, i) => unitAt(start + i)));
  }
  return text;
}

/** @type {Encoding} */
const utf8 = {
  name: 'utf-8',
  labels: 'utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
  unfinished(bytes) {
    let count = 1;
    while (count < 3 && (bytes[bytes.length - count] & 0xc0) === 0x80) count++;
    const lead = bytes[bytes.length - count];
    const size = lead >= 0xf5 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc2 ? 2 : 0;
    return count < size && callHost('fromUtf8', bytes.subarray(-count)).length === 1 ? count : 0;
  },
  decode(bytes, fatal) {
    const text = callHost('fromUtf8', bytes);
    if (fatal && text.includes('\ufffd')) {
      const again = callHost('toUtf8', text);
      if (again.length !== bytes.length || again.some((byte, i) => byte !== bytes[i]))
        throw invalid(this.name);
    }
    return text;
  },
};

/**
 * @param {string} name
 * @param {string} labels
 * @param {number} high Which of a unit's two bytes is the high one.
 * @returns {Encoding}
 */
function utf16(name, labels, high) {
  return {
    name,
    labels,
    unfinished(bytes) {
      const odd = bytes.length % 2;
      return (bytes[bytes.length - odd - 2 + high] & 0xfc) === 0xd8 ? odd + 2 : odd;
    },
    decode(bytes, fatal) {
      const unfinished = this.unfinished(bytes);
      const count = (bytes.length - unfinished) / 2;
      const text = fromUnits(count, (i) => (bytes[2 * i + high] << 8) | bytes[2 * i + 1 - high]);
      if (fatal && (unfinished > 0 || !text.isWellFormed())) throw invalid(name);
      return text.toWellFormed() + (unfinished > 0 ? '\ufffd' : '');
    },
  };
}

const from0x80 =
  '\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d\x8f' +
  '\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e\u0178';

/** @type {Encoding} */
const windows1252 = {
  name: 'windows-1252',
  labels: 'windows-1252 cp1252 x-cp1252 latin1 l1 ascii us-ascii iso-8859-1 iso8859-1 iso88591 iso_8859-1',
  unfinished: () => 0,
  decode: (bytes) => fromUnits(bytes.length, (i) => from0x80.charCodeAt(bytes[i] - 0x80) || bytes[i]),
};

const encodings = [
  utf8,
  utf16('utf-16le', 'utf-16le utf-16 ucs-2 unicode', 1),
  utf16('utf-16be', 'utf-16be', 0),
  windows1252,
];

/** @param {any} value Unlike `instanceof`, this knows the objects of other realms. */
function tagOf(value) {
  return value?.[Symbol.toStringTag];
}

/** @param {any} input A detached buffer has none. */
function bytesOf(input) {
  if (ArrayBuffer.isView(input)) {
    const { buffer } = /** @type {any} */ (input);
    return buffer.detached ? new Uint8Array() : new Uint8Array(buffer, input.byteOffset, input.byteLength);
  }
  if (tagOf(input) === 'ArrayBuffer' || tagOf(input) === 'SharedArrayBuffer') {
    return input.detached ? new Uint8Array() : new Uint8Array(input);
  }
  throw new TypeError('The input must be an ArrayBuffer or a view on one');
}

class TextEncoder {
  get encoding() {
    return utf8.name;
  }

  encode(input = '') {
    return callHost('toUtf8', `${input}`);
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    if (tagOf(destination) !== 'Uint8Array') throw new TypeError('The destination must be a Uint8Array');
    source = `${source}`;
    let read = 0;
    let written = 0;
    while (read < source.length) {
      const point = /** @type {number} */ (source.codePointAt(read));
      const size = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      if (written + size > destination.length) break;
      written += size;
      read += size === 4 ? 2 : 1;
    }
    destination.set(callHost('toUtf8', source.slice(0, read)));
    return { read, written };
  }
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #pending = new Uint8Array();
  #atStart = true;

  /** @param {unknown} options */
  constructor(label = 'utf-8', options = undefined) {
    const wanted = `${label}`.trim().toLowerCase();
    const encoding = encodings.find(({ labels }) => labels.split(' ').includes(wanted));
    if (!encoding) throw new RangeError(`The "${label}" encoding is not supported`);
    const { fatal, ignoreBOM } = toDictionary(options);
    this.#encoding = encoding;
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  get encoding() {
    return this.#encoding.name;
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /** @param {unknown} options */
  decode(input = new Uint8Array(), options = undefined) {
    const stream = Boolean(toDictionary(options).stream);
    let bytes = bytesOf(input);
    if (this.#pending.length > 0) {
      const joined = new Uint8Array(this.#pending.length + bytes.length);
      joined.set(this.#pending);
      joined.set(bytes, this.#pending.length);
      bytes = joined;
    }
    const end = bytes.length - (stream ? this.#encoding.unfinished(bytes) : 0);
    const dropsMark = this.#atStart && !this.#ignoreBOM;
    this.#pending = bytes.slice(end);
    this.#atStart = !stream || (this.#atStart && end === 0);
    const text = this.#encoding.decode(bytes.subarray(0, end), this.#fatal);
    return dropsMark && text.startsWith('\ufeff') ? text.slice(1) : text;
  }
}

defineInterface(TextEncoder);
defineInspection(TextEncoder, ({ encoding }) => ({ encoding }));
defineInterface(TextDecoder, { shown: ['encoding', 'fatal', 'ignoreBOM'] });

module.exports = { TextEncoder, TextDecoder };

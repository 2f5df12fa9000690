// TextEncoder and TextDecoder (the WHATWG Encoding standard). encodings.cpp does the work.
'use strict';
const { defineInspection, defineInterface, isUint8Array, toDictionary } = require('./idl.js');
const webFunction = require('./web_function.js');

const encodeUtf8 = webFunction('encodeUtf8');
const encodeUtf8Into = webFunction('encodeUtf8Into');
const decodeUtf8 = webFunction('decodeUtf8');
const decodeUtf16 = webFunction('decodeUtf16');

/**
 * @typedef {object} Encoding
 * @property {string} name
 * @property {string} labels Its other names.
 * @property {(bytes: Uint8Array) => number} unfinished The number of bytes at the end that begin a character,
 *   and could be followed by the rest of it.
 * @property {import('./web_functions').Decoder} decode
 */

/** @type {Encoding} */
const utf8 = {
  name: 'utf-8',
  labels: 'utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
  unfinished(bytes) {
    const { length } = bytes;
    let count = 1;
    while (count < 3 && count < length && (bytes[length - count] & 0xc0) === 0x80) count++;
    const lead = length === 0 ? 0 : bytes[length - count];
    const size = lead >= 0xf5 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc2 ? 2 : 0;
    if (count >= size) return 0;
    // A right start is one error by itself, and a wrong one is several.
    return count === 1 || decodeUtf8(bytes.subarray(-count), false, false)?.length === 1 ? count : 0;
  },
  decode: decodeUtf8,
};

/**
 * @param {string} name
 * @param {string} labels
 * @param {{isBigEndian: boolean}} order
 * @returns {Encoding}
 */
function utf16(name, labels, { isBigEndian }) {
  return {
    name,
    labels,
    unfinished(bytes) {
      const odd = bytes.length % 2;
      const lastHighByte = bytes[bytes.length - odd - (isBigEndian ? 2 : 1)];
      return (lastHighByte & 0xfc) === 0xd8 ? odd + 2 : odd;
    },
    decode: (input, isFatal, dropsMark) => decodeUtf16(input, isFatal, dropsMark, isBigEndian),
  };
}

/** @type {Encoding} */
const windows1252 = {
  name: 'windows-1252',
  labels:
    'ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 iso_8859-1 ' +
    'iso_8859-1:1987 l1 latin1 us-ascii x-cp1252',
  unfinished: () => 0,
  decode: webFunction('decodeWindows1252'),
};

/** @type {Map<string, Encoding>} */
const encodingsByLabel = new Map();
for (const encoding of [
  utf8,
  utf16('utf-16le', 'csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16', { isBigEndian: false }),
  utf16('utf-16be', 'unicodefffe', { isBigEndian: true }),
  windows1252,
]) {
  for (const label of [encoding.name, ...encoding.labels.split(' ')]) encodingsByLabel.set(label, encoding);
}

/** @param {string} label Only ASCII's white space and capitals are ignored in it. */
function findEncoding(label) {
  const encoding =
    encodingsByLabel.get(label) ??
    encodingsByLabel.get(/^[\t\n\f\r ]*([!-~]+)[\t\n\f\r ]*$/.exec(label)?.[1].toLowerCase() ?? '');
  if (encoding === undefined) throw new RangeError(`The "${label}" encoding is not supported`);
  return encoding;
}

const noBytes = new Uint8Array();

/** @param {any} input A detached buffer has none. */
function bytesOf(input) {
  if (isUint8Array(input) && input.length > 0) return input;
  if (ArrayBuffer.isView(input)) {
    const { buffer } = /** @type {any} */ (input);
    return buffer.detached ? noBytes : new Uint8Array(buffer, input.byteOffset, input.byteLength);
  }
  // Unlike `instanceof`, the tag knows the objects of other realms.
  const tag = input?.[Symbol.toStringTag];
  if (tag === 'ArrayBuffer' || tag === 'SharedArrayBuffer')
    return input.detached ? noBytes : new Uint8Array(input);
  throw new TypeError('The input must be an ArrayBuffer or a view on one');
}

/**
 * @param {Uint8Array} first
 * @param {Uint8Array} second
 */
function concatenate(first, second) {
  if (first.length === 0) return second;
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

const progress = new Int32Array(2);

class TextEncoder {
  get encoding() {
    return utf8.name;
  }

  encode(input = '') {
    return encodeUtf8(`${input}`);
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    const text = `${source}`;
    if (!isUint8Array(destination)) throw new TypeError('The destination must be a Uint8Array');
    encodeUtf8Into(text, destination, progress);
    return { read: progress[0], written: progress[1] };
  }
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** The start of a character that the next part of the stream must finish. */
  #pending = noBytes;
  #isAtStart = true;

  /** @param {unknown} options */
  constructor(label = 'utf-8', options = undefined) {
    const name = `${label}`;
    const { fatal, ignoreBOM } = toDictionary(options);
    this.#encoding = findEncoding(name);
    this.#fatal = !!fatal;
    this.#ignoreBOM = !!ignoreBOM;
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

  /**
   * @param {ArrayBufferLike | ArrayBufferView} input
   * @param {unknown} options
   */
  decode(input = noBytes, options = undefined) {
    const isStream = !!toDictionary(options).stream;
    const isWhole = !isStream && this.#isAtStart && this.#pending === noBytes;
    if (isWhole && ArrayBuffer.isView(input)) return this.#decode(input, true);

    const bytes = concatenate(this.#pending, bytesOf(input));
    const end = bytes.length - (isStream ? this.#encoding.unfinished(bytes) : 0);
    const isFinished = end === bytes.length;
    const isAtStart = this.#isAtStart;
    this.#pending = isFinished ? noBytes : new Uint8Array(bytes.subarray(end));
    this.#isAtStart = !isStream || (isAtStart && end === 0);
    return this.#decode(isFinished ? bytes : bytes.subarray(0, end), isAtStart);
  }

  /**
   * @param {ArrayBufferView} input
   * @param {boolean} isAtStart
   */
  #decode(input, isAtStart) {
    const text = this.#encoding.decode(input, this.#fatal, isAtStart && !this.#ignoreBOM);
    if (text === undefined)
      throw new TypeError(`The encoded data was not valid for encoding ${this.encoding}`);
    return text;
  }
}

defineInterface(TextEncoder);
defineInspection(TextEncoder, ({ encoding }) => ({ encoding }));
defineInterface(TextDecoder, { shown: ['encoding', 'fatal', 'ignoreBOM'] });

module.exports = { TextEncoder, TextDecoder };

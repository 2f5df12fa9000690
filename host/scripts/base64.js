// atob and btoa (HTML, 8.3).
'use strict';
const { DOMException } = require('./dom_exception.js');
const { requireArguments } = require('./idl.js');

const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/**
 * Splits a run of `from`-bit numbers into `to`-bit ones, and returns the bits that are left over, at the top
 * of one more.
 * @param {number} count
 * @param {(index: number) => number} numberAt
 * @param {number} from
 * @param {number} to
 * @param {(number: number) => void} emit
 */
function regroup(count, numberAt, from, to, emit) {
  let bits = 0;
  let held = 0;
  for (let i = 0; i < count; i++) {
    bits = ((bits << from) | numberAt(i)) & 0xffff;
    for (held += from; held >= to; held -= to) emit((bits >> (held - to)) & ((1 << to) - 1));
  }
  return (bits << (to - held)) & ((1 << to) - 1);
}

function invalid(message = 'Invalid character') {
  return new DOMException(message, 'InvalidCharacterError');
}

/** @param {string} data */
function btoa(data) {
  requireArguments('btoa', arguments.length);
  const bytes = `${data}`;
  if (/[\u0100-\uffff]/.test(bytes)) throw invalid();
  let text = '';
  const byteAt = (/** @type {number} */ index) => bytes.charCodeAt(index);
  const rest = regroup(bytes.length, byteAt, 8, 6, (digit) => (text += alphabet[digit]));
  return bytes.length % 3 === 0 ? text : text + alphabet[rest] + '='.repeat(3 - (bytes.length % 3));
}

/** @param {string} data */
function atob(data) {
  requireArguments('atob', arguments.length);
  let text = `${data}`.replace(/[\t\n\f\r ]/g, '');
  if (text.length % 4 === 0) text = text.replace(/==?$/, '');
  if (/[^A-Za-z0-9+/]/.test(text)) throw invalid();
  if (text.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
  let bytes = '';
  const digitAt = (/** @type {number} */ index) => alphabet.indexOf(text[index]);
  regroup(text.length, digitAt, 6, 8, (byte) => (bytes += String.fromCharCode(byte)));
  return bytes;
}

module.exports = { atob, btoa };

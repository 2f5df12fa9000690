// Hosts (URL, 3.5 and 3.6). A host is kept as it is serialized. Each parser returns undefined for failure.
'use strict';
const { encodeSets, percentDecode, percentEncode } = require('./percent_encoding.js');

const forbiddenInHost = /[\0\t\n\r #/:<>?@[\\\]^|]/;
const alsoForbiddenInDomain = /[^!-~]|%/;

/** @param {string} part */
function parseIpv4Number(part) {
  if (/^0x[\da-f]*$/i.test(part)) return parseInt(`0${part.slice(2)}`, 16);
  if (/^0[0-7]*$/.test(part)) return parseInt(part, 8);
  return /^[1-9]\d*$/.test(part) ? Number(part) : NaN;
}

/** @param {string[]} parts */
function parseIpv4(parts) {
  const numbers = parts.map(parseIpv4Number);
  const last = /** @type {number} */ (numbers.pop());
  const fits = numbers.every((number) => number < 256) && last < 256 ** (4 - numbers.length);
  if (parts.length > 4 || !fits) return undefined;
  const address = numbers.reduce((sum, number, index) => sum + number * 256 ** (3 - index), last);
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 0xff).join('.');
}

/** @param {string} text */
function parseIpv6(text) {
  const pieceCount = 8;
  // An IPv4 address may stand for the last two pieces.
  const tail = text.slice(text.lastIndexOf(':') + 1);
  if (tail.includes('.')) {
    if (parseIpv4(tail.split('.')) !== tail) return undefined;
    const [first, second, third, fourth] = tail.split('.').map(Number);
    const lastPieces = [first * 256 + second, third * 256 + fourth].map((piece) => piece.toString(16));
    text = text.slice(0, -tail.length) + lastPieces.join(':');
  }

  const halves = text.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const [before, after = []] = halves;
  const omitted = pieceCount - before.length - after.length;
  if (halves.length > 2 || (halves.length === 2 ? omitted < 1 : omitted !== 0)) return undefined;
  const pieces = [...before, ...Array(omitted).fill('0'), ...after];
  if (!pieces.every((piece) => /^[\da-f]{1,4}$/i.test(piece))) return undefined;

  const full = pieces.map((piece) => parseInt(piece, 16).toString(16)).join(':');
  const [longest] = [...full.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort(
    (first, second) => second[0].split('0').length - first[0].split('0').length,
  );
  if (longest === undefined) return `[${full}]`;
  return `[${full.slice(0, longest.index)}::${full.slice(longest.index + longest[0].length)}]`;
}

/** @param {string} text */
function parseDomain(text) {
  const domain = percentDecode(text);
  // An ASCII name stands even if a label that starts with "xn--" is no valid Punycode.
  const isAscii = !/[\x80-\uffff]/.test(domain);
  const ascii = isAscii ? domain.toLowerCase() : require('./web_functions')('domainToAscii', domain);
  if (!ascii || forbiddenInHost.test(ascii) || alsoForbiddenInDomain.test(ascii)) return undefined;
  const labels = ascii.replace(/(?<=.)\.$/, '').split('.');
  return /^(?:\d+|0x[\da-f]*)$/.test(labels[labels.length - 1]) ? parseIpv4(labels) : ascii;
}

/**
 * @param {string} text
 * @param {boolean} isSpecial Whether the URL's scheme is.
 */
function parseHost(text, isSpecial) {
  if (text.startsWith('[')) return text.endsWith(']') ? parseIpv6(text.slice(1, -1)) : undefined;
  if (isSpecial) return parseDomain(text);
  return forbiddenInHost.test(text) ? undefined : percentEncode(text, encodeSets.control);
}

module.exports = { parseHost };

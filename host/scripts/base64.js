// atob and btoa (HTML, 8.3).
'use strict';
const { requireArguments } = require('./idl.js');
const webFunction = require('./web_function.js');

const encodeBase64 = webFunction('encodeBase64');
const decodeBase64 = webFunction('decodeBase64');

function invalid(message = 'Invalid character') {
  const { DOMException } = require('./dom_exception.js');
  return new DOMException(message, 'InvalidCharacterError');
}

/** @param {string} data */
function btoa(data) {
  requireArguments('btoa', arguments.length);
  const text = encodeBase64(`${data}`);
  if (text === undefined) throw invalid();
  return text;
}

/** @param {string} data */
function atob(data) {
  requireArguments('atob', arguments.length);
  const text = `${data}`;
  const bytes = decodeBase64(text);
  if (bytes !== undefined) return bytes;
  if (/[^A-Za-z0-9+/\t\n\f\r ]/.test(text)) throw invalid();
  throw invalid('The string to be decoded is not correctly encoded.');
}

module.exports = { atob, btoa };

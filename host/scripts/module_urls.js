// Specifiers that are more than a path: file: URLs, escapes, queries and fragments, and data: URLs.
'use strict';
const callHost = require('./package_functions');
const { joinPath, urlOfPath } = require('./files.js');
const { codedError } = require('./module_errors.js');

/** @param {string} text A percent sign that starts no valid UTF-8 stands for itself. */
function decode(text) {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/**
 * @param {string} reference
 * @param {string} [base]
 */
function normalize(reference, base = undefined) {
  const url = callHost('parseUrl', reference, base);
  if (url !== undefined) return url;
  throw codedError('ERR_INVALID_URL', `'${reference}' is no valid URL`);
}

/**
 * The path of the file that a URL names, and its query and fragment.
 * @param {string} reference A file: URL, or a relative one.
 * @param {string} directory What it is relative to.
 */
function locate(reference, directory) {
  const url = normalize(reference, urlOfPath(joinPath(directory, './')));
  const [, host, pathname, query, fragment] = /^file:\/\/([^/]*)([^?#]*)\??([^#]*)#?(.*)/.exec(url) ?? [];
  if (/%2f|%5c/i.test(pathname)) {
    throw codedError('ERR_INVALID_MODULE_SPECIFIER', `'${reference}' must not have an encoded "/" or "\\"`);
  }
  if (host !== '')
    throw codedError('ERR_INVALID_FILE_URL_HOST', `'${reference}' is on another host, ${host}`);
  const suffix = (query ? `?${query}` : '') + (fragment ? `#${fragment}` : '');
  return { path: joinPath('/', decode(pathname)), suffix };
}

/**
 * @param {string} url
 * @param {string} base64
 */
function decodeBase64(url, base64) {
  try {
    const bytes = callHost('decodeBase64', base64);
    // This turns each byte into an escape.
    if (bytes !== undefined) return decodeURIComponent(escape(bytes));
  } catch {
    // The bytes are not UTF-8.
  }
  throw codedError('ERR_INVALID_URL', `${url} does not hold UTF-8 in base64`);
}

/**
 * Fetch, 6
 * @param {string} url
 * @returns {{format: 'module' | 'json', text: string}}
 */
function readDataUrl(url) {
  const match = /^data:([^,#]*),([^#]*)/.exec(url);
  if (!match) throw codedError('ERR_INVALID_URL', `${url} lacks the comma before its data`);
  const [, header, body] = match;
  const type = header.split(';')[0].trim().toLowerCase();
  const isScript = type === 'text/javascript' || type === 'application/javascript';
  if (!isScript && type !== 'application/json') {
    const message = `Cannot import data of the type '${type}', which is neither JavaScript nor JSON`;
    throw codedError('ERR_UNKNOWN_MODULE_FORMAT', message);
  }
  const text = /; *base64 *$/i.test(header) ? decodeBase64(url, decode(body)) : decode(body);
  return { format: isScript ? 'module' : 'json', text };
}

module.exports = { decode, locate, normalize, readDataUrl };

// Percent-encoded bytes (URL, 1.3).
'use strict';

/** @param {string} characters What a set has besides controls and all that is not ASCII. */
function encodeSet(characters) {
  return new RegExp(`[^ -~]+|[${characters}]`, 'g');
}

const encodeSets = {
  control: encodeSet(''),
  fragment: encodeSet(' "<>`'),
  query: encodeSet(' "#<>'),
  specialQuery: encodeSet(' "#<>\''),
  path: encodeSet(' "#<>?^`{}'),
  userinfo: encodeSet(' "#<>?^`{}/:;=@[\\\\\\]|'),
  // Less the space, which becomes a plus.
  form: encodeSet('"#<>?^`{}/:;=@[\\\\\\]|$%&+,!\'()~'),
};

/** @param {string} run */
function encodeAll(run) {
  const encoded = encodeURIComponent(run);
  return encoded === run ? `%${run.charCodeAt(0).toString(16).toUpperCase()}` : encoded;
}

/**
 * @param {string} text It has no lone surrogate.
 * @param {RegExp} set
 */
function percentEncode(text, set) {
  return text.replace(set, encodeAll);
}

/** @param {string} text */
function percentDecode(text) {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    const bytes = new Uint8Array(run.length / 3).map((_, i) => parseInt(run.slice(3 * i + 1, 3 * i + 3), 16));
    // Required only here, since the loader parses URLs in realms that lack the web's globals.
    return require('./web_functions')('fromUtf8', bytes);
  });
}

module.exports = { encodeSets, percentEncode, percentDecode };

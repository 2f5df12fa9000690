// application/x-www-form-urlencoded (URL, 5). Most names and values need no escape, and never reach the host.
'use strict';
const webFunction = require('./web_function.js');

const encodeFormText = webFunction('encodeFormText');
const decodeFormText = webFunction('decodeFormText');

/** @typedef {string[]} FormList Names and values in turn. None has a lone surrogate. */

/**
 * @param {string} text
 * @param {string} character
 * @param {number} from
 */
function indexOrEnd(text, character, from) {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}

/**
 * @param {string} query
 * @returns {FormList}
 */
function parseForm(query) {
  const list = [];
  // The next of each character. It is looked for again only once it is passed, so the text is searched once.
  let equals = -1;
  let percent = -1;
  let plus = -1;
  for (let start = 0, end; start < query.length; start = end + 1) {
    end = indexOrEnd(query, '&', start);
    if (end === start) continue;
    if (equals < start) equals = indexOrEnd(query, '=', start);
    if (percent < start) percent = indexOrEnd(query, '%', start);
    if (plus < start) plus = indexOrEnd(query, '+', start);
    const nameEnd = Math.min(equals, end);
    const firstEscape = Math.min(percent, plus);
    const name = query.slice(start, nameEnd);
    const value = query.slice(nameEnd + 1, end);
    list.push(
      firstEscape < nameEnd ? decodeFormText(name) : name,
      firstEscape < end ? decodeFormText(value) : value,
    );
  }
  return list;
}

/** @param {string} text */
function encode(text) {
  return /[^\w*.-]/.test(text) ? encodeFormText(text) : text;
}

/** @param {FormList} list */
function serializeForm(list) {
  let query = '';
  for (let index = 0; index < list.length; index += 2) {
    query += `${index === 0 ? '' : '&'}${encode(list[index])}=${encode(list[index + 1])}`;
  }
  return query;
}

module.exports = { parseForm, serializeForm };

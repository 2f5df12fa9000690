// The layout of `console.table`.
'use strict';
const callHost = require('./web_functions');
const { isObject } = require('./idl.js');

// eslint-disable-next-line no-control-regex -- A color is an escape sequence.
const takesNoRoom = /\x1b\[\d+m|[\p{Mn}\p{Me}\p{Cf}]/gu;
const takesTwoColumns =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]/gu;

/** @param {string} text */
function widthOf(text) {
  return [...text.replace(takesNoRoom, '').replace(takesTwoColumns, '..')].length;
}

/** @param {string[][]} columns Each starts with its heading, and may have holes. */
function draw(columns) {
  const widths = columns.map((cells) => cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0));
  /** @param {string} corners */
  const rule = ([left, middle, right]) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map(
      ({ [row]: cell = '' }, index) => cell + ' '.repeat(widths[index] - widthOf(cell)),
    );
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...rows, rule('└┴┘')].join('\n');
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted The properties to show.
 * @param {boolean} colors
 */
function formatTable(data, wanted, colors) {
  /** @param {unknown} value */
  function show(value) {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const isLarge = isObject(value) && !isList && Object.keys(value).length > 2;
    const options = { colors, depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity };
    return callHost('inspect', value, options).replace(/\n\s*/g, ' ');
  }

  if (data instanceof Map || data instanceof Set) {
    const values = [...data.values()];
    return draw([
      ['(iteration index)', ...values.map((_, index) => show(index))],
      ...(data instanceof Map ? [['Key', ...[...data.keys()].map(show)]] : []),
      ['Values', ...values.map(show)],
    ]);
  }

  /** @type {Record<string, string[]>} */
  const columns = Object.create(null);
  const primitives = ['Values'];
  Object.values(data).forEach((item, index) => {
    if (!isObject(item) && wanted === undefined) primitives[index + 1] = show(item);
    for (const key of wanted ?? (isObject(item) ? Object.keys(item) : [])) {
      columns[key] ??= [`${key}`];
      if (isObject(item) && Object.hasOwn(item, key)) columns[key][index + 1] = show(item[key]);
    }
  });
  const indexes = ['(index)', ...Object.keys(data)];
  return draw([indexes, ...Object.values(columns), ...(primitives.length > 1 ? [primitives] : [])]);
}

module.exports = { formatTable };

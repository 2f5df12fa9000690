// The methods of `console` (the WHATWG Console standard), which format as Node's do. console.cpp lists them.
'use strict';
const callHost = require('./web_functions');

const groupIndentation = '  ';

/** @typedef {{isError: boolean, colors: boolean}} Stream */
const output = { isError: false, colors: callHost('hasColors', false) };
const errors = { isError: true, colors: callHost('hasColors', true) };

let indentation = '';
/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const startTimes = new Map();

/** @param {object} object Whether it is the prototype of one of the engine's own classes. */
function isBuiltInPrototype(object) {
  const constructor = Object.getOwnPropertyDescriptor(object, 'constructor')?.value;
  return (
    typeof constructor === 'function' &&
    Function.prototype.toString.call(constructor).endsWith('[native code] }')
  );
}

/** @param {any} object Whether it becomes a string by a method that the program gave it. */
function hasOwnText(object) {
  const keys = [Symbol.toPrimitive, 'toString'].filter((key) => typeof object[key] === 'function');
  for (let link = object; link !== null; link = Object.getPrototypeOf(link)) {
    if (keys.some((key) => Object.hasOwn(link, key))) return !isBuiltInPrototype(link);
  }
  return false;
}

/** @param {unknown} value */
function toJson(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error instanceof TypeError && error.message.includes('circular')) return '[Circular]';
    throw error;
  }
}

/**
 * @param {string} letter
 * @param {any} value
 * @param {boolean} colors
 */
function applyDirective(letter, value, colors) {
  /** @param {(value: any) => number | bigint} convert */
  const asNumber = (convert) => callHost('inspect', typeof value === 'symbol' ? NaN : convert(value));
  const isBigInt = typeof value === 'bigint';
  switch (letter) {
    case 's': {
      const isObject = typeof value === 'object' && value !== null;
      const isInspected = isBigInt || typeof value === 'number' || (isObject && !hasOwnText(value));
      return isInspected ? callHost('inspect', value, { depth: 0 }) : String(value);
    }
    case 'd':
      return asNumber(isBigInt ? BigInt : Number);
    case 'i':
      return asNumber(isBigInt ? BigInt : parseInt);
    case 'f':
      return asNumber(parseFloat);
    case 'j':
      return toJson(value);
    case 'o':
      return callHost('inspect', value, { colors, depth: 4, showHidden: true, showProxy: true });
    case 'O':
      return callHost('inspect', value, { colors });
    default:
      return ''; // %c takes a style, which a terminal has no use for.
  }
}

/**
 * @param {unknown[]} values
 * @param {boolean} colors
 */
function format(values, colors) {
  const [first] = values;
  if (typeof first !== 'string' || values.length === 1) return callHost('joinValues', colors, ...values);
  let next = 1;
  const text = first.replace(/%([sdifjoOc%])/g, (directive, letter) => {
    if (letter === '%') return letter;
    return next < values.length ? applyDirective(letter, values[next++], colors) : directive;
  });
  return callHost('joinValues', colors, text, ...values.slice(next));
}

/**
 * @param {Stream} stream
 * @param {unknown[]} values
 */
function print({ isError, colors }, values) {
  const text = format(values, colors);
  const indented = indentation === '' ? text : indentation + text.replaceAll('\n', `\n${indentation}`);
  callHost('write', isError, `${indented}\n`);
}

/** @param {number} milliseconds */
function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const hours = Math.floor(milliseconds / 3_600_000);
  const clock = new Date(milliseconds).toISOString().slice(14, -1);
  return hours > 0 ? `${hours}:${clock} (h:mm:ss.mmm)` : `${clock.replace(/^0/, '')} (m:ss.mmm)`;
}

/**
 * @param {string} method
 * @param {string} label
 * @param {unknown[]} values
 */
function printTime(method, label, values) {
  const start = startTimes.get(label);
  if (start === undefined) print(errors, [`No such label '${label}' for console.${method}()`]);
  else print(output, ['%s: %s', label, formatDuration(callHost('now') - start), ...values]);
}

/** @param {unknown[]} values */
function startGroup(values) {
  if (values.length > 0) print(output, values);
  indentation += groupIndentation;
}

/** @type {Record<string, (...values: any[]) => void>} */
module.exports = {
  log: (...values) => print(output, values),
  info: (...values) => print(output, values),
  debug: (...values) => print(output, values),
  dirxml: (...values) => print(output, values),
  warn: (...values) => print(errors, values),
  error: (...values) => print(errors, values),

  assert(condition = false, ...values) {
    if (condition) return;
    const heading =
      typeof values[0] === 'string' ? `Assertion failed: ${values.shift()}` : 'Assertion failed';
    print(errors, [heading, ...values]);
  },
  trace(...values) {
    const error = Object.assign(new Error(format(values, errors.colors)), { name: 'Trace' });
    print(errors, [error.stack]);
  },
  dir(value, options = undefined) {
    print(output, [callHost('inspect', value, { customInspect: false, colors: output.colors, ...options })]);
  },
  table(data, columns = undefined) {
    if (columns !== undefined && !Array.isArray(columns)) throw new TypeError('The columns must be an array');
    const isTabular = typeof data === 'object' && data !== null;
    print(output, [
      isTabular ? require('./console_table.js').formatTable(data, columns, output.colors) : data,
    ]);
  },
  clear() {
    indentation = '';
    if (output.colors) callHost('write', false, '\x1b[1;1H\x1b[0J');
  },

  group: (...values) => startGroup(values),
  groupCollapsed: (...values) => startGroup(values),
  groupEnd() {
    indentation = indentation.slice(groupIndentation.length);
  },

  count(label = 'default') {
    label = `${label}`;
    counts.set(label, (counts.get(label) ?? 0) + 1);
    print(output, [`${label}: ${counts.get(label)}`]);
  },
  countReset(label = 'default') {
    if (!counts.delete(`${label}`)) print(errors, [`Count for '${label}' does not exist`]);
  },

  time(label = 'default') {
    if (startTimes.has(`${label}`)) print(errors, [`Label '${label}' already exists for console.time()`]);
    else startTimes.set(`${label}`, callHost('now'));
  },
  timeLog: (label = 'default', ...values) => printTime('timeLog', `${label}`, values),
  timeEnd(label = 'default') {
    printTime('timeEnd', `${label}`, []);
    startTimes.delete(`${label}`);
  },
};

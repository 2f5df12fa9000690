// URLSearchParams, and application/x-www-form-urlencoded (URL, 5 and 6.2).
'use strict';
const idl = require('./idl.js');
const { encodeSets, percentDecode, percentEncode } = require('./percent_encoding.js');

const { requireArguments, toScalarString } = idl;

/** @typedef {[name: string, value: string]} Pair */

/**
 * @param {string} query
 * @returns {Pair[]}
 */
function parseForm(query) {
  const items = query.replaceAll('+', ' ').split('&').filter(Boolean);
  return items.map((item) => {
    const [name] = item.split('=', 1);
    return [percentDecode(name), percentDecode(item.slice(name.length + 1))];
  });
}

/** @param {Pair[]} pairs */
function serializeForm(pairs) {
  const items = pairs.map((pair) => pair.map((text) => percentEncode(text, encodeSets.form)).join('='));
  return items.join('&').replaceAll(' ', '+');
}

/**
 * @param {unknown} initial
 * @returns {Pair[]}
 */
function toPairs(initial) {
  if (!idl.isObject(initial)) return parseForm(toScalarString(initial).replace(/^\?/, ''));
  if (initial[Symbol.iterator] === undefined || initial[Symbol.iterator] === null) {
    return [
      ...new Map(
        Object.entries(initial).map(([name, value]) => [toScalarString(name), toScalarString(value)]),
      ),
    ];
  }
  return idl.toSequence(initial, 'The parameters').map((item) => {
    const pair = idl.toSequence(item, 'Each parameter').map(toScalarString);
    if (pair.length !== 2) throw new TypeError('Each parameter must be a pair of a name and a value');
    return [pair[0], pair[1]];
  });
}

/**
 * @param {unknown} name
 * @param {unknown} [value] Undefined matches any.
 * @returns {(pair: Pair) => boolean}
 */
function matching(name, value) {
  const wantedName = toScalarString(name);
  const wantedValue = value === undefined ? undefined : toScalarString(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

/**
 * Lists the parameters, or what is left of an iterator over them, for `console.log`.
 * @param {object} object
 * @param {string[]} entries
 */
function showEntries({ constructor: { name } }, entries) {
  const maxLineLength = 80;
  if (entries.length === 0) return `${name} {}`;
  const line = entries.join(', ');
  return line.length > maxLineLength ? `${name} {\n  ${entries.join(',\n  ')} }` : `${name} { ${line} }`;
}

/** It sees the changes that are made while it runs. */
class ParameterIterator extends Iterator {
  #index = 0;
  #pairs;
  #select;

  /**
   * @param {() => Pair[]} pairs
   * @param {(pair: Pair) => unknown} select
   */
  constructor(pairs, select) {
    super();
    this.#pairs = pairs;
    this.#select = select;
  }

  /** @returns {IteratorResult<unknown, undefined>} */
  next() {
    const pairs = this.#pairs();
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#select(pairs[this.#index++]), done: false };
  }

  static {
    idl.defineInspection(this, (/** @type {ParameterIterator} */ iterator, inspect) => {
      const remaining = iterator.#pairs().slice(iterator.#index).map(iterator.#select);
      return showEntries(iterator, remaining.map(inspect));
    });
  }
}

/**
 * Makes the parameters those of a URL's query, and has them report each new query.
 * @type {(parameters: URLSearchParams, query: string, report: (query: string) => void) => void}
 */
let connectParameters;

class URLSearchParams {
  #pairs;
  /** @type {((query: string) => void) | undefined} */
  #report;

  /** @param {unknown} initial */
  constructor(initial = '') {
    this.#pairs = toPairs(initial);
  }

  get size() {
    return this.#pairs.length;
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  append(name, value) {
    requireArguments('append', arguments.length, 2);
    this.#pairs.push([toScalarString(name), toScalarString(value)]);
    this.#update(this.#pairs);
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  delete(name, value = undefined) {
    requireArguments('delete', arguments.length);
    const matches = matching(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  /** @param {unknown} name */
  get(name) {
    requireArguments('get', arguments.length);
    return this.#pairs.find(matching(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    requireArguments('getAll', arguments.length);
    return this.#pairs.filter(matching(name)).map(([, value]) => value);
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  has(name, value = undefined) {
    requireArguments('has', arguments.length);
    return this.#pairs.some(matching(name, value));
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  set(name, value) {
    requireArguments('set', arguments.length, 2);
    /** @type {Pair} */
    const pair = [toScalarString(name), toScalarString(value)];
    const first = this.#pairs.findIndex(matching(pair[0]));
    const others = this.#pairs.filter(([other]) => other !== pair[0]);
    this.#update(others.toSpliced(first < 0 ? others.length : first, 0, pair));
  }

  sort() {
    this.#update(this.#pairs.sort(([first], [second]) => Number(first > second) - Number(first < second)));
  }

  /**
   * @param {Function} callback
   * @param {unknown} receiver
   */
  forEach(callback, receiver = undefined) {
    if (typeof callback !== 'function') throw new TypeError('The callback must be a function');
    for (let index = 0; index < this.#pairs.length; index++) {
      const [name, value] = this.#pairs[index];
      Reflect.apply(callback, receiver, [value, name, this]);
    }
  }

  entries() {
    return this.#iterate((pair) => [...pair]);
  }

  keys() {
    return this.#iterate(([name]) => name);
  }

  values() {
    return this.#iterate(([, value]) => value);
  }

  toString() {
    return serializeForm(this.#pairs);
  }

  /** @param {(pair: Pair) => unknown} select */
  #iterate(select) {
    return new ParameterIterator(() => this.#pairs, select);
  }

  /** @param {Pair[]} pairs */
  #update(pairs) {
    this.#pairs = pairs;
    this.#report?.(serializeForm(pairs));
  }

  static {
    connectParameters = (parameters, query, report) => {
      parameters.#pairs = parseForm(query);
      parameters.#report = report;
    };
  }
}

idl.defineInterface(Object.defineProperty(ParameterIterator, 'name', { value: 'URLSearchParams Iterator' }));
idl.defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});
idl.defineInspection(URLSearchParams, (parameters, inspect) => {
  const entries = [...parameters].map(([name, value]) => `${inspect(name)} => ${inspect(value)}`);
  return showEntries(parameters, entries);
});

module.exports = { URLSearchParams, connectParameters };

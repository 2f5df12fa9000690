// URLSearchParams (URL, 6.2).
'use strict';
const { parseForm, serializeForm } = require('./form_text.js');
const idl = require('./idl.js');

const { requireArguments, toScalarString } = idl;

/** @typedef {import('./form_text.js').FormList} FormList */

/**
 * @param {Record<string, unknown>} record
 * @returns {FormList}
 */
function listOfRecord(record) {
  const names = Object.keys(record);
  // Names that differ only in their lone surrogates become one.
  if (!names.every((name) => name.isWellFormed())) {
    return [...new Map(names.map((name) => [toScalarString(name), toScalarString(record[name])]))].flat();
  }
  const list = [];
  for (const name of names) list.push(name, toScalarString(record[name]));
  return list;
}

/**
 * @param {unknown} initial
 * @returns {FormList}
 */
function toList(initial) {
  if (!idl.isObject(initial)) {
    const text = toScalarString(initial);
    return parseForm(text.startsWith('?') ? text.slice(1) : text);
  }
  if (initial[Symbol.iterator] === undefined || initial[Symbol.iterator] === null)
    return listOfRecord(initial);
  const list = [];
  for (const item of idl.toSequence(initial, 'The parameters')) {
    const pair = idl.toSequence(item, 'Each parameter');
    if (pair.length !== 2) throw new TypeError('Each parameter must be a pair of a name and a value');
    list.push(toScalarString(pair[0]), toScalarString(pair[1]));
  }
  return list;
}

/** @param {unknown} value */
function toOptionalString(value) {
  return value === undefined ? undefined : toScalarString(value);
}

/**
 * The position of the name of the first such pair, or -1.
 * @param {FormList} list
 * @param {string} name
 * @param {string | undefined} value Undefined matches any.
 */
function findPair(list, name, value = undefined, from = 0) {
  for (let index = from; index < list.length; index += 2) {
    if (list[index] === name && (value === undefined || list[index + 1] === value)) return index;
  }
  return -1;
}

/**
 * @param {FormList} list
 * @param {string} name
 * @param {string | undefined} value
 * @param {number} from
 */
function removePairs(list, name, value, from) {
  let keptEnd = findPair(list, name, value, from);
  if (keptEnd < 0) return;
  for (let match = keptEnd; match < list.length; ) {
    const start = match + 2;
    match = findPair(list, name, value, start);
    if (match < 0) match = list.length;
    for (let index = start; index < match; index++) list[keptEnd++] = list[index];
  }
  while (list.length > keptEnd) list.pop();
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

/** @typedef {(name: string, value: string) => unknown} Select */

/** @type {(parameters: URLSearchParams) => FormList} */
let listOf;
/** @type {(parameters: URLSearchParams, list: FormList, connection: Connection) => void} */
let connect;

/** It sees the changes that are made while it runs. */
class ParameterIterator extends Iterator {
  #index = 0;
  #parameters;
  #select;

  /**
   * @param {URLSearchParams} parameters
   * @param {Select} select
   */
  constructor(parameters, select) {
    super();
    this.#parameters = parameters;
    this.#select = select;
  }

  /** @returns {IteratorResult<unknown, undefined>} */
  next() {
    const list = listOf(this.#parameters);
    const index = this.#index;
    if (index >= list.length) return { value: undefined, done: true };
    this.#index = index + 2;
    return { value: this.#select(list[index], list[index + 1]), done: false };
  }

  static {
    idl.defineInspection(this, (/** @type {ParameterIterator} */ iterator, inspect) => {
      const rest = new ParameterIterator(iterator.#parameters, iterator.#select);
      rest.#index = iterator.#index;
      return showEntries(iterator, [...rest].map(inspect));
    });
  }
}

class URLSearchParams {
  #list;
  /** @type {Connection | undefined} */
  #connection;

  /** @param {unknown} initial */
  constructor(initial = '') {
    this.#list = toList(initial);
  }

  get size() {
    return this.#list.length >> 1;
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  append(name, value) {
    requireArguments('append', arguments.length, 2);
    const newName = toScalarString(name);
    const newValue = toScalarString(value);
    this.#listToChange().push(newName, newValue);
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  delete(name, value = undefined) {
    requireArguments('delete', arguments.length);
    const wantedName = toScalarString(name);
    const wantedValue = toOptionalString(value);
    removePairs(this.#listToChange(), wantedName, wantedValue, 0);
  }

  /** @param {unknown} name */
  get(name) {
    requireArguments('get', arguments.length);
    const wanted = toScalarString(name);
    const index = findPair(this.#list, wanted);
    return index < 0 ? null : this.#list[index + 1];
  }

  /** @param {unknown} name */
  getAll(name) {
    requireArguments('getAll', arguments.length);
    const wanted = toScalarString(name);
    const list = this.#list;
    const values = [];
    for (let index = 0; index < list.length; index += 2) {
      if (list[index] === wanted) values.push(list[index + 1]);
    }
    return values;
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  has(name, value = undefined) {
    requireArguments('has', arguments.length);
    const wantedName = toScalarString(name);
    const wantedValue = toOptionalString(value);
    return findPair(this.#list, wantedName, wantedValue) >= 0;
  }

  /**
   * @param {unknown} name
   * @param {unknown} value
   */
  set(name, value) {
    requireArguments('set', arguments.length, 2);
    const newName = toScalarString(name);
    const newValue = toScalarString(value);
    const list = this.#listToChange();
    const first = findPair(list, newName);
    if (first < 0) {
      list.push(newName, newValue);
      return;
    }
    list[first + 1] = newValue;
    removePairs(list, newName, undefined, first + 2);
  }

  sort() {
    const list = this.#listToChange();
    const positions = [];
    for (let index = 0; index < list.length; index += 2) positions.push(index);
    positions.sort((first, second) =>
      list[first] < list[second] ? -1 : Number(list[first] !== list[second]),
    );
    const sorted = [];
    for (const position of positions) sorted.push(list[position], list[position + 1]);
    this.#list = sorted;
  }

  /**
   * @param {Function} callback
   * @param {unknown} receiver
   */
  forEach(callback, receiver = undefined) {
    if (typeof callback !== 'function') throw new TypeError('The callback must be a function');
    for (let index = 0; index < this.#list.length; index += 2) {
      Reflect.apply(callback, receiver, [this.#list[index + 1], this.#list[index], this]);
    }
  }

  entries() {
    return this.#iterate((name, value) => [name, value]);
  }

  keys() {
    return this.#iterate((name) => name);
  }

  values() {
    return this.#iterate((_name, value) => value);
  }

  toString() {
    return serializeForm(this.#list);
  }

  /** @param {Select} select */
  #iterate(select) {
    return new ParameterIterator(this, select);
  }

  #listToChange() {
    if (this.#connection !== undefined) this.#connection.hasChanged = true;
    return this.#list;
  }

  static {
    listOf = (parameters) => parameters.#list;
    connect = (parameters, list, connection) => {
      parameters.#list = list;
      parameters.#connection = connection;
    };
  }
}

/** How a URL holds the parameters of its query. */
class Connection {
  parameters = new URLSearchParams();
  /** Whether the parameters are newer than the URL's query. The URL resets it. */
  hasChanged = false;

  /** @param {string} query */
  constructor(query) {
    this.takeQuery(query);
  }

  /** @param {string} query */
  takeQuery(query) {
    connect(this.parameters, parseForm(query), this);
    this.hasChanged = false;
  }

  makeQuery() {
    return serializeForm(listOf(this.parameters));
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

module.exports = { URLSearchParams, Connection };

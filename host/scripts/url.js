// The URL class (URL, 6.1).
'use strict';
const { defineInterface, requireArguments, toScalarString } = require('./idl.js');
const { encodeSets, percentEncode } = require('./percent_encoding.js');
const {
  defaultPorts,
  parseUrl,
  removeTabsAndNewlines,
  schemePattern,
  splitHostAndPort,
} = require('./url_record.js');
const { URLSearchParams, connectParameters } = require('./url_search_params.js');

/**
 * @param {unknown} input
 * @param {unknown} base
 */
function parseWithBase(input, base) {
  const text = toScalarString(input);
  if (base === undefined) return parseUrl(text);
  const parsedBase = parseUrl(toScalarString(base));
  return parsedBase && parseUrl(text, parsedBase);
}

/**
 * @param {unknown} input
 * @param {unknown} [base]
 */
function parseOrThrow(input, base) {
  const record = parseWithBase(input, base);
  if (record) return record;
  const details = {
    code: 'ERR_INVALID_URL',
    input: `${input}`,
    ...(base !== undefined && { base: `${base}` }),
  };
  throw Object.assign(new TypeError('Invalid URL'), details);
}

/** @param {unknown} value What a setter was given. */
function toComponent(value) {
  return removeTabsAndNewlines(toScalarString(value));
}

/**
 * @param {import('./url_record.js').UrlRecord} record
 * @returns {string}
 */
function originOf(record) {
  if (record.scheme === 'blob') {
    const inner = parseUrl(record.pathname);
    return inner?.scheme === 'http' || inner?.scheme === 'https' ? originOf(inner) : 'null';
  }
  return record.isSpecial && record.scheme !== 'file' ? `${record.scheme}://${record.hostAndPort}` : 'null';
}

/** A setter ignores a value that does not parse. */
class URL {
  #record;
  /** @type {InstanceType<typeof URLSearchParams> | undefined} */
  #parameters;

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  constructor(input, base = undefined) {
    requireArguments('URL', arguments.length);
    this.#record = parseOrThrow(input, base);
  }

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  static canParse(input, base = undefined) {
    requireArguments('URL.canParse', arguments.length);
    return parseWithBase(input, base) !== undefined;
  }

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  static parse(input, base = undefined) {
    requireArguments('URL.parse', arguments.length);
    const record = parseWithBase(input, base);
    return record ? new URL(record.serialize()) : null;
  }

  get href() {
    return this.#record.serialize();
  }
  set href(value) {
    this.#record = parseOrThrow(value);
    this.#updateParameters();
  }

  get origin() {
    return originOf(this.#record);
  }

  get protocol() {
    return `${this.#record.scheme}:`;
  }
  set protocol(value) {
    const record = this.#record;
    const scheme = schemePattern.exec(`${toComponent(value)}:`)?.[1].toLowerCase();
    if (scheme === undefined || defaultPorts.has(scheme) !== record.isSpecial) return;
    if (scheme === 'file' && (record.hasCredentials || record.port !== null)) return;
    if (record.scheme === 'file' && record.host === '') return;
    record.scheme = scheme;
    record.parsePort(`${record.port ?? ''}`);
  }

  get username() {
    return this.#record.username;
  }
  set username(value) {
    this.#setCredential('username', value);
  }

  get password() {
    return this.#record.password;
  }
  set password(value) {
    this.#setCredential('password', value);
  }

  get host() {
    return this.#record.hostAndPort;
  }
  set host(value) {
    this.#setHost(value, { allowsPort: true });
  }

  get hostname() {
    return this.#record.host ?? '';
  }
  set hostname(value) {
    this.#setHost(value, { allowsPort: false });
  }

  get port() {
    return `${this.#record.port ?? ''}`;
  }
  set port(value) {
    const text = toScalarString(value);
    if (!this.#record.canHaveCredentialsOrPort) return;
    if (text === '') this.#record.port = null;
    else this.#setPort(removeTabsAndNewlines(text));
  }

  get pathname() {
    return this.#record.pathname;
  }
  set pathname(value) {
    const record = this.#record;
    const text = record.withPlainSlashes(toComponent(value));
    if (record.opaquePath !== null) return;
    record.path = [];
    if (text !== '' || record.isSpecial || record.host === null) record.appendPath(text.replace(/^\//, ''));
  }

  get search() {
    return this.#record.query ? `?${this.#record.query}` : '';
  }
  set search(value) {
    const text = toScalarString(value);
    this.#record.parseQuery(text === '' ? null : removeTabsAndNewlines(text.replace(/^\?/, '')));
    this.#updateParameters();
  }

  get searchParams() {
    if (this.#parameters === undefined) {
      this.#parameters = new URLSearchParams();
      this.#updateParameters();
    }
    return this.#parameters;
  }

  get hash() {
    return this.#record.fragment ? `#${this.#record.fragment}` : '';
  }
  set hash(value) {
    const text = toScalarString(value);
    this.#record.parseFragment(text === '' ? null : removeTabsAndNewlines(text.replace(/^#/, '')));
  }

  toString() {
    return this.#record.serialize();
  }

  toJSON() {
    return this.#record.serialize();
  }

  /**
   * @param {'username' | 'password'} part
   * @param {unknown} value
   */
  #setCredential(part, value) {
    const encoded = percentEncode(toScalarString(value), encodeSets.userinfo);
    if (this.#record.canHaveCredentialsOrPort) this.#record[part] = encoded;
  }

  /**
   * @param {unknown} value
   * @param {{allowsPort: boolean}} options
   */
  #setHost(value, { allowsPort }) {
    const record = this.#record;
    const [text] = record.withPlainSlashes(toComponent(value)).split(/[/?#]/, 1);
    const [host, port] = record.scheme === 'file' ? [text, null] : splitHostAndPort(text);
    if (record.opaquePath !== null || (port !== null && !allowsPort)) return;
    if (host === '' && (port !== null || record.hasCredentials || record.port !== null)) return;
    if (record.parseHost(host) && port !== null) this.#setPort(port);
  }

  /** @param {string} text Whatever follows its digits is ignored. */
  #setPort(text) {
    const digits = /^\d+/.exec(text);
    if (digits) this.#record.parsePort(digits[0]);
  }

  #updateParameters() {
    if (this.#parameters === undefined) return;
    connectParameters(this.#parameters, this.#record.query ?? '', (query) => {
      this.#record.query = query === '' ? null : query;
    });
  }
}

defineInterface(URL, {
  shown: 'href origin protocol username password host hostname port pathname search searchParams hash'.split(
    ' ',
  ),
});

module.exports = { URL };

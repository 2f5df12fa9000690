// The URL class (URL, 6.1). url/url.h says how a URL is kept, and does the parsing.
'use strict';
const { defineInterface, requireArguments } = require('./idl.js');
const { Connection } = require('./url_search_params.js');
const webFunction = require('./web_function.js');

const parseUrl = webFunction('parseUrl');
const canParseUrl = webFunction('canParseUrl');
const setUrlPart = webFunction('setUrlPart');

/** The Layout of the URL that is on its way to or from the host. */
const layout = new Int32Array(7);

/** @param {unknown} base */
function toBase(base) {
  return base === undefined ? undefined : `${base}`;
}

/**
 * @param {string} input
 * @param {string | undefined} base
 */
function parseOrThrow(input, base) {
  const href = parseUrl(input, base, layout);
  if (href !== undefined) return href;
  const details = { code: 'ERR_INVALID_URL', input, ...(base !== undefined && { base }) };
  throw Object.assign(new TypeError('Invalid URL'), details);
}

/** A setter ignores a value that does not parse. */
class URL {
  #href = '';
  #schemeEnd = 0;
  #usernameEnd = 0;
  #hostStart = 0;
  #hostEnd = 0;
  #pathStart = 0;
  #queryStart = 0;
  #fragmentStart = 0;
  /** @type {InstanceType<typeof Connection> | undefined} Made with `searchParams`. */
  #connection;

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  constructor(input, base = undefined) {
    requireArguments('URL', arguments.length);
    this.#become(parseOrThrow(`${input}`, toBase(base)));
  }

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  static canParse(input, base = undefined) {
    requireArguments('URL.canParse', arguments.length);
    return canParseUrl(`${input}`, toBase(base));
  }

  /**
   * @param {unknown} input
   * @param {unknown} base
   */
  static parse(input, base = undefined) {
    requireArguments('URL.parse', arguments.length);
    const text = `${input}`;
    const baseText = toBase(base);
    return canParseUrl(text, baseText) ? new URL(text, baseText) : null;
  }

  get href() {
    return this.#serialize();
  }
  set href(value) {
    this.#become(parseOrThrow(`${value}`, undefined));
    this.#connection?.takeQuery(this.#query);
  }

  /** @returns {string} */
  get origin() {
    const href = this.#href;
    if (/^(?:https?|wss?|ftp):/.test(href)) {
      if (this.#hostStart === this.#authorityStart) return href.slice(0, this.#pathStart);
      return href.slice(0, this.#authorityStart) + href.slice(this.#hostStart, this.#pathStart);
    }
    const inner = href.startsWith('blob:') ? URL.parse(href.slice(this.#pathStart, this.#queryStart)) : null;
    return inner?.protocol === 'http:' || inner?.protocol === 'https:' ? inner.origin : 'null';
  }

  get protocol() {
    return this.#href.slice(0, this.#schemeEnd + 1);
  }
  set protocol(value) {
    this.#set('protocol', value);
  }

  get username() {
    return this.#href.slice(this.#authorityStart, this.#usernameEnd);
  }
  set username(value) {
    this.#set('username', value);
  }

  get password() {
    return this.#href.slice(this.#usernameEnd + 1, this.#hostStart - 1);
  }
  set password(value) {
    this.#set('password', value);
  }

  get host() {
    return this.#hasHost ? this.#href.slice(this.#hostStart, this.#pathStart) : '';
  }
  set host(value) {
    this.#set('host', value);
  }

  get hostname() {
    return this.#href.slice(this.#hostStart, this.#hostEnd);
  }
  set hostname(value) {
    this.#set('hostname', value);
  }

  get port() {
    return this.#hasHost ? this.#href.slice(this.#hostEnd + 1, this.#pathStart) : '';
  }
  set port(value) {
    this.#set('port', value);
  }

  get pathname() {
    return this.#href.slice(this.#pathStart, this.#queryStart);
  }
  set pathname(value) {
    this.#set('pathname', value);
  }

  get search() {
    const search = this.#serialize().slice(this.#queryStart, this.#fragmentStart);
    return search.length > 1 ? search : '';
  }
  set search(value) {
    this.#set('search', value);
    this.#connection?.takeQuery(this.#query);
  }

  get searchParams() {
    this.#connection ??= new Connection(this.#query);
    return this.#connection.parameters;
  }

  get hash() {
    const hash = this.#href.slice(this.#fragmentStart);
    return hash.length > 1 ? hash : '';
  }
  set hash(value) {
    this.#set('hash', value);
  }

  toString() {
    return this.#serialize();
  }

  toJSON() {
    return this.#serialize();
  }

  get #authorityStart() {
    return this.#schemeEnd + '://'.length;
  }
  get #hasHost() {
    return this.#hostStart >= this.#authorityStart;
  }
  get #query() {
    return this.#href.slice(this.#queryStart + 1, this.#fragmentStart);
  }

  /** @param {string} href The host has just written its layout. */
  #become(href) {
    this.#href = href;
    this.#schemeEnd = layout[0];
    this.#usernameEnd = layout[1];
    this.#hostStart = layout[2];
    this.#hostEnd = layout[3];
    this.#pathStart = layout[4];
    this.#queryStart = layout[5];
    this.#fragmentStart = layout[6];
  }

  /**
   * @param {string} setter
   * @param {unknown} value
   */
  #set(setter, value) {
    const text = `${value}`;
    const href = this.#serialize();
    layout[0] = this.#schemeEnd;
    layout[1] = this.#usernameEnd;
    layout[2] = this.#hostStart;
    layout[3] = this.#hostEnd;
    layout[4] = this.#pathStart;
    layout[5] = this.#queryStart;
    layout[6] = this.#fragmentStart;
    const changed = setUrlPart(href, layout, setter, text);
    if (changed !== undefined) this.#become(changed);
  }

  /** Changes to the parameters reach the text only here, so that a run of them takes linear time. */
  #serialize() {
    const connection = this.#connection;
    if (connection === undefined || !connection.hasChanged) return this.#href;
    const query = connection.makeQuery();
    const search = query === '' ? '' : `?${query}`;
    const fragmentStart = this.#queryStart + search.length;
    this.#href = this.#href.slice(0, this.#queryStart) + search + this.#href.slice(this.#fragmentStart);
    this.#fragmentStart = fragmentStart;
    connection.hasChanged = false;
    return this.#href;
  }
}

defineInterface(URL, {
  shown: 'href origin protocol username password host hostname port pathname search searchParams hash'.split(
    ' ',
  ),
});

module.exports = { URL };

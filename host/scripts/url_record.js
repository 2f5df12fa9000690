// URL records and the basic URL parser (URL, 4). The standard's state machine takes one code point at a time.
// This takes one component at a time, which gives the same results, and lets the setters share the steps.
'use strict';
const { encodeSets, percentEncode } = require('./percent_encoding.js');
const { parseHost } = require('./url_host.js');

/** @type {Map<string, number | null>} The special schemes. */
const defaultPorts = new Map([
  ['ftp', 21],
  ['file', null],
  ['http', 80],
  ['https', 443],
  ['ws', 80],
  ['wss', 443],
]);
const highestPort = 65535;
const schemePattern = /^([a-z][a-z\d+.-]*):/i;
const driveLetter = /^[a-z][:|]$/i;
const normalDriveLetter = /^[a-z]:$/i;
const startsWithDriveLetter = /^[a-z][:|](?:\/|$)/i;

/** @param {string} text */
function removeTabsAndNewlines(text) {
  return text.replace(/[\t\n\r]/g, '');
}

/**
 * What comes before the first separator, and what after it, if there is one.
 * @param {string} text
 * @param {string} separator
 * @returns {[string, string | null]}
 */
function splitOnce(text, separator) {
  const index = text.indexOf(separator);
  return index < 0 ? [text, null] : [text.slice(0, index), text.slice(index + 1)];
}

/**
 * @param {string} text
 * @returns {[string, string | null]}
 */
function splitHostAndPort(text) {
  const [host] = /** @type {RegExpExecArray} */ (/^(?:\[[^\]]*\]?|[^:[])*/.exec(text));
  return [host, host === text ? null : text.slice(host.length + 1)];
}

/** The methods that parse return false for failure. */
class UrlRecord {
  scheme = '';
  username = '';
  password = '';
  /** @type {string | null} */
  host = null;
  /** @type {number | null} */
  port = null;
  /** @type {string[]} */
  path = [];
  /** @type {string | null} Stands in for `path` in a URL such as mailto:a@b. */
  opaquePath = null;
  /** @type {string | null} */
  query = null;
  /** @type {string | null} */
  fragment = null;

  get isSpecial() {
    return defaultPorts.has(this.scheme);
  }
  get hasCredentials() {
    return this.username !== '' || this.password !== '';
  }
  get canHaveCredentialsOrPort() {
    return this.host !== null && this.host !== '' && this.scheme !== 'file';
  }
  get hostAndPort() {
    return this.port === null ? (this.host ?? '') : `${this.host}:${this.port}`;
  }
  get pathname() {
    return this.opaquePath ?? (this.path.length === 0 ? '' : `/${this.path.join('/')}`);
  }

  serialize() {
    let text = `${this.scheme}:`;
    if (this.host !== null) {
      const password = this.password === '' ? '' : `:${this.password}`;
      text += `//${this.hasCredentials ? `${this.username}${password}@` : ''}${this.hostAndPort}`;
    } else if (this.path.length > 1 && this.path[0] === '') {
      text += '/.'; // Or else the path would read as a host.
    }
    text += this.pathname;
    if (this.query !== null) text += `?${this.query}`;
    return this.fragment === null ? text : `${text}#${this.fragment}`;
  }

  /** @param {string} text In a special URL, a backslash is a slash. */
  withPlainSlashes(text) {
    return this.isSpecial ? text.replaceAll('\\', '/') : text;
  }

  /** @param {string} text */
  parseHost(text) {
    const isFile = this.scheme === 'file';
    const host = isFile && text === '' ? '' : parseHost(text, this.isSpecial);
    if (host !== undefined) this.host = isFile && host === 'localhost' ? '' : host;
    return host !== undefined;
  }

  /** @param {string} digits */
  parsePort(digits) {
    const port = digits === '' ? null : Number(digits);
    if (/\D/.test(digits) || Number(port) > highestPort) return false;
    this.port = port === defaultPorts.get(this.scheme) ? null : port;
    return true;
  }

  /** @param {string} text */
  parseAuthority(text) {
    const at = text.lastIndexOf('@');
    if (at >= 0) {
      const [username, password] = splitOnce(text.slice(0, at), ':');
      this.username = percentEncode(username, encodeSets.userinfo);
      this.password = percentEncode(password ?? '', encodeSets.userinfo);
    }
    const [host, port] = splitHostAndPort(text.slice(at + 1));
    return (host !== '' || text === '') && this.parseHost(host) && this.parsePort(port ?? '');
  }

  shortenPath() {
    const isDrive = this.scheme === 'file' && this.path.length === 1 && normalDriveLetter.test(this.path[0]);
    if (!isDrive) this.path.pop();
  }

  /** @param {string} text Segments, without a slash in front. */
  appendPath(text) {
    const segments = percentEncode(text, encodeSets.path).split('/');
    segments.forEach((segment, index) => {
      const dots = segment.length <= '%2e%2e'.length ? segment.replace(/%2e/gi, '.') : '';
      if (dots === '..') this.shortenPath();
      if (dots === '.' || dots === '..') {
        if (index === segments.length - 1) this.path.push('');
      } else {
        const isDrive = this.scheme === 'file' && this.path.length === 0 && driveLetter.test(segment);
        this.path.push(isDrive ? `${segment[0]}:` : segment);
      }
    });
  }

  /** @param {string | null} text */
  parseQuery(text) {
    this.query = text && percentEncode(text, this.isSpecial ? encodeSets.specialQuery : encodeSets.query);
  }

  /** @param {string | null} text */
  parseFragment(text) {
    this.fragment = text && percentEncode(text, encodeSets.fragment);
  }

  /** @param {string} text What follows the two slashes. */
  parseAuthorityAndPath(text) {
    const [authority, path] = splitOnce(this.isSpecial ? text.replace(/^\/+/, '') : text, '/');
    if (!this.parseAuthority(authority)) return false;
    if (path !== null || this.isSpecial) this.appendPath(path ?? '');
    return true;
  }

  /**
   * @param {string} text
   * @param {UrlRecord} base
   */
  parseRelativePath(text, base) {
    this.path = [...base.path];
    if (text === '') {
      this.query = base.query;
      return;
    }
    if (this.scheme === 'file' && startsWithDriveLetter.test(text)) this.path = [];
    this.shortenPath();
    this.appendPath(text);
  }

  /**
   * @param {string} text
   * @param {UrlRecord | undefined} base A file URL.
   */
  parseFile(text, base) {
    if (text.startsWith('//')) {
      const [host, path] = splitOnce(text.slice(2), '/');
      const isDrive = driveLetter.test(host);
      this.appendPath(isDrive ? text.slice(2) : (path ?? ''));
      return this.parseHost(isDrive ? '' : host);
    }
    this.host = base?.host ?? '';
    if (text.startsWith('/')) {
      const [drive = ''] = base?.path ?? [];
      if (normalDriveLetter.test(drive) && !startsWithDriveLetter.test(text.slice(1))) this.path.push(drive);
      this.appendPath(text.slice(1));
    } else if (base) {
      this.parseRelativePath(text, base);
    } else {
      this.appendPath(text);
    }
    return true;
  }

  /**
   * @param {string} text What lies between the scheme and the query.
   * @param {UrlRecord | undefined} base One that `text` may be relative to.
   */
  parseHierarchy(text, base) {
    if (this.scheme === 'file') return this.parseFile(text, base);
    if (text.startsWith('//')) return this.parseAuthorityAndPath(text.slice(2));
    if (this.isSpecial && !base) return this.parseAuthorityAndPath(text);
    if (base) {
      ({ username: this.username, password: this.password, host: this.host, port: this.port } = base);
    }
    if (base && !text.startsWith('/')) this.parseRelativePath(text, base);
    else this.appendPath(text.slice(1));
    return true;
  }
}

/** @param {string} text */
function trimControlsAndSpaces(text) {
  let end = text.length;
  while (end > 0 && text[end - 1] <= ' ') end--;
  return text.slice(0, end).replace(/^[\0- ]+/, '');
}

/**
 * @param {string} input
 * @param {UrlRecord} [base]
 * @returns {UrlRecord | undefined}
 */
function parseUrl(input, base) {
  const [beforeFragment, fragment] = splitOnce(removeTabsAndNewlines(trimControlsAndSpaces(input)), '#');
  const [beforeQuery, query] = splitOnce(beforeFragment, '?');
  const scheme = schemePattern.exec(beforeQuery)?.[1].toLowerCase();
  const url = new UrlRecord();
  url.scheme = scheme ?? base?.scheme ?? '';
  if (url.scheme === '') return undefined;
  const text = url.withPlainSlashes(scheme ? beforeQuery.slice(scheme.length + 1) : beforeQuery);

  if (!scheme && base && base.opaquePath !== null) {
    if (beforeFragment !== '' || fragment === null) return undefined;
    Object.assign(url, { opaquePath: base.opaquePath, query: base.query });
  } else if (scheme && !url.isSpecial && !text.startsWith('/')) {
    // A space at the end would be lost once the query and the fragment are removed.
    url.opaquePath = percentEncode(text, encodeSets.control).replace(/ $/, '%20');
  } else {
    const mayBeRelative = !scheme || (url.isSpecial && scheme === base?.scheme);
    if (!url.parseHierarchy(text, mayBeRelative ? base : undefined)) return undefined;
  }
  if (query !== null) url.parseQuery(query);
  url.parseFragment(fragment);
  return url;
}

module.exports = {
  UrlRecord,
  defaultPorts,
  parseUrl,
  removeTabsAndNewlines,
  schemePattern,
  splitHostAndPort,
};

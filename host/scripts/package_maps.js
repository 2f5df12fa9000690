// The fields `exports` and `imports` of package.json. Names in capitals are those of Node's documentation.
'use strict';

const errors = () => require('./module_errors.js');

/** @typedef {import('./files.js').Package} Package */
/** @typedef {'import' | 'require'} Verb */
/**
 * @typedef {string | null | undefined} Target A URL that starts with "./" or, in "imports", a package's name.
 * It is undefined if no key or condition matches, and null if the package withholds it.
 */

/**
 * Node's own build is the last resort, as it is the likeliest to need Node's built-ins.
 * @param {Verb} verb
 */
function conditionLists(verb) {
  const portable = ['worker', 'browser', verb, 'module-sync', 'default'];
  return [portable, [...portable, 'node']];
}

/** @param {string} path Whether it could lead out of its package. */
function hasInvalidSegment(path) {
  const decoded = path.includes('%') ? require('./module_urls.js').decode(path) : path;
  // A URL drops its tabs and line breaks.
  return /(?:^|[/\\])(?:\.\.?|node_modules)(?:[/\\]|$)/i.test(decoded.replace(/[\t\n\r]/g, ''));
}

/** @param {string} target Whether it may stand in "imports" for another package. */
function isBare(target) {
  return !/^(?:\.\.\/|\/|[a-z][a-z\d+.-]*:)/i.test(target);
}

/** The search for the target of one key. */
class TargetSearch {
  /**
   * @param {Package} owner
   * @param {string} key
   * @param {string | undefined} starred What the key's star stands for.
   * @param {string[]} conditions
   */
  constructor(owner, key, starred, conditions) {
    this.manifestPath = `${owner.directory}/package.json`;
    this.key = key;
    this.starred = starred;
    this.conditions = conditions;
  }

  /**
   * PACKAGE_TARGET_RESOLVE
   * @param {unknown} target
   * @returns {Target}
   */
  choose(target) {
    if (target === null) return null;
    if (typeof target !== 'object') return this.#complete(target);
    if (Array.isArray(target)) return this.#chooseFallback(target);
    const entries = Object.entries(target);
    // An object lists such keys first, so the order that they were written in is lost.
    if (entries.length > 0 && /^(?:0|[1-9]\d*)$/.test(entries[0][0])) {
      throw errors().codedError(
        'ERR_INVALID_PACKAGE_CONFIG',
        `A condition of '${this.key}' in ${this.manifestPath} is a number`,
      );
    }
    for (const [condition, nested] of entries) {
      const chosen = this.conditions.includes(condition) ? this.choose(nested) : undefined;
      if (chosen !== undefined) return chosen;
    }
    return undefined;
  }

  /** @param {unknown[]} targets The first that is valid is chosen. */
  #chooseFallback(targets) {
    /** @type {unknown} */
    let failure = targets.length === 0 ? null : undefined;
    for (const target of targets) {
      try {
        const chosen = this.choose(target);
        if (chosen) return chosen;
        if (chosen === null) failure = null;
      } catch (error) {
        if (/** @type {{code?: string}} */ (error).code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
        failure = error;
      }
    }
    if (failure === null || failure === undefined) return failure;
    throw failure;
  }

  /** @param {string} target */
  #isValid(target) {
    if (target.startsWith('./')) return !hasInvalidSegment(target.slice(2));
    return this.key.startsWith('#') && isBare(target);
  }

  /** @param {unknown} target */
  #complete(target) {
    const { key, starred, manifestPath } = this;
    if (typeof target !== 'string' || !this.#isValid(target)) {
      const message = `The target ${JSON.stringify(target)} of '${key}' in ${manifestPath} is invalid`;
      throw errors().codedError('ERR_INVALID_PACKAGE_TARGET', message);
    }
    if (starred === undefined) return target;
    if (hasInvalidSegment(starred)) {
      const message = `'${starred}', for the star of '${key}' in ${manifestPath}, leads out of the package`;
      throw errors().codedError('ERR_INVALID_MODULE_SPECIFIER', message);
    }
    return target.split('*').join(starred);
  }
}

/**
 * The most specific key that matches, and what its star stands for.
 * @param {object} map
 * @param {string} request
 */
function matchKey(map, request) {
  if (Object.hasOwn(map, request) && !/\*|\/$/.test(request)) return { key: request, starred: undefined };
  const matches = Object.keys(map).flatMap((key) => {
    const [before, after, extra] = key.split('*');
    const isPattern = after !== undefined && extra === undefined && request.length >= key.length;
    if (!isPattern || !request.startsWith(before) || !request.endsWith(after)) return [];
    return [{ key, starred: request.slice(before.length, request.length - after.length) }];
  });
  return matches
    .sort(
      ({ key: first }, { key: second }) =>
        second.indexOf('*') - first.indexOf('*') || second.length - first.length,
    )
    .at(0);
}

/**
 * PACKAGE_IMPORTS_EXPORTS_RESOLVE
 * @param {Package} owner
 * @param {Record<string, unknown>} map
 * @param {string} request
 * @param {Verb} verb
 */
function lookUp(owner, map, request, verb) {
  const match = matchKey(map, request);
  if (match === undefined) return undefined;
  const { key, starred } = match;
  const choose = (/** @type {string[]} */ conditions) =>
    new TargetSearch(owner, key, starred, conditions).choose(map[key]);
  const [preferred, lastResort] = conditionLists(verb);
  return choose(preferred) ?? choose(lastResort);
}

/**
 * PACKAGE_EXPORTS_RESOLVE
 * @param {Package} owner
 * @param {string} subpath Such as "." or "./server".
 * @param {Verb} verb
 */
function findExport(owner, subpath, verb) {
  const { exports: field } = owner.manifest;
  const keys = typeof field === 'object' ? Object.keys(field) : [];
  const subpathCount = keys.filter((key) => key.startsWith('.')).length;
  if (subpathCount > 0 && subpathCount < keys.length) {
    const message = `The "exports" of ${owner.directory}/package.json mix subpaths with conditions`;
    throw errors().codedError('ERR_INVALID_PACKAGE_CONFIG', message);
  }
  return lookUp(owner, subpathCount > 0 ? field : { '.': field }, subpath, verb);
}

/**
 * PACKAGE_IMPORTS_RESOLVE
 * @param {Package} owner
 * @param {string} specifier
 * @param {Verb} verb
 */
function findImport(owner, specifier, verb) {
  return lookUp(owner, Object(owner.manifest.imports), specifier, verb);
}

module.exports = { findExport, findImport };

// The fields `exports` and `imports` of package.json. Names in capitals are those of Node's documentation.
'use strict';
const { codedError } = require('./files.js');

/** @typedef {import('./files.js').Package} Package */
/** @typedef {'import' | 'require'} Verb */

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
  return /(?:^|[/\\])(?:\.\.?|node_modules)(?:[/\\]|$)/i.test(path);
}

/**
 * PACKAGE_TARGET_RESOLVE. Undefined if no condition matches, and null if the target is withheld.
 * @param {unknown} target
 * @param {string[]} conditions
 * @param {(target: unknown) => string} finish Checks a target and completes it, or throws.
 * @returns {string | null | undefined}
 */
function chooseTarget(target, conditions, finish) {
  if (target === null) return null;
  if (typeof target !== 'object') return finish(target);
  if (Array.isArray(target)) return chooseFallback(target, conditions, finish);
  for (const [condition, nested] of Object.entries(target)) {
    const chosen = conditions.includes(condition) ? chooseTarget(nested, conditions, finish) : undefined;
    if (chosen !== undefined) return chosen;
  }
  return undefined;
}

/**
 * The first of the targets that is valid.
 * @param {unknown[]} targets
 * @param {string[]} conditions
 * @param {(target: unknown) => string} finish
 */
function chooseFallback(targets, conditions, finish) {
  /** @type {unknown} */
  let failure = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const chosen = chooseTarget(target, conditions, finish);
      if (chosen) return chosen;
      if (chosen === null) failure = null;
    } catch (error) {
      failure = error;
    }
  }
  if (failure === null || failure === undefined) return failure;
  throw failure;
}

/**
 * The most specific key that matches, and what its star stands for.
 * @param {object} map
 * @param {string} request
 */
function matchKey(map, request) {
  if (Object.hasOwn(map, request) && !request.includes('*')) return { key: request, starred: undefined };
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
 * PACKAGE_IMPORTS_EXPORTS_RESOLVE. Gives a path that starts with "./" or, for an import, a package's name.
 * @param {Package} owner
 * @param {Record<string, unknown>} map
 * @param {string} request
 * @param {Verb} verb
 */
function lookUp({ directory }, map, request, verb) {
  const match = matchKey(map, request);
  if (match === undefined) return undefined;
  const { key, starred } = match;
  if (starred !== undefined && hasInvalidSegment(starred)) {
    throw codedError('ERR_INVALID_MODULE_SPECIFIER', `'${request}' leads out of the package in ${directory}`);
  }
  /** @param {unknown} target */
  function finish(target) {
    const isValid =
      typeof target === 'string' &&
      (target.startsWith('./')
        ? !hasInvalidSegment(target.slice(2))
        : key[0] === '#' && !/^[./]/.test(target));
    if (isValid) return starred === undefined ? target : target.split('*').join(starred);
    const message = `The target ${JSON.stringify(target)} of '${key}' in ${directory}/package.json is invalid`;
    throw codedError('ERR_INVALID_PACKAGE_TARGET', message);
  }
  const [preferred, lastResort] = conditionLists(verb);
  return chooseTarget(map[key], preferred, finish) ?? chooseTarget(map[key], lastResort, finish) ?? undefined;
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
    throw codedError('ERR_INVALID_PACKAGE_CONFIG', message);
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

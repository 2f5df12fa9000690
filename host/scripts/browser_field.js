// The field `browser` of package.json, where it maps files and dependencies to others, as bundlers read it.
'use strict';
const { followLinks, joinPath } = require('./files.js');
const { emptyModule, findFileOrMain, withExtensions } = require('./resolver.js');

/** @typedef {import('./files.js').Package} Package */
/** @typedef {import('./resolver.js').Request} Request */

/**
 * The real path of what the field gives for this key, or `emptyModule`. Undefined if it gives nothing.
 * @param {Request} request
 * @param {Package} owner
 * @param {string} key
 */
function findReplacement(request, { directory, manifest }, key) {
  const target = Object.hasOwn(manifest.browser, key) ? manifest.browser[key] : undefined;
  if (target === false) return emptyModule;
  if (typeof target !== 'string') return undefined;
  return followLinks(findFileOrMain(joinPath(directory, target)) ?? request.find(target));
}

/**
 * @param {Request} request
 * @param {Package} owner
 * @param {string} path One of its files.
 */
function replaceFile(request, owner, path) {
  const key = Object.keys(owner.manifest.browser).find(
    (candidate) =>
      candidate.includes('.') && withExtensions(joinPath(owner.directory, candidate)).includes(path),
  );
  const replacement = key === undefined ? undefined : findReplacement(request, owner, key);
  // A build for browsers may wrap the very file that it replaces.
  return replacement === undefined || replacement === request.asker ? path : replacement;
}

module.exports = { findReplacement, replaceFile };

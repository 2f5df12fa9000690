// Tells CommonJS, JSON and ES modules apart. docs/packages.md has the rules.
'use strict';
const callHost = require('./package_functions');
const { declaredFormat, isInstalled } = require('./files.js');
const { emptyModule } = require('./resolver.js');

/** @typedef {(this: unknown, ...values: any[]) => void} Body Takes what a CommonJS file does. */

/** @type {Record<string, import('./common_js.js').Module>} By path. This is `require.cache`. */
const cache = Object.create(null);

/**
 * Undefined for an ES module.
 * @param {string} path
 * @param {import('./package_maps.js').Verb} verb
 * @returns {Body | undefined}
 */
function compile(path, verb) {
  if (path === emptyModule) return () => {};
  if (path.endsWith('.json'))
    return (_exports, _require, self) => (self.exports = require('./json_files.js').readJson(path));
  if (path.endsWith('.node')) {
    throw require('./module_errors.js').codedError(
      'ERR_DLOPEN_DISABLED',
      `Cannot load ${path}: it is a native addon for Node`,
    );
  }
  if (isInstalled(path)) require('./process.js').supplyProcess(path);
  // For `require`, "type" says nothing about a file with an unknown extension.
  const format = verb === 'import' || /\.[cm]?js$/.test(path) ? declaredFormat(path) : undefined;
  if (format === 'module') return undefined;
  // A file of the program's own that is imported is an ES module, unless it shows a sign of CommonJS.
  const mayBeCommonJs =
    format === 'commonjs' ||
    verb === 'require' ||
    isInstalled(path) ||
    callHost('findWords', path, 'exports', 'require(').includes(true);
  if (!mayBeCommonJs) return undefined;
  return /** @type {Body | undefined} */ (callHost('compile', path, format === undefined));
}

module.exports = { cache, compile };

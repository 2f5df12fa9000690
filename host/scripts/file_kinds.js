// Tells CommonJS, JSON and ES modules apart. docs/packages.md has the rules.
'use strict';
const callHost = require('./package_functions');
const { declaredFormat, isInstalled } = require('./files.js');
const { emptyModule } = require('./resolver.js');

/** @typedef {(this: unknown, ...values: any[]) => void} Body Takes what a CommonJS file does. */

/** @type {Record<string, import('./common_js.js').Module>} By path. This is `require.cache`. */
const cache = Object.create(null);

/**
 * For an ES module, it gives the source.
 * @param {string} path
 * @param {import('./package_maps.js').Verb} verb
 * @returns {Body | string}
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
  const source = callHost('readSource', path);
  if (isInstalled(path) && source.includes('process.env')) require('./process.js').supplyProcess(source);
  // For `require`, "type" says nothing about a file with an unknown extension.
  const format = verb === 'import' || /\.[cm]?js$/.test(path) ? declaredFormat(path) : undefined;
  if (format === 'module') return source;
  // A file of the program's own that is imported is an ES module, unless it shows a sign of CommonJS.
  const mayBeCommonJs =
    format === 'commonjs' ||
    verb === 'require' ||
    isInstalled(path) ||
    source.includes('exports') ||
    source.includes('require(');
  if (!mayBeCommonJs) return source;
  return /** @type {Body | undefined} */ (callHost('compile', path, source, format === undefined)) ?? source;
}

module.exports = { cache, compile };

// What packages.cpp and the engine call: the hooks for `import`, and the global `require`.
'use strict';
const callHost = require('./package_functions');
const { createRequireFor, prepareImport, runMain } = require('./common_js.js');
const { codedError, directoryOf, parseJson, pathOfName, readJson, urlOfPath } = require('./files.js');
const { emptyModule, pathOfAsker, resolveImport, resolveToUrl } = require('./resolver.js');

/** @type {Map<string, Function | undefined>} By the name of a script or an ES module. */
const globalRequires = new Map();

/**
 * What the global `require` is for the file that reads it. A file that tests for `require` takes it to mean
 * that this is Node, and can do without, so it finds none.
 */
function findGlobalRequire() {
  const name = callHost('callerName') ?? '';
  if (!globalRequires.has(name)) {
    const path = pathOfAsker(isDataUrl(name) ? '' : name);
    const tests =
      callHost('isFile', path) &&
      callHost('findWords', path, 'typeof require', 'typeof(require').includes(true);
    globalRequires.set(name, tests ? undefined : createRequireFor(path));
  }
  return globalRequires.get(name);
}

/** @param {string} name */
function isDataUrl(name) {
  return name.startsWith('data:');
}

/** @param {string} url */
function readDataUrl(url) {
  return require('./module_urls.js').readDataUrl(url);
}

/** @param {string} name A URL. */
function readModule(name) {
  return isDataUrl(name) ? readDataUrl(name).text : callHost('readText', pathOfName(name));
}

/**
 * @param {object} meta
 * @param {string} name
 */
function initializeMeta(meta, name) {
  const path = pathOfName(name);
  if (!isDataUrl(name)) Object.assign(meta, { dirname: directoryOf(path), filename: path });
  Object.assign(meta, {
    main: callHost('isMain', name),
    resolve: (/** @type {unknown} */ specifier) => resolveToUrl(`${specifier}`, name),
    url: isDataUrl(name) || path !== name ? name : urlOfPath(path),
  });
}

/** @param {string} name */
function isJson(name) {
  return isDataUrl(name) ? readDataUrl(name).format === 'json' : pathOfName(name).endsWith('.json');
}

/** @type {Map<string, unknown>} The JSON modules that `require` cannot name. */
const jsonByUrl = new Map();

/** @param {string} name One name gives one value, whether it is required or imported. */
function loadJson(name) {
  if (name === emptyModule) return {};
  const path = pathOfName(name);
  if (!isJson(name)) {
    if (!isDataUrl(name) && !/\.[cm]?js$/.test(path)) return readJson(path);
    throw codedError(
      'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE',
      `The module ${name} is not of the type "json"`,
    );
  }
  if (name.startsWith('/')) return prepareImport(path)?.();
  if (!jsonByUrl.has(name)) jsonByUrl.set(name, parseJson(readModule(name), name));
  return jsonByUrl.get(name);
}

/** @param {string} name See set_module_adapter in include/i6/hosting.h. */
function adapt(name) {
  if (isJson(name)) return () => loadJson(name);
  return isDataUrl(name) ? undefined : prepareImport(pathOfName(name));
}

/** @param {string} name */
function declaredExports(name) {
  return isJson(name) ? {} : require('./export_names.js').findExportNames(pathOfName(name));
}

callHost('setAdapter', adapt, declaredExports, loadJson);

module.exports = { findGlobalRequire, initializeMeta, readModule, resolveImport, runMain };

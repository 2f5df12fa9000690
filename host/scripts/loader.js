// The hooks through which the engine loads what is imported. packages.cpp calls what this exports.
'use strict';
const callHost = require('./package_functions');
const { cache, compile } = require('./file_kinds.js');
const { directoryOf, pathOfName, urlOfPath } = require('./files.js');
const { emptyModule, resolveImport, resolveToUrl } = require('./resolver.js');

/** @param {string} path A function that gives the file's exports, or else see `adapt`. */
function prepareImport(path) {
  if (path in cache) return require('./common_js.js').prepareImportOfCached(cache[path]);
  const body = compile(path, 'import');
  return typeof body === 'function' ? require('./common_js.js').prepareImport(path, body) : body;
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
  const { parseJson, readJson } = require('./json_files.js');
  const path = pathOfName(name);
  if (!isJson(name)) {
    if (!isDataUrl(name) && !/\.[cm]?js$/.test(path)) return readJson(path);
    throw require('./module_errors.js').codedError(
      'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE',
      `The module ${name} is not of the type "json"`,
    );
  }
  if (name.startsWith('/')) {
    const produce = prepareImport(path);
    return typeof produce === 'function' ? produce() : undefined;
  }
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

module.exports = { initializeMeta, readModule, resolveImport };

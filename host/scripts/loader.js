// CommonJS, and how it meets ES modules. packages.cpp calls what this exports.
'use strict';
const callHost = require('./package_functions');
const { directoryOf, isInstalled, packageAround, readJson, urlOfPath } = require('./files.js');
const { emptyModule, resolve } = require('./resolver.js');

/** @typedef {(this: unknown, ...values: any[]) => void} Body Takes what a CommonJS file does. */

/** @type {Record<string, Module>} By path. This is `require.cache`. */
const cache = Object.create(null);
/** @type {Module | undefined} */
let main;

class Module {
  /** @type {unknown} */
  exports = {};
  loaded = false;

  /**
   * @param {string} filename
   * @param {Module | undefined} parent
   */
  constructor(filename, parent) {
    this.id = this.filename = filename;
    this.path = directoryOf(filename);
    // Old packages take a missing parent to mean that they are the program.
    Object.defineProperties(this, {
      parent: { value: parent ?? {}, writable: true },
      require: { value: createRequire(filename, this), writable: true },
    });
  }
}

/**
 * Builds for browsers count on a bundler to supply `process.env`. Other code takes `process` to mean that
 * this is Node, so it appears only once a package cannot do without.
 * @param {string} path
 */
function supplyProcess(path) {
  if ('process' in globalThis || !isInstalled(path)) return;
  const words = ['process.env.NODE_ENV', 'process.env', 'typeof process'];
  const [readsMode, readsEnvironment, isGuarded] = callHost('findWords', path, ...words);
  if (!readsMode && (isGuarded || !readsEnvironment)) return;
  const process = {
    browser: true,
    env: {},
    argv: [],
    version: '',
    versions: {},
    cwd: () => '/',
    /**
     * @param {Function} callback
     * @param {unknown[]} values
     */
    nextTick: (callback, ...values) => void Promise.resolve().then(() => callback(...values)),
  };
  Object.defineProperty(globalThis, 'process', { value: process, writable: true, configurable: true });
}

/**
 * Undefined for an ES module.
 * @param {string} path
 * @param {import('./package_maps.js').Verb} verb
 * @returns {Body | undefined}
 */
function compile(path, verb) {
  if (path === emptyModule) return () => {};
  if (path.endsWith('.json')) return (_exports, _require, self) => (self.exports = readJson(path));
  if (path.endsWith('.node')) throw new Error(`Cannot load ${path}: it is a native addon for Node`);
  supplyProcess(path);
  const isCommonJs = path.endsWith('.cjs');
  if (!isCommonJs && (path.endsWith('.mjs') || packageAround(path)?.manifest.type === 'module'))
    return undefined;
  // A file of the program's own that is imported is an ES module, unless it shows a sign of CommonJS.
  const mayBeCommonJs =
    isCommonJs ||
    verb === 'require' ||
    isInstalled(path) ||
    callHost('findWords', path, 'exports', 'require(').includes(true);
  return mayBeCommonJs ? /** @type {Body | undefined} */ (callHost('compile', path, !isCommonJs)) : undefined;
}

/**
 * @param {Module} loading
 * @param {Body} body
 */
function run(loading, body) {
  const { exports: initial, filename, path } = loading;
  cache[filename] = loading;
  try {
    body.call(initial, initial, Reflect.get(loading, 'require'), loading, filename, path);
    loading.loaded = true;
  } finally {
    if (!loading.loaded) delete cache[filename];
  }
  return loading.exports;
}

/** @type {Map<string, unknown>} What `require` gives for each ES module. */
const requiredModules = new Map();

/** @param {string} path */
function requireModule(path) {
  const namespace = callHost('importNow', path);
  /** @type {unknown} */
  let result = namespace;
  if ('module.exports' in namespace) {
    result = namespace['module.exports'];
  } else if ('default' in namespace && !('__esModule' in namespace)) {
    // Compiled code looks for this mark before it takes `default` for the default export.
    const marked = Object.create(null, {
      __esModule: { value: true },
      [Symbol.toStringTag]: { value: 'Module' },
    });
    for (const name of Object.keys(namespace)) {
      Object.defineProperty(marked, name, { get: () => namespace[name], enumerable: true });
    }
    result = marked;
  }
  requiredModules.set(path, result);
  return result;
}

/**
 * @param {string} asker
 * @param {Module} [parent]
 */
function createRequire(asker, parent) {
  /** @param {unknown} specifier */
  function resolveRequired(specifier) {
    if (typeof specifier !== 'string') throw new TypeError('The name of a module must be a string');
    return resolve(specifier, asker, 'require');
  }
  /** @param {unknown} specifier */
  function load(specifier) {
    const path = resolveRequired(specifier);
    if (path in cache) return cache[path].exports;
    if (requiredModules.has(path)) return requiredModules.get(path);
    const body = compile(path, 'require');
    return body ? run(new Module(path, parent), body) : requireModule(path);
  }
  return Object.defineProperties(Object.assign(load, { resolve: resolveRequired, cache }), {
    name: { value: 'require' },
    main: { get: () => main, enumerable: true },
  });
}

/** @type {Map<string, Function | undefined>} By the name of a script or an ES module. */
const globalRequires = new Map();

/**
 * What the global `require` is for the file that reads it. A file that tests for `require` takes it to mean
 * that this is Node, and can do without, so it finds none.
 */
function findGlobalRequire() {
  const name = callHost('callerName') ?? '';
  if (!globalRequires.has(name)) {
    const tests =
      callHost('isFile', name) &&
      callHost('findWords', name, 'typeof require', 'typeof(require').includes(true);
    globalRequires.set(name, tests ? undefined : createRequire(name));
  }
  return globalRequires.get(name);
}

/** @param {string} path */
function runMain(path) {
  main = Object.assign(new Module(path, undefined), { id: '.', parent: null });
  return run(main, /** @type {Body} */ (callHost('compile', path, false)));
}

/**
 * @param {string} specifier
 * @param {string} importer
 */
function resolveImport(specifier, importer) {
  return resolve(specifier, importer, 'import');
}

/**
 * @param {object} meta
 * @param {string} path
 */
function initializeMeta(meta, path) {
  Object.assign(meta, {
    dirname: directoryOf(path),
    filename: path,
    resolve: (/** @type {unknown} */ specifier) => urlOfPath(resolveImport(`${specifier}`, path)),
    url: urlOfPath(path),
  });
}

callHost('setAdapter', (path) => {
  const known = cache[path];
  if (known) return () => known.exports;
  const body = compile(path, 'import');
  // Another file may require it between now and when it is this one's turn.
  return body && (() => (path in cache ? cache[path].exports : run(new Module(path, undefined), body)));
});

module.exports = { findGlobalRequire, initializeMeta, resolveImport, runMain };

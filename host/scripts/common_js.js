// CommonJS: `module`, `require`, and which files are of this kind.
'use strict';
const callHost = require('./package_functions');
const files = require('./files.js');
const { emptyModule, isPath, resolveRequire } = require('./resolver.js');

const { codedError, directoryOf, isInstalled } = files;

/** @typedef {(this: unknown, ...values: any[]) => void} Body Takes what a CommonJS file does. */

/** @type {Record<string, Module>} By path. This is `require.cache`. */
const cache = Object.create(null);
/** @type {Set<Module>} */
const running = new Set();
/** @type {Module | undefined} */
let main;

/** @type {Map<string, string[]>} By directory. */
const moduleFolders = new Map();

/** @param {string} directory */
function moduleFoldersFrom(directory) {
  const folders = moduleFolders.get(directory) ?? files.moduleFoldersFrom(directory, 'require');
  moduleFolders.set(directory, folders);
  return folders.slice();
}

class Module {
  /** @type {Module | null | undefined} */
  #parent;

  /**
   * @param {string} filename
   * @param {Module | null | undefined} parent Null for the main module, and undefined for one that is imported.
   */
  constructor(filename, parent) {
    this.id = filename;
    this.path = directoryOf(filename);
    /** @type {unknown} */
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    this.paths = moduleFoldersFrom(this.path);
    this.#parent = parent;
  }

  get parent() {
    return this.#parent;
  }
  set parent(value) {
    this.#parent = value;
  }
  get isPreloading() {
    return false;
  }

  /** @param {unknown} specifier */
  require(specifier) {
    if (specifier === '') throw codedError('ERR_INVALID_ARG_VALUE', 'The name of a module must not be empty');
    const path = resolveFrom(this, specifier);
    const known = cache[path];
    if (known === undefined) return load(new Module(path, this));
    if (!this.children.includes(known)) this.children.push(known);
    return known.exports;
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
  if (path.endsWith('.json')) return (_exports, _require, self) => (self.exports = files.readJson(path));
  if (path.endsWith('.node')) {
    throw codedError('ERR_DLOPEN_DISABLED', `Cannot load ${path}: it is a native addon for Node`);
  }
  supplyProcess(path);
  // For `require`, "type" says nothing about a file with an unknown extension.
  const format = verb === 'import' || /\.[cm]?js$/.test(path) ? files.declaredFormat(path) : undefined;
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

/**
 * A module that fails is forgotten, so that the next `require` tries again.
 * @param {Module} loading
 * @param {Body} body
 */
function run(loading, body) {
  const { exports: initial, filename, path, parent } = loading;
  cache[filename] = loading;
  parent?.children.push(loading);
  running.add(loading);
  try {
    body.call(initial, initial, createRequire(loading), loading, filename, path);
    loading.loaded = true;
  } finally {
    running.delete(loading);
    if (!loading.loaded) {
      delete cache[filename];
      if (parent) parent.children = parent.children.filter((child) => child !== loading);
    }
  }
  return loading.exports;
}

/** @param {Record<string, unknown>} namespace What `require` gives for this ES module. */
function exportsOfNamespace(namespace) {
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  // Compiled code looks for this mark before it takes `default` for the default export.
  const marked = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  const names = Object.getOwnPropertyNames(namespace);
  for (const name of [...names, '__esModule'].sort()) {
    const access = name === '__esModule' ? { value: true } : { get: () => namespace[name] };
    Object.defineProperty(marked, name, { ...access, enumerable: true });
  }
  return Object.preventExtensions(marked);
}

/** @type {WeakSet<Module>} The entries of the cache that stand for ES modules. */
const esModules = new WeakSet();

/** @param {Module} loading One that is required for the first time. */
function load(loading) {
  const body = compile(loading.filename, 'require');
  if (body) return run(loading, body);
  const value = exportsOfNamespace(callHost('importNow', loading.filename));
  esModules.add(loading);
  return run(loading, () => (loading.exports = value));
}

/**
 * @param {unknown} value
 * @param {string} role
 * @returns {string}
 */
function checkString(value, role) {
  if (typeof value === 'string') return value;
  throw codedError('ERR_INVALID_ARG_TYPE', `${role} must be a string`);
}

/**
 * @param {unknown} paths The option of `require.resolve`.
 * @returns {import('./resolver.js').RequireOptions}
 */
function searchFrom(paths) {
  if (!Array.isArray(paths)) throw codedError('ERR_INVALID_ARG_VALUE', 'The option "paths" must be an array');
  const current = callHost('realPath', '.');
  const bases = paths.map((path) =>
    files.joinPath(current, checkString(path, 'Each of the "paths"')).replace(/(?<=.)\/$/, ''),
  );
  return { bases, folders: bases.flatMap(moduleFoldersFrom) };
}

/**
 * @param {Module} asker
 * @param {unknown} specifier
 * @param {unknown} [paths]
 */
function resolveFrom(asker, specifier, paths) {
  const name = checkString(specifier, 'The name of a module');
  try {
    return resolveRequire(
      name,
      asker.filename,
      paths === undefined ? { folders: asker.paths } : searchFrom(paths),
    );
  } catch (error) {
    const failure = /** @type {{code?: string, requireStack?: string[]}} */ (error);
    if (failure.code === 'MODULE_NOT_FOUND') failure.requireStack = filesAbove(asker);
    throw error;
  }
}

/** @param {Module} first Its file comes first, then that of the one that required it, and so on. */
function filesAbove(first) {
  const chain = new Set([first]);
  for (const { parent } of chain) if (parent) chain.add(parent);
  return [...chain].map(({ filename }) => filename);
}

/** @param {Module} asker */
function createRequire(asker) {
  /**
   * @param {unknown} specifier
   * @param {{paths?: unknown}} [options]
   */
  function resolve(specifier, options) {
    return resolveFrom(asker, specifier, options?.paths);
  }
  /** @param {unknown} specifier */
  resolve.paths = function paths(specifier) {
    const name = checkString(specifier, 'The name of a module');
    if (name.startsWith('node:')) return null;
    return isPath(name) && !name.startsWith('/') ? [asker.path] : [...asker.paths];
  };
  const require = (/** @type {unknown} */ specifier) => asker.require(specifier);
  require.resolve = resolve;
  require.main = main;
  require.cache = cache;
  return require;
}

/** @param {string} path That of a script or an ES module. */
function createRequireFor(path) {
  return Object.defineProperty(createRequire(new Module(path, undefined)), 'main', { get: () => main });
}

/** @param {string} path */
function runMain(path) {
  main = Object.assign(new Module(path, null), { id: '.' });
  return run(main, /** @type {Body} */ (callHost('compile', path, false)));
}

/**
 * For an `import`: a function that runs the file, unless it has run, and returns its exports. Undefined for an
 * ES module.
 * @param {string} path
 */
function prepareImport(path) {
  const known = cache[path];
  if (running.has(known)) {
    const message = `Cannot import ${path}, as it is still running, in a cycle through require(). Use import()`;
    throw codedError('ERR_REQUIRE_CYCLE_MODULE', message);
  }
  if (known) return esModules.has(known) ? undefined : () => known.exports;
  const body = compile(path, 'import');
  // Another file may require it between now and when it is this one's turn.
  return body && (() => (path in cache ? cache[path].exports : run(new Module(path, undefined), body)));
}

module.exports = { createRequireFor, prepareImport, runMain };

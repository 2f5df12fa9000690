// CommonJS: `module` and `require`, also the global one.
'use strict';
const callHost = require('./package_functions');
const files = require('./files.js');
const { cache, compile } = require('./file_kinds.js');
const { isPath, pathOfAsker, resolveRequire } = require('./resolver.js');

/** @typedef {import('./file_kinds.js').Body} Body */

const errors = () => require('./module_errors.js');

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
    this.path = files.directoryOf(filename);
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
    if (specifier === '')
      throw errors().codedError('ERR_INVALID_ARG_VALUE', 'The name of a module must not be empty');
    const path = resolveFrom(this, specifier);
    const known = cache[path];
    if (known === undefined) return load(new Module(path, this));
    if (!this.children.includes(known)) this.children.push(known);
    return known.exports;
  }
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

/** @type {WeakSet<Module>} The entries of the cache that stand for ES modules. */
const esModules = new WeakSet();

/** @param {Module} loading One that is required for the first time. */
function load(loading) {
  const body = compile(loading.filename, 'require');
  if (typeof body === 'function') return run(loading, body);
  const value = require('./require_es_module.js').requireEsModule(loading.filename);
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
  throw errors().codedError('ERR_INVALID_ARG_TYPE', `${role} must be a string`);
}

/**
 * @param {unknown} paths The option of `require.resolve`.
 */
function searchFrom(paths) {
  if (!Array.isArray(paths))
    throw errors().codedError('ERR_INVALID_ARG_VALUE', 'The option "paths" must be an array');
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

/** @type {Map<string, Function | undefined>} By the name of a script or an ES module. */
const globalRequires = new Map();

/**
 * What the global `require` is for the file that reads it. A file that tests for `require` takes it to mean
 * that this is Node, and can do without, so it finds none.
 */
function findGlobalRequire() {
  const name = callHost('callerName') ?? '';
  if (!globalRequires.has(name)) {
    const path = pathOfAsker(name.startsWith('data:') ? '' : name);
    const tests =
      files.isFile(path) && callHost('findWords', path, 'typeof require', 'typeof(require').includes(true);
    globalRequires.set(name, tests ? undefined : createRequireFor(path));
  }
  return globalRequires.get(name);
}

/** @param {string} path */
function runMain(path) {
  main = Object.assign(new Module(path, null), { id: '.' });
  return run(main, /** @type {Body} */ (callHost('compile', path, callHost('readSource', path), false)));
}

/**
 * For an `import`: a function that runs the file, unless it has run, and returns its exports.
 * @param {string} path
 * @param {Body} body
 */
function prepareImport(path, body) {
  // Another file may require it between now and when it is this one's turn.
  return () => (path in cache ? cache[path].exports : run(new Module(path, undefined), body));
}

/** @param {Module} known The same for one that is in the cache. Undefined for an ES module. */
function prepareImportOfCached(known) {
  if (running.has(known)) {
    const message = `Cannot import ${known.filename}, as it is still running, in a cycle through require(). Use import()`;
    throw errors().codedError('ERR_REQUIRE_CYCLE_MODULE', message);
  }
  return esModules.has(known) ? undefined : () => known.exports;
}

module.exports = { Module, findGlobalRequire, prepareImport, prepareImportOfCached, runMain };

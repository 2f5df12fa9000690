// From a specifier to a file, by Node's documented algorithm. Where builds for browsers need it, this does as
// bundlers do: it follows the field `browser`, and lets an import leave out the extension.
'use strict';
const callHost = require('./package_functions');
const files = require('./files.js');

const { codedError, joinPath, packageAround, packageAt } = files;

/** The name of a module that the field `browser` has turned off. It exports an empty object. */
const emptyModule = 'i6:empty';

const nodeBuiltins = `assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process
  punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
  worker_threads zlib`;

/** @param {string} specifier */
function isPath(specifier) {
  return /^(?:\/|\.\.?(?:\/|$))/.test(specifier);
}

/** @param {string} path */
function withExtensions(path) {
  return path.endsWith('/') ? [] : [path, `${path}.js`, `${path}.json`];
}

/** @param {string} path LOAD_AS_FILE */
function findFile(path) {
  return withExtensions(path).find((candidate) => callHost('isFile', candidate));
}

/** @param {string} directory LOAD_AS_DIRECTORY */
function findMain(directory) {
  const { browser, main } = packageAt(directory)?.manifest ?? {};
  for (const entry of [browser, main, '.']) {
    if (typeof entry !== 'string') continue;
    const found = findFile(joinPath(directory, entry)) ?? findFile(joinPath(directory, `${entry}/index`));
    if (found) return found;
  }
  return undefined;
}

/** @param {string} path */
function findFileOrMain(path) {
  return findFile(path) ?? findMain(path);
}

/**
 * What the field `browser` puts in place of a file or another package, if anything.
 * @param {string} file One of the package's.
 * @param {(key: string, directory: string) => boolean} matches
 */
function findReplacement(file, matches) {
  const owner = files.isInstalled(file) ? packageAround(file) : undefined;
  const replacements = owner?.manifest.browser;
  if (!owner || typeof replacements !== 'object' || replacements === null) return undefined;
  const key = Object.keys(replacements).find((candidate) => matches(candidate, owner.directory));
  const target = key === undefined ? undefined : replacements[key];
  if (target === false) return emptyModule;
  if (typeof target !== 'string') return undefined;
  return findFileOrMain(joinPath(owner.directory, target)) ?? target;
}

/** One `import` or `require`. */
class Request {
  /**
   * @param {string} specifier
   * @param {string} asker The path of the file that it is in.
   * @param {import('./package_maps.js').Verb} verb
   */
  constructor(specifier, asker, verb) {
    this.specifier = specifier;
    this.asker = asker;
    this.verb = verb;
  }

  resolve() {
    const { specifier, asker } = this;
    const replaced = isPath(specifier) ? undefined : findReplacement(asker, (key) => key === specifier);
    if (replaced === emptyModule) return emptyModule;
    const found = callHost('realPath', this.#find(replaced ?? specifier));
    const replacement = findReplacement(
      found,
      (key, directory) => key.includes('.') && withExtensions(joinPath(directory, key)).includes(found),
    );
    // A build for browsers may wrap the very file that it replaces.
    if (replacement === undefined || replacement === asker) return found;
    return replacement === emptyModule ? emptyModule : callHost('realPath', this.#find(replacement));
  }

  /** @param {string} specifier */
  #find(specifier) {
    if (specifier.startsWith('file://'))
      return this.#findPath(files.decodePath(specifier.slice('file://'.length)));
    if (isPath(specifier)) return this.#findPath(specifier);
    if (specifier.startsWith('#')) return this.#findImport(specifier);
    const found = this.#findInPackage(specifier);
    if (found) return found;
    // As in d8, "a.js" means "./a.js".
    const sibling = joinPath(files.directoryOf(this.asker), specifier);
    if (callHost('isFile', sibling)) return sibling;
    if (specifier.startsWith('node:') || nodeBuiltins.split(/\s+/).includes(specifier.split('/')[0])) {
      throw this.#notFound("it is one of Node's built-in modules, which Inline6 does not have");
    }
    throw this.#notFound('no node_modules folder at or above that file has it. Is it installed?');
  }

  /** @param {string} specifier */
  #findPath(specifier) {
    const path = joinPath(files.directoryOf(this.asker), specifier);
    // An import is a URL, which may have escapes and a query.
    const asUrl = () => files.decodePath(path.replace(/[?#][^/]*$/, ''));
    const found = findFileOrMain(path) ?? (this.verb === 'import' ? findFile(asUrl()) : undefined);
    if (found) return found;
    throw this.#notFound(`${path}: No such file or directory`);
  }

  /** @param {string} specifier */
  #findImport(specifier) {
    const owner = packageAround(this.asker);
    const target = owner && require('./package_maps.js').findImport(owner, specifier, this.verb);
    if (!owner || !target) {
      throw this.#error(
        'ERR_PACKAGE_IMPORT_NOT_DEFINED',
        'it is not among the "imports" of its package.json',
      );
    }
    if (isPath(target)) return this.#findPath(joinPath(owner.directory, target));
    const found = this.#findInPackage(target);
    if (found) return found;
    throw this.#notFound(
      `it stands for '${target}', which is not installed or is one of Node's built-in modules`,
    );
  }

  /** @param {string} specifier PACKAGE_RESOLVE */
  #findInPackage(specifier) {
    const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
    const subpath = `.${specifier.slice(name.length)}`;
    if (name === '') throw this.#error('ERR_INVALID_MODULE_SPECIFIER', 'the name is empty');
    const own = packageAround(this.asker);
    if (own?.manifest.name === name && own.manifest.exports) return this.#findExport(own, subpath);
    for (const directory of files.directoriesUpFrom(files.directoryOf(this.asker))) {
      const modules = joinPath(directory, 'node_modules');
      if (!callHost('isDirectory', modules)) continue;
      const installed = packageAt(joinPath(modules, name));
      if (installed?.manifest.exports) return this.#findExport(installed, subpath);
      const found = findFileOrMain(joinPath(modules, specifier));
      if (found) return found;
      if (installed) throw this.#notFound(`the package in ${installed.directory} has no such file`);
    }
    return undefined;
  }

  /**
   * @param {import('./files.js').Package} owner
   * @param {string} subpath
   */
  #findExport(owner, subpath) {
    const maps = require('./package_maps.js');
    // Each kind of module can load the other here, so a package that offers one kind serves both.
    const target =
      maps.findExport(owner, subpath, this.verb) ??
      maps.findExport(owner, subpath, this.verb === 'import' ? 'require' : 'import');
    if (target) return this.#findPath(joinPath(owner.directory, target));
    const reason = `'${subpath}' is not among the "exports" of ${owner.directory}/package.json`;
    throw this.#error('ERR_PACKAGE_PATH_NOT_EXPORTED', reason);
  }

  /** @param {string} reason */
  #notFound(reason) {
    return this.#error(this.verb === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND', reason);
  }

  /**
   * @param {string} code
   * @param {string} reason
   */
  #error(code, reason) {
    return codedError(code, `Cannot find module '${this.specifier}' from ${this.asker}: ${reason}`);
  }
}

/** @type {Map<string, string>} A `require` in a function may run very often. */
const resolved = new Map();

/**
 * @param {string} specifier
 * @param {string} asker The name of a module, or of a script, which may be relative or no path at all.
 * @param {import('./package_maps.js').Verb} verb
 */
function resolve(specifier, asker, verb) {
  const path = asker.startsWith('/') ? asker : joinPath(callHost('realPath', '.'), asker || '<script>');
  const key = `${verb} ${path}\0${specifier}`;
  const name = resolved.get(key) ?? new Request(specifier, path, verb).resolve();
  resolved.set(key, name);
  return name;
}

module.exports = { emptyModule, resolve };

// From a specifier to a file, by Node's documented algorithm. Where builds for browsers need it, this does as
// bundlers do: it follows the field `browser`, and lets an import leave out the extension.
// Names in capitals are those of Node's documentation.
'use strict';
const callHost = require('./package_functions');
const files = require('./files.js');

const { codedError, directoryOf, joinPath, packageAround, packageAt } = files;

/** The name of a module that the field `browser` has turned off. It exports an empty object. */
const emptyModule = 'i6:empty';

const nodeBuiltins = `assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process
  punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
  worker_threads zlib`;
const isBuiltinText = "is one of Node's built-in modules, which Inline6 does not have";

/** @param {string} specifier */
function isNodeBuiltin(specifier) {
  return nodeBuiltins.split(/\s+/).includes(specifier.split('/')[0]);
}

/** @param {string} specifier */
function isPath(specifier) {
  return /^(?:\/|\.\.?(?:\/|$))/.test(specifier);
}

/** @param {string} specifier */
function isUrl(specifier) {
  return /^[a-z][a-z\d+.-]*:/i.test(specifier);
}

/** @param {import('./files.js').Package | undefined} owner */
function hasExports(owner) {
  const field = owner?.manifest.exports;
  return typeof field === 'string' || (typeof field === 'object' && field !== null);
}

/** @param {string} specifier Bare. */
function splitPackageName(specifier) {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** @param {string} specifier Whether it starts with a valid name for a package. */
function isPackageName(specifier) {
  return !/^\.|[%\\]|^@[^/]*$/.test(splitPackageName(specifier).name);
}

/** @param {string} path */
function withExtensions(path) {
  return path.endsWith('/') ? [] : [path, `${path}.js`, `${path}.json`, `${path}.node`];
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

/**
 * @typedef {object} RequireOptions
 * @property {string[]} folders The node_modules folders to look in.
 * @property {string[]} [bases] What a relative path is relative to, in place of the file that asks.
 */

/** One `import`, `import.meta.resolve` or `require`. */
class Request {
  /** The query and the fragment. */
  suffix = '';
  /** `import.meta.resolve` gives a URL whether or not there is a file. */
  needsFile = true;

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

  /**
   * The real path of the file, or `emptyModule`.
   * @param {(specifier: string) => string} find `findImported` or `findRequired`.
   */
  resolve(find) {
    const { specifier, asker } = this;
    const replaced = isPath(specifier) ? undefined : findReplacement(asker, (key) => key === specifier);
    if (replaced === emptyModule) return emptyModule;
    // A replacement is the path of a file, which is no URL, or the name of a package.
    const findOther = (/** @type {string} */ other) =>
      files.followLinks(other.startsWith('/') ? this.#findExactly(other) : find(other));
    const path = replaced === undefined ? find(specifier) : findOther(replaced);
    if (!this.needsFile && !callHost('isFile', path)) return path;
    const found = files.followLinks(path);
    const replacement = findReplacement(
      found,
      (key, directory) => key.includes('.') && withExtensions(joinPath(directory, key)).includes(found),
    );
    // A build for browsers may wrap the very file that it replaces.
    if (replacement === undefined || replacement === asker) return found;
    return replacement === emptyModule ? emptyModule : findOther(replacement);
  }

  /** @param {string} specifier ESM_RESOLVE */
  findImported(specifier) {
    const directory = directoryOf(this.asker);
    if (isPath(specifier) || isUrl(specifier)) return this.#findUrl(specifier);
    if (specifier.startsWith('#')) return this.#findInImports(specifier);
    const found = isPackageName(specifier) ? this.#findImportedPackage(specifier, directory) : undefined;
    if (found) return found;
    // As in d8, "a.js" means "./a.js".
    const sibling = this.#locate(`./${specifier}`, directory);
    if (callHost('isFile', sibling)) return sibling;
    throw this.#noPackage(specifier);
  }

  /**
   * The steps of "require(X)".
   * @param {string} specifier
   * @param {RequireOptions} options
   */
  findRequired(specifier, { folders, bases }) {
    const directory = directoryOf(this.asker);
    if (specifier.startsWith('/')) return this.#findPath(joinPath('/', specifier));
    if (isPath(specifier)) {
      for (const base of bases ?? []) {
        const found = findFileOrMain(joinPath(base, specifier));
        if (found) return found;
      }
      if (bases) throw this.#notFound('it is in none of the given paths');
      return this.#findPath(joinPath(directory, specifier));
    }
    if (/^(?:file|node):/.test(specifier)) return this.#findUrl(specifier);
    if (specifier.startsWith('#') && packageAround(this.asker)?.manifest.imports) {
      return this.#findInImports(specifier);
    }
    const found = this.#findInOwnPackage(specifier) ?? this.#findRequiredPackage(specifier, folders);
    if (found) return found;
    const sibling = joinPath(directory, specifier);
    if (!bases && callHost('isFile', sibling)) return sibling;
    throw this.#noPackage(specifier);
  }

  /**
   * The path that a URL stands for. It notes the URL's query and fragment.
   * @param {string} reference A URL, which may be relative.
   * @param {string} directory
   */
  #locate(reference, directory) {
    // Most are plain paths, for which the parser of URLs need not be compiled.
    if (!/[^ -\uffff]|[%?#\\:]|^\/\/| $/.test(reference)) return joinPath(directory, reference);
    const { path, suffix } = require('./module_urls.js').locate(reference, directory);
    this.suffix = suffix;
    return path;
  }

  /** @param {string} reference */
  #findUrl(reference) {
    if (reference.startsWith('node:')) throw this.#error('ERR_UNKNOWN_BUILTIN_MODULE', `it ${isBuiltinText}`);
    if (isUrl(reference) && !/^file:/i.test(reference)) {
      throw this.#error('ERR_UNSUPPORTED_ESM_URL_SCHEME', 'only file: and data: URLs can be imported');
    }
    return this.#findPath(this.#locate(reference, directoryOf(this.asker)));
  }

  /** @param {string} path It may lack its extension, or be a directory's. */
  #findPath(path) {
    const found = this.needsFile ? findFileOrMain(path) : path;
    if (found) return found;
    throw this.#noFile(path);
  }

  /** @param {string} path */
  #findExactly(path) {
    if (!this.needsFile || callHost('isFile', path)) return path;
    throw this.#noFile(path);
  }

  /** @param {string} specifier PACKAGE_IMPORTS_RESOLVE */
  #findInImports(specifier) {
    if (specifier === '#' || specifier.endsWith('/')) {
      throw this.#error('ERR_INVALID_MODULE_SPECIFIER', 'it is no valid name for one of the "imports"');
    }
    const owner = packageAround(this.asker);
    const target = owner && require('./package_maps.js').findImport(owner, specifier, this.verb);
    if (!owner || !target) {
      throw this.#error(
        'ERR_PACKAGE_IMPORT_NOT_DEFINED',
        'it is not among the "imports" of its package.json',
      );
    }
    if (target.startsWith('./')) return this.#findExactly(this.#locate(target, owner.directory));
    const found = isPackageName(target) ? this.#findImportedPackage(target, owner.directory) : undefined;
    if (found) return found;
    throw this.#noPackage(target);
  }

  /** @param {string} specifier PACKAGE_SELF_RESOLVE */
  #findInOwnPackage(specifier) {
    const { name, subpath } = splitPackageName(specifier);
    const own = packageAround(this.asker);
    return own?.manifest.name === name && hasExports(own) ? this.#findInExports(own, subpath) : undefined;
  }

  /**
   * PACKAGE_RESOLVE. The nearest package of the name is the only one that counts.
   * @param {string} specifier
   * @param {string} start A directory.
   */
  #findImportedPackage(specifier, start) {
    const own = this.#findInOwnPackage(specifier);
    if (own || specifier === '') return own;
    const { name, subpath } = splitPackageName(specifier);
    for (const folder of files.moduleFoldersFrom(start, 'import')) {
      const directory = `${folder}/${name}`;
      if (!callHost('isDirectory', directory)) {
        const file = subpath === '.' && callHost('isDirectory', folder) ? findFile(directory) : undefined;
        if (file) return file;
        continue;
      }
      const installed = packageAt(directory);
      if (installed && hasExports(installed)) return this.#findInExports(installed, subpath);
      if (subpath !== '.') return this.#findPath(this.#locate(subpath, directory));
      const main = findMain(directory) ?? findFile(directory);
      if (main) return main;
      throw this.#noMain(directory);
    }
    return undefined;
  }

  /**
   * LOAD_NODE_MODULES. A file that the nearest package lacks may be in a further one.
   * @param {string} specifier
   * @param {string[]} folders
   */
  #findRequiredPackage(specifier, folders) {
    const { name, subpath } = splitPackageName(specifier);
    let nearest;
    for (const folder of specifier === '' ? [] : folders) {
      if (!callHost('isDirectory', folder)) continue;
      const installed = packageAt(joinPath(folder, name));
      if (installed && hasExports(installed)) return this.#findInExports(installed, subpath);
      const path = joinPath(folder, specifier);
      const found = findFileOrMain(path);
      if (found) return found;
      if (typeof packageAt(path)?.manifest.main === 'string') throw this.#noMain(path);
      nearest ??= installed;
    }
    if (nearest) throw this.#notFound(`the package in ${nearest.directory} has no such file`);
    return undefined;
  }

  /**
   * PACKAGE_EXPORTS_RESOLVE
   * @param {import('./files.js').Package} owner
   * @param {string} subpath
   */
  #findInExports(owner, subpath) {
    const maps = require('./package_maps.js');
    let target = maps.findExport(owner, subpath, this.verb);
    // Each kind of module can load the other here, so a package that offers one kind serves both.
    if (target === undefined)
      target = maps.findExport(owner, subpath, this.verb === 'import' ? 'require' : 'import');
    if (target) return this.#findExactly(this.#locate(target, owner.directory));
    const reason = `'${subpath}' is not among the "exports" of ${owner.directory}/package.json`;
    throw this.#error('ERR_PACKAGE_PATH_NOT_EXPORTED', reason);
  }

  /** @param {string} path */
  #noFile(path) {
    const isDirectory = path.endsWith('/') || callHost('isDirectory', path);
    if (this.verb === 'require') {
      return this.#notFound(
        `${path}: ${callHost('isDirectory', path) ? 'Is a directory' : 'No such file or directory'}`,
      );
    }
    const error = isDirectory
      ? this.#error('ERR_UNSUPPORTED_DIR_IMPORT', `${path} names a directory, and no file in it`)
      : this.#notFound(`${path}: No such file or directory`);
    return Object.assign(error, { url: files.urlOfPath(path) + this.suffix });
  }

  /** @param {string} directory */
  #noMain(directory) {
    return this.#notFound(`the package in ${directory} has neither its "main" file nor an index.js`);
  }

  /** @param {string} wanted The specifier, or what it stands for in "imports". */
  #noPackage(wanted) {
    const subject = wanted === this.specifier ? 'it' : `it stands for '${wanted}', which`;
    const checksName = this.verb === 'import' || wanted !== this.specifier;
    if (checksName && !isPackageName(wanted)) {
      return this.#error('ERR_INVALID_MODULE_SPECIFIER', `${subject} is no valid name for a package`);
    }
    if (isNodeBuiltin(wanted)) return this.#notFound(`${subject} ${isBuiltinText}`);
    if (wanted !== this.specifier) return this.#notFound(`${subject} is not installed`);
    return this.#notFound('no node_modules folder at or above that file has it. Is it installed?');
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

/** @type {Map<string, string>} The real path for each absolute name that has asked, or has been found. */
const realPaths = new Map();

/** @param {string} name That of a module, or of a script, which may be relative, a link, or no path at all. */
function pathOfAsker(name) {
  const known = realPaths.get(name);
  if (known) return known;
  const path = files.pathOfName(name);
  const isAbsolute = path.startsWith('/');
  const real = callHost(
    'realPath',
    isAbsolute ? path : joinPath(callHost('realPath', '.'), path || '<script>'),
  );
  if (isAbsolute) realPaths.set(name, real);
  return real;
}

/** @type {Map<string, string>} A `require` or an `import()` in a function may run very often. */
const resolved = new Map();

/**
 * @param {string} specifier
 * @param {string} asker A real path.
 * @param {RequireOptions} options
 */
function resolveRequire(specifier, asker, options) {
  const key = `require ${asker}\0${specifier}`;
  const known = options.bases ? undefined : resolved.get(key);
  if (known) return known;
  const request = new Request(specifier, asker, 'require');
  const path = request.resolve((wanted) => request.findRequired(wanted, options));
  if (!options.bases) resolved.set(key, path);
  return path;
}

/**
 * @param {string} specifier
 * @param {string} importer The name of a module or of a script.
 */
function createImportRequest(specifier, importer) {
  if (importer.startsWith('data:') && !isUrl(specifier)) {
    const message = `Cannot find module '${specifier}': a data: URL can only import absolute URLs`;
    throw codedError('ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  return new Request(
    specifier,
    importer.startsWith('data:') ? '/<data URL>' : pathOfAsker(importer),
    'import',
  );
}

/**
 * The name of the module.
 * @param {string} specifier
 * @param {string} importer
 */
function resolveImport(specifier, importer) {
  if (specifier === emptyModule) return emptyModule;
  if (/^data:/i.test(specifier)) return require('./module_urls.js').normalize(specifier);
  const request = createImportRequest(specifier, importer);
  const key = `import ${request.asker}\0${specifier}`;
  const known = resolved.get(key);
  if (known) return known;
  const path = request.resolve((wanted) => request.findImported(wanted));
  const name = request.suffix === '' || path === emptyModule ? path : files.urlOfPath(path) + request.suffix;
  resolved.set(key, name);
  realPaths.set(name, path);
  return name;
}

/**
 * `import.meta.resolve`
 * @param {string} specifier
 * @param {string} importer
 */
function resolveToUrl(specifier, importer) {
  if (isUrl(specifier) && !/^file:/i.test(specifier)) return require('./module_urls.js').normalize(specifier);
  const request = createImportRequest(specifier, importer);
  request.needsFile = false;
  const path = request.resolve((wanted) => request.findImported(wanted));
  return path === emptyModule ? path : files.urlOfPath(path) + request.suffix;
}

module.exports = { emptyModule, isPath, pathOfAsker, resolveImport, resolveRequire, resolveToUrl };

// From a specifier to a file, by Node's documented algorithm. Where builds for browsers need it, this does as
// bundlers do: it follows the field `browser`, and lets an import leave out the extension.
// Names in capitals are those of Node's documentation.
//
// Compiling these scripts is much of a small program's time. So what only some programs need, such as packages,
// URLs and errors, is in scripts that are required where they are used.
'use strict';
const callHost = require('./package_functions');
const files = require('./files.js');

const { directoryOf, isFile, joinPath, packageAround, packageAt } = files;

/** The name of a module that the field `browser` has turned off. It exports an empty object. */
const emptyModule = 'i6:empty';

/** @param {string} specifier */
function isPath(specifier) {
  return /^(?:\/|\.\.?(?:\/|$))/.test(specifier);
}

/** @param {string} specifier */
function isUrl(specifier) {
  return /^[a-z][a-z\d+.-]*:/i.test(specifier);
}

/** @param {string} path */
function withExtensions(path) {
  return path.endsWith('/') ? [] : [path, `${path}.js`, `${path}.json`, `${path}.node`];
}

/** @param {string} path LOAD_AS_FILE */
function findFile(path) {
  return withExtensions(path).find(isFile);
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

/** @param {string} file Its package, if that is installed and has a map in the field `browser`. */
function findBrowserMap(file) {
  const owner = files.isInstalled(file) ? packageAround(file) : undefined;
  const field = owner?.manifest.browser;
  return typeof field === 'object' && field !== null ? owner : undefined;
}

/** One `import`, `import.meta.resolve` or `require`. */
class Request {
  /** The query and the fragment. */
  suffix = '';
  /** `import.meta.resolve` gives a URL whether or not there is a file. */
  needsFile = true;
  /** @type {string[]} The node_modules folders in which `require` looks. */
  folders = [];
  /** @type {string[] | undefined} For `require.resolve`: what a path is relative to, in place of the asker. */
  bases;

  /**
   * @param {string} specifier
   * @param {string} asker The real path of the file that it is in.
   * @param {import('./package_maps.js').Verb} verb
   */
  constructor(specifier, asker, verb) {
    this.specifier = specifier;
    this.asker = asker;
    this.verb = verb;
  }

  /** @returns {string} The real path of the file, or `emptyModule`. */
  resolve() {
    const { specifier } = this;
    const asking = isPath(specifier) ? undefined : findBrowserMap(this.asker);
    const replaced = asking && require('./browser_field.js').findReplacement(this, asking, specifier);
    if (replaced === emptyModule) return emptyModule;
    const path = replaced ?? this.find(specifier);
    if (!this.needsFile && !isFile(path)) return path;
    const found = files.followLinks(path);
    const owner = findBrowserMap(found);
    return owner ? require('./browser_field.js').replaceFile(this, owner, found) : found;
  }

  /**
   * ESM_RESOLVE, or the steps of "require(X)".
   * @param {string} specifier
   * @returns {string}
   */
  find(specifier) {
    if (this.verb === 'import') {
      if (isPath(specifier) || isUrl(specifier)) return this.#findUrl(specifier);
      return require('./package_search.js').findImported(this, specifier);
    }
    if (specifier.startsWith('file:') || specifier.startsWith('node:')) return this.#findUrl(specifier);
    if (!isPath(specifier)) return require('./package_search.js').findRequired(this, specifier);
    if (!this.bases || specifier[0] === '/')
      return this.findPath(joinPath(directoryOf(this.asker), specifier));
    for (const base of this.bases) {
      const found = findFileOrMain(joinPath(base, specifier));
      if (found) return found;
    }
    throw require('./module_errors.js').notFound(this, 'it is in none of the given paths');
  }

  /** @param {string} reference */
  #findUrl(reference) {
    if (!isPath(reference) && !/^file:/i.test(reference)) {
      throw require('./module_errors.js').unsupportedScheme(this, reference);
    }
    return this.findPath(this.locate(reference, directoryOf(this.asker)));
  }

  /**
   * The path that a URL stands for. It notes the URL's query and fragment.
   * @param {string} reference A URL, which may be relative.
   * @param {string} directory
   * @returns {string}
   */
  locate(reference, directory) {
    // Most are plain paths, for which the parser of URLs need not be compiled.
    if (!/[^ -\uffff]|[%?#\\:]|^\/\/| $/.test(reference)) return joinPath(directory, reference);
    const { path, suffix } = require('./module_urls.js').locate(reference, directory);
    this.suffix = suffix;
    return path;
  }

  /**
   * @param {string} path It may lack its extension, or be a directory's.
   * @returns {string}
   */
  findPath(path) {
    return (this.needsFile ? findFileOrMain(path) : undefined) ?? this.findExactly(path);
  }

  /** @param {string} path */
  findExactly(path) {
    if (!this.needsFile || isFile(path)) return path;
    throw require('./module_errors.js').noFile(this, path);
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
 * A path means the same in all files of a directory.
 * @param {import('./package_maps.js').Verb} verb
 * @param {string} specifier
 * @param {string} asker
 */
function keyOfRequest(verb, specifier, asker) {
  return `${verb} ${isPath(specifier) ? directoryOf(asker) : asker}\0${specifier}`;
}

/**
 * @param {string} specifier
 * @param {string} asker A real path.
 * @param {{folders: string[], bases?: string[]}} options See Request.
 */
function resolveRequire(specifier, asker, options) {
  const key = keyOfRequest('require', specifier, asker);
  const known = options.bases ? undefined : resolved.get(key);
  if (known) return known;
  const path = Object.assign(new Request(specifier, asker, 'require'), options).resolve();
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
    throw require('./module_errors.js').codedError('ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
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
  const key = keyOfRequest('import', specifier, request.asker);
  const known = resolved.get(key);
  if (known) return known;
  const path = request.resolve();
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
  const path = request.resolve();
  return path === emptyModule ? path : files.urlOfPath(path) + request.suffix;
}

module.exports = {
  Request,
  emptyModule,
  findFile,
  findFileOrMain,
  findMain,
  withExtensions,
  isPath,
  pathOfAsker,
  resolveImport,
  resolveRequire,
  resolveToUrl,
};

// Paths, and the package.json files along them. Paths here are absolute.
'use strict';
const callHost = require('./package_functions');

/**
 * @typedef {object} Package
 * @property {string} directory
 * @property {Record<string, any>} manifest
 */

/** @param {string} path */
function directoryOf(path) {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/**
 * A slash at the end stays, as it asks for a directory.
 * @param {string} directory
 * @param {string} path
 */
function joinPath(directory, path) {
  const joined = `${directory}/${path.startsWith('./') ? path.slice(2) : path}`;
  // Most have no segment that is empty or starts with a dot.
  if (joined.startsWith('/') && !/\/[./]/.test(joined)) return joined;
  /** @type {string[]} */
  const segments = [];
  for (const segment of (path.startsWith('/') ? path : `${directory}/${path}`).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return `/${segments.join('/')}${segments.length > 0 && /(?:^|\/)\.{0,2}$/.test(path) ? '/' : ''}`;
}

/**
 * NODE_MODULES_PATHS, nearest first. As in Node, `require` looks in no node_modules/node_modules.
 * @param {string} start A directory.
 * @param {import('./package_maps.js').Verb} verb
 */
function moduleFoldersFrom(start, verb) {
  const folders = [];
  for (let directory = start; directory !== '/'; directory = directoryOf(directory)) {
    if (verb === 'import' || !directory.endsWith('/node_modules')) folders.push(`${directory}/node_modules`);
  }
  folders.push('/node_modules');
  return folders;
}

/** As in files.h. */
const FileKind = { none: 0, plain: 1, link: 2 };
/** @type {string | undefined} The file that `isFile` found last, unless that is a link. */
let lastPlainFile;

/** @param {string} path */
function isFile(path) {
  const kind = callHost('fileKind', path);
  lastPlainFile = kind === FileKind.plain ? path : undefined;
  return kind !== FileKind.none;
}

/** @type {Map<string, string>} */
const realDirectories = new Map();

/**
 * The system looks at each segment of a path in turn, so it is asked only once for the files of a directory.
 * @param {string} path
 */
function realPathOfFile(path) {
  if (path !== lastPlainFile) return callHost('realPath', path);
  const directory = directoryOf(path);
  const real = realDirectories.get(directory) ?? callHost('realPath', directory);
  realDirectories.set(directory, real);
  return real === directory ? path : joinPath(real, path.slice(path.lastIndexOf('/') + 1));
}

/** @type {Set<string>} Where the links in node_modules folders lead, as in a workspace. Each ends in a slash. */
const linkedPackages = new Set();

/** @param {string} path */
function isInstalled(path) {
  if (path.includes('/node_modules/')) return true;
  return linkedPackages.size > 0 && linkedPackages.values().some((directory) => path.startsWith(directory));
}

/**
 * The real path of a file. A package that is linked into node_modules counts as installed from then on.
 * @param {string} path
 */
function followLinks(path) {
  const real = realPathOfFile(path);
  if (real !== path && !isInstalled(real)) {
    const link = /^.*\/node_modules\/(?:@[^/]*\/)?[^/]+(?=\/)/s.exec(path);
    if (link) linkedPackages.add(`${callHost('realPath', link[0])}/`);
  }
  return real;
}

/** @param {string} path */
function urlOfPath(path) {
  const encode = (/** @type {string} */ character) =>
    `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return `file://${encodeURI(path.toWellFormed()).replace(/[?#~]/g, encode)}`;
}

/**
 * A module's name is its real path, unless it has a query or a fragment, or is no file. Then it is its URL.
 * @param {string} name
 * @returns {string} The path of its file. Any other name stays as it is.
 */
function pathOfName(name) {
  return name.startsWith('file:///') ? require('./module_urls.js').locate(name, '/').path : name;
}

/** @type {Map<string, Package | undefined>} By its own directory. */
const packages = new Map();
/** @type {Map<string, Package | undefined>} By any directory in it. */
const scopes = new Map();

/** @param {string} path Of a directory. */
function packageAt(path) {
  const directory = path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
  if (!packages.has(directory)) {
    const file = `${directory}/package.json`;
    packages.set(
      directory,
      isFile(file) ? { directory, manifest: require('./json_files.js').readManifest(file) } : undefined,
    );
  }
  return packages.get(directory);
}

/** @param {string} file LOOKUP_PACKAGE_SCOPE */
function packageAround(file) {
  const directory = directoryOf(file);
  if (!scopes.has(directory)) {
    const manifest = callHost('findManifest', file);
    scopes.set(directory, manifest === undefined ? undefined : packageAt(directoryOf(manifest)));
  }
  return scopes.get(directory);
}

/**
 * The part of ESM_FILE_FORMAT that does not look into the file.
 * @param {string} path
 * @returns {'module' | 'commonjs' | undefined}
 */
function declaredFormat(path) {
  if (path.endsWith('.mjs')) return 'module';
  if (path.endsWith('.cjs')) return 'commonjs';
  const type = packageAround(path)?.manifest.type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

module.exports = {
  declaredFormat,
  directoryOf,
  followLinks,
  isFile,
  isInstalled,
  joinPath,
  moduleFoldersFrom,
  packageAround,
  packageAt,
  pathOfName,
  urlOfPath,
};

// Paths, and the package.json files along them. Paths here are absolute.
'use strict';
const callHost = require('./package_functions');

/**
 * @typedef {object} Package
 * @property {string} directory
 * @property {Record<string, any>} manifest
 */

/**
 * An error with one of Node's codes, which packages test for.
 * @param {string} code
 * @param {string} message
 */
function codedError(code, message) {
  return Object.assign(new Error(message), { code });
}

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
  /** @type {string[]} */
  const segments = [];
  for (const segment of (path.startsWith('/') ? path : `${directory}/${path}`).split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return `/${segments.join('/')}${segments.length > 0 && /(?:^|\/)\.{0,2}$/.test(path) ? '/' : ''}`;
}

/** @param {string} directory It comes first, and the root last. */
function directoriesUpFrom(directory) {
  const directories = [directory];
  while (directory !== '/') directories.push((directory = directoryOf(directory)));
  return directories;
}

/** @param {string} path */
function isInstalled(path) {
  return path.includes('/node_modules/');
}

/** @param {string} path */
function urlOfPath(path) {
  return `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

/** @param {string} text A stray percent sign stands for itself. */
function decodePath(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} path */
function readJson(path) {
  const text = callHost('readText', path);
  try {
    return JSON.parse(text.startsWith('\ufeff') ? text.slice(1) : text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @type {Map<string, Package | undefined>} */
const packages = new Map();

/** @param {string} path Of a directory. */
function packageAt(path) {
  const directory = path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path;
  if (!packages.has(directory)) {
    const file = `${directory}/package.json`;
    packages.set(
      directory,
      callHost('isFile', file) ? { directory, manifest: readJson(file) ?? {} } : undefined,
    );
  }
  return packages.get(directory);
}

/** @param {string} file LOOKUP_PACKAGE_SCOPE */
function packageAround(file) {
  for (const directory of directoriesUpFrom(directoryOf(file))) {
    if (directory.endsWith('/node_modules')) break;
    const found = packageAt(directory);
    if (found) return found;
  }
  return undefined;
}

module.exports = {
  codedError,
  decodePath,
  directoriesUpFrom,
  directoryOf,
  isInstalled,
  joinPath,
  packageAround,
  packageAt,
  readJson,
  urlOfPath,
};

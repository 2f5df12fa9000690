// From a bare specifier, such as "lodash/map" or "#internal", to a file. Names in capitals are those of Node's
// documentation.
'use strict';
const callHost = require('./package_functions');
const { directoryOf, isFile, joinPath, moduleFoldersFrom, packageAround, packageAt } = require('./files.js');
const { findFile, findFileOrMain, findMain } = require('./resolver.js');

/** @typedef {import('./resolver.js').Request} Request */

const errors = () => require('./module_errors.js');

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

/**
 * PACKAGE_EXPORTS_RESOLVE
 * @param {Request} request
 * @param {import('./files.js').Package} owner
 * @param {string} subpath
 */
function findInExports(request, owner, subpath) {
  const { findExport } = require('./package_maps.js');
  const { verb } = request;
  let target = findExport(owner, subpath, verb);
  // Each kind of module can load the other here, so a package that offers one kind serves both.
  if (target === undefined) target = findExport(owner, subpath, verb === 'import' ? 'require' : 'import');
  if (target) return request.findExactly(request.locate(target, owner.directory));
  const reason = `'${subpath}' is not among the "exports" of ${owner.directory}/package.json`;
  throw errors().failure(request, 'ERR_PACKAGE_PATH_NOT_EXPORTED', reason);
}

/**
 * PACKAGE_IMPORTS_RESOLVE
 * @param {Request} request
 * @param {string} specifier
 */
function findInImports(request, specifier) {
  if (specifier === '#' || specifier.endsWith('/')) {
    throw errors().failure(
      request,
      'ERR_INVALID_MODULE_SPECIFIER',
      'it is no valid name for one of the "imports"',
    );
  }
  const owner = packageAround(request.asker);
  const target = owner && require('./package_maps.js').findImport(owner, specifier, request.verb);
  if (!owner || !target) {
    const reason = 'it is not among the "imports" of its package.json';
    throw errors().failure(request, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', reason);
  }
  if (target.startsWith('./')) return request.findExactly(request.locate(target, owner.directory));
  return findImportedPackage(request, target, owner.directory) ?? refuseImport(request, target);
}

/**
 * @param {Request} request
 * @param {string} specifier One that names no installed package.
 * @returns {never}
 */
function refuseImport(request, specifier) {
  if (isPackageName(specifier)) throw errors().noPackage(request, specifier);
  throw errors().failure(
    request,
    'ERR_INVALID_MODULE_SPECIFIER',
    `'${specifier}' is no valid name for a package`,
  );
}

/**
 * PACKAGE_SELF_RESOLVE
 * @param {Request} request
 * @param {string} specifier
 */
function findInOwnPackage(request, specifier) {
  const { name, subpath } = splitPackageName(specifier);
  const own = packageAround(request.asker);
  return own?.manifest.name === name && hasExports(own) ? findInExports(request, own, subpath) : undefined;
}

/**
 * PACKAGE_RESOLVE. The nearest package of the name is the only one that counts.
 * @param {Request} request
 * @param {string} specifier
 * @param {string} start A directory.
 */
function findImportedPackage(request, specifier, start) {
  if (specifier === '' || !isPackageName(specifier)) return undefined;
  const own = findInOwnPackage(request, specifier);
  if (own) return own;
  const { name, subpath } = splitPackageName(specifier);
  for (const folder of moduleFoldersFrom(start, 'import')) {
    if (!callHost('isDirectory', folder)) continue;
    const directory = `${folder}/${name}`;
    const installed = packageAt(directory);
    if (installed && hasExports(installed)) return findInExports(request, installed, subpath);
    const exists = installed !== undefined || callHost('isDirectory', directory);
    if (exists && subpath !== '.') return request.findPath(request.locate(subpath, directory));
    const main = subpath === '.' ? (findMain(directory) ?? findFile(directory)) : undefined;
    if (main) return main;
    if (exists) throw errors().noMain(request, directory);
  }
  return undefined;
}

/**
 * LOAD_NODE_MODULES. A file that the nearest package lacks may be in a further one.
 * @param {Request} request
 * @param {string} specifier
 */
function findRequiredPackage(request, specifier) {
  if (specifier === '') return undefined;
  const { name, subpath } = splitPackageName(specifier);
  let nearest;
  for (const folder of request.folders) {
    if (!callHost('isDirectory', folder)) continue;
    const installed = packageAt(joinPath(folder, name));
    if (installed && hasExports(installed)) return findInExports(request, installed, subpath);
    const path = joinPath(folder, specifier);
    const found = findFileOrMain(path);
    if (found) return found;
    if (typeof packageAt(path)?.manifest.main === 'string') throw errors().noMain(request, path);
    nearest ??= installed;
  }
  if (nearest) throw errors().notFound(request, `the package in ${nearest.directory} has no such file`);
  return undefined;
}

/**
 * @param {Request} request
 * @param {string} specifier
 */
function findImported(request, specifier) {
  if (specifier.startsWith('#')) return findInImports(request, specifier);
  const directory = directoryOf(request.asker);
  const found = findImportedPackage(request, specifier, directory);
  if (found) return found;
  // As in d8, "a.js" means "./a.js".
  const sibling = request.locate(`./${specifier}`, directory);
  return isFile(sibling) ? sibling : refuseImport(request, specifier);
}

/**
 * @param {Request} request
 * @param {string} specifier
 */
function findRequired(request, specifier) {
  if (specifier.startsWith('#') && packageAround(request.asker)?.manifest.imports) {
    return findInImports(request, specifier);
  }
  const found = findInOwnPackage(request, specifier) ?? findRequiredPackage(request, specifier);
  if (found) return found;
  const sibling = joinPath(directoryOf(request.asker), specifier);
  if (!request.bases && isFile(sibling)) return sibling;
  throw errors().noPackage(request, specifier);
}

module.exports = { findImported, findRequired };

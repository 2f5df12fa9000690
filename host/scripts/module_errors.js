// The errors of finding and loading modules, with Node's classes and codes.
'use strict';
const callHost = require('./package_functions');
const { urlOfPath } = require('./files.js');

/** @typedef {import('./resolver.js').Request} Request */

/** @type {Record<string, ErrorConstructor>} The codes for which Node has another class than Error. */
const errorClasses = {
  ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE: TypeError,
  ERR_INVALID_ARG_TYPE: TypeError,
  ERR_INVALID_ARG_VALUE: TypeError,
  ERR_INVALID_FILE_URL_HOST: TypeError,
  ERR_INVALID_MODULE_SPECIFIER: TypeError,
  ERR_INVALID_URL: TypeError,
  ERR_PACKAGE_IMPORT_NOT_DEFINED: TypeError,
  ERR_UNKNOWN_MODULE_FORMAT: RangeError,
  ERR_UNSUPPORTED_RESOLVE_REQUEST: TypeError,
};

/**
 * An error with one of Node's codes, which packages test for.
 * @param {string} code
 * @param {string} message
 */
function codedError(code, message) {
  return Object.assign(new (errorClasses[code] ?? Error)(message), { code });
}

const nodeBuiltins = `assert async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process
  punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
  worker_threads zlib`;
const isBuiltinText = "is one of Node's built-in modules, which Inline6 does not have";

/** @param {string} specifier */
function isNodeBuiltin(specifier) {
  return nodeBuiltins.split(/\s+/).includes(specifier.split('/')[0]);
}

/**
 * @param {Request} request
 * @param {string} code
 * @param {string} reason
 */
function failure({ specifier, asker }, code, reason) {
  return codedError(code, `Cannot find module '${specifier}' from ${asker}: ${reason}`);
}

/**
 * @param {Request} request
 * @param {string} reason
 */
function notFound(request, reason) {
  return failure(request, request.verb === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND', reason);
}

/**
 * @param {Request} request
 * @param {string} path
 */
function noFile(request, path) {
  const isDirectory = callHost('isDirectory', path);
  const reason = `${path}: ${isDirectory ? 'Is a directory' : 'No such file or directory'}`;
  if (request.verb === 'require') return notFound(request, reason);
  const code = isDirectory || path.endsWith('/') ? 'ERR_UNSUPPORTED_DIR_IMPORT' : 'ERR_MODULE_NOT_FOUND';
  return Object.assign(failure(request, code, reason), { url: urlOfPath(path) + request.suffix });
}

/**
 * @param {Request} request
 * @param {string} directory
 */
function noMain(request, directory) {
  return notFound(request, `the package in ${directory} has neither its "main" file nor an index.js`);
}

/**
 * @param {Request} request
 * @param {string} wanted The specifier, or what it stands for in "imports".
 */
function noPackage(request, wanted) {
  const isDirect = wanted === request.specifier;
  const subject = isDirect ? 'it' : `it stands for '${wanted}', which`;
  if (isNodeBuiltin(wanted)) return notFound(request, `${subject} ${isBuiltinText}`);
  if (!isDirect) return notFound(request, `${subject} is not installed`);
  return notFound(request, 'no node_modules folder at or above that file has it. Is it installed?');
}

/**
 * @param {Request} request
 * @param {string} url
 */
function unsupportedScheme(request, url) {
  if (url.startsWith('node:')) return failure(request, 'ERR_UNKNOWN_BUILTIN_MODULE', `it ${isBuiltinText}`);
  return failure(request, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', 'only file: and data: URLs can be imported');
}

module.exports = { codedError, failure, noFile, noMain, noPackage, notFound, unsupportedScheme };

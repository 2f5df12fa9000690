// JSON modules and package.json files.
'use strict';
const callHost = require('./package_functions');

/**
 * @param {string} text
 * @param {string} origin Where it is from, for the error.
 */
function parseJson(text, origin) {
  try {
    return JSON.parse(text.startsWith('\ufeff') ? text.slice(1) : text);
  } catch (error) {
    throw new SyntaxError(`${origin}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string} path */
function readJson(path) {
  return parseJson(callHost('readText', path), path);
}

/**
 * READ_PACKAGE_JSON
 * @param {string} path
 * @returns {Record<string, any>}
 */
function readManifest(path) {
  let problem;
  try {
    const manifest = readJson(path);
    const isObject = typeof manifest === 'object' && manifest !== null && !Array.isArray(manifest);
    const isText = (/** @type {string} */ key) =>
      manifest[key] === undefined || typeof manifest[key] === 'string';
    if (isObject && isText('name') && isText('type')) return manifest;
    problem = `${path}: ${isObject ? 'its "name" and its "type" must be strings' : 'it is not an object'}`;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    problem = error.message;
  }
  throw require('./module_errors.js').codedError(
    'ERR_INVALID_PACKAGE_CONFIG',
    `Invalid package config ${problem}`,
  );
}

module.exports = { parseJson, readJson, readManifest };

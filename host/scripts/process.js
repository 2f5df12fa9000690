// The small `process` that a bundler would supply.
'use strict';
const callHost = require('./package_functions');

/**
 * Builds for browsers count on a bundler to supply `process.env`. Other code takes `process` to mean that
 * this is Node, so it appears only once a package cannot do without.
 * @param {string} path That of an installed file.
 */
function supplyProcess(path) {
  if ('process' in globalThis) return;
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

module.exports = { supplyProcess };

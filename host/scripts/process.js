// The small `process` that a bundler would supply.
'use strict';

/**
 * Builds for browsers count on a bundler to supply `process.env`. Other code takes `process` to mean that
 * this is Node, so it appears only once a package cannot do without.
 * @param {string} source That of an installed file which mentions `process.env`.
 */
function supplyProcess(source) {
  if ('process' in globalThis) return;
  if (!source.includes('process.env.NODE_ENV') && source.includes('typeof process')) return;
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

// `require` of an ES module.
'use strict';
const callHost = require('./package_functions');
// It sets the hooks through which the module's own imports are loaded.
require('./loader.js');

/** @param {string} path */
function requireEsModule(path) {
  const namespace = callHost('importNow', path);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  // Compiled code looks for this mark before it takes `default` for the default export.
  const marked = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  const names = Object.getOwnPropertyNames(namespace);
  for (const name of [...names, '__esModule'].sort()) {
    const access = name === '__esModule' ? { value: true } : { get: () => namespace[name] };
    Object.defineProperty(marked, name, { ...access, enumerable: true });
  }
  return Object.preventExtensions(marked);
}

module.exports = { requireEsModule };

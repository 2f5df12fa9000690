// The functions of web.cpp, for scripts that call them often.
'use strict';
const callHost = require('./web_functions');

/**
 * Calling the result is quicker than `callHost(name, ...)`, which searches for the name each time.
 * @template {keyof import('./web_functions').Functions} Name
 * @param {Name} name
 * @returns {import('./web_functions').Functions[Name]}
 */
function webFunction(name) {
  return /** @type {Function} */ (callHost).bind(undefined, callHost('positionOf', name));
}

module.exports = webFunction;

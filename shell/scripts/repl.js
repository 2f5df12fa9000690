// The parts of the REPL that look at the script's values.
'use strict';

// A statement may give these names to something else, and the REPL must go on.
const { Object, Reflect } = globalThis;

const identifier = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const keywords =
  `async await break case catch class const continue debugger default delete do else extends false
  finally for function if import in instanceof let new null return super switch this throw true try typeof var
  void while yield`.split(/\s+/);

/** @param {unknown} value */
function chainOf(value) {
  const chain = [];
  for (let link = value ?? null; link !== null; link = Object.getPrototypeOf(link)) chain.push(Object(link));
  return chain;
}

/**
 * Pressing Tab must have no effects, so this gives undefined for a getter.
 * @param {unknown} value
 * @param {string} name
 */
function peek(value, name) {
  const holder = chainOf(value).find((link) => Object.hasOwn(link, name));
  return holder && Object.getOwnPropertyDescriptor(holder, name)?.value;
}

/** @param {unknown} value */
function propertyNames(value) {
  return chainOf(value).flatMap((link) => Object.getOwnPropertyNames(link));
}

/** @param {{lexicalNames: () => string[]}} host */
module.exports = (host) => {
  const evaluate = eval;
  /** @type {Map<string, unknown>} */
  const remembered = new Map();

  /** @param {string[]} path A variable, and then properties. */
  function namesAfter([variable, ...properties]) {
    const variables = [...host.lexicalNames(), ...propertyNames(globalThis)];
    if (variable === undefined) return [...variables, ...keywords];
    return variables.includes(variable) ? propertyNames(properties.reduce(peek, evaluate(variable))) : [];
  }

  return {
    /**
     * Returns how much of a name the line ends with, and then the names that start so, a line each.
     * @param {string} line
     */
    complete(line) {
      const [chain] = /** @type {RegExpExecArray} */ (
        /(?:[\p{ID_Continue}$]|\??\.(?!\.))*$/u.exec(line.replaceAll('...', ' '))
      );
      const path = chain.split(/\??\./);
      const start = /** @type {string} */ (path.pop());
      const names = namesAfter(path).filter((name) => name.startsWith(start) && identifier.test(name));
      return [start, ...[...new Set(names)].sort()].join('\n');
    },

    /**
     * Sets `_` or `_error`, unless the user has taken the name for something else.
     * @param {string} name
     * @param {unknown} value
     */
    remember(name, value) {
      if (!Object.is(peek(globalThis, name), remembered.get(name))) return;
      remembered.set(name, value);
      Reflect.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    },
  };
};

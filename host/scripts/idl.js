// What Web IDL asks of every interface, and its conversions of arguments.
'use strict';

/** The first argument of a constructor that only these scripts may call. */
const internalKey = Symbol('internal');

/** @param {unknown} key */
function checkInternalKey(key) {
  if (key !== internalKey) throw new TypeError('Illegal constructor');
}

/** @type {Set<object>} The prototypes of the interfaces, whose instances cannot be cloned. */
const prototypes = new Set();

/**
 * Gives a class an interface's tag, enumerable members and constants.
 * @param {Function} constructor
 * @param {{shown?: string[], constants?: Record<string, number>}} options `shown` is what `console.log` lists.
 */
function defineInterface(constructor, { shown, constants = {} } = {}) {
  const { prototype, name } = constructor;
  for (const [holder, own] of [
    [prototype, ['constructor']],
    [constructor, ['length', 'name', 'prototype']],
  ]) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      if (!own.includes(key)) Object.defineProperty(holder, key, { enumerable: true });
    }
    for (const [key, value] of Object.entries(constants)) {
      Object.defineProperty(holder, key, { value, enumerable: true });
    }
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  prototypes.add(prototype);
  if (shown === undefined) return;
  defineInspection(constructor, (object) => {
    const StandIn = Object.defineProperty(class {}, 'name', { value: object.constructor.name });
    return Object.assign(new StandIn(), Object.fromEntries(shown.map((key) => [key, object[key]])));
  });
}

/**
 * @param {Function} constructor
 * @param {(object: any, inspect: (value: unknown) => string) => unknown} show Gives a text, or a stand-in.
 */
function defineInspection({ prototype }, show) {
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), {
    /**
     * @param {number} depth
     * @param {object} options
     * @param {(value: unknown, options: object) => string} inspect
     */
    value(depth, options, inspect) {
      return depth < 0 ? this : show(this, (value) => inspect(value, options));
    },
    writable: true,
    configurable: true,
  });
}

/** @param {object} object */
function isPlatformObject(object) {
  for (let link = Object.getPrototypeOf(object); link !== null; link = Object.getPrototypeOf(link)) {
    if (prototypes.has(link)) return true;
  }
  return false;
}

/**
 * @param {string} operation
 * @param {number} given
 */
function requireArguments(operation, given, needed = 1) {
  if (given < needed) throw new TypeError(`${operation} needs ${needed} argument${needed === 1 ? '' : 's'}`);
}

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, any>}
 */
function isObject(value) {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** Like an object without a prototype, it has no property at all. But caches can tell so at a glance. */
const emptyDictionary = Object.freeze(Object.create(Object.freeze(Object.create(null))));

/**
 * @param {unknown} value
 * @returns {Record<string, any>}
 */
function toDictionary(value) {
  if (value === undefined || value === null) return emptyDictionary;
  if (isObject(value)) return value;
  throw new TypeError('The options must be an object');
}

/**
 * @param {unknown} value
 * @param {string} role
 * @returns {any[]}
 */
function toSequence(value, role) {
  if (isObject(value) && Symbol.iterator in value) return [.../** @type {Iterable<unknown>} */ (value)];
  throw new TypeError(`${role} must be an iterable object`);
}

/** @param {unknown} value Becomes a USVString. */
function toScalarString(value) {
  return `${value}`.toWellFormed();
}

const typedArrayTag = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Int8Array.prototype),
  Symbol.toStringTag,
);
const readTypedArrayTag = /** @type {() => string | undefined} */ (typedArrayTag?.get);

/** @param {unknown} value Such as "Uint8Array", if it is a typed array of any realm. */
function typedArrayNameOf(value) {
  return readTypedArrayTag.call(value);
}

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
function isUint8Array(value) {
  // The first test is quicker, and the second knows the arrays of other realms.
  return (
    (value instanceof Uint8Array && ArrayBuffer.isView(value)) || typedArrayNameOf(value) === 'Uint8Array'
  );
}

module.exports = {
  internalKey,
  checkInternalKey,
  defineInterface,
  defineInspection,
  isPlatformObject,
  requireArguments,
  isObject,
  toDictionary,
  toSequence,
  toScalarString,
  typedArrayNameOf,
  isUint8Array,
};

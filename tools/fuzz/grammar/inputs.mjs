// What happens to `main` from outside: its arguments, and changes to the built-ins.
import { list, template } from '../template.mjs';

/** @typedef {import('../template.mjs').Template} Template */

/**
 * Arguments of each kind: sets to warm a function with, and then surprises.
 * @type {Record<string, {usual: Template[], odd: Template}>}
 */
export const inputs = {
  n: {
    usual: list(`«0|1|2|3|5|8|13»;; «1|2|3|5|8|13»;; «-7|-2|-1|0|1|4|100»;; «0.5|1.25|-2.5|3|7.75»;;
      «0x3fffffff|0x40000001|0x7ffffff0|-0x7ffffff0|123456789|5»`),
    odd: template(`«0|-0|-0|-1|NaN|0.5|-0.5|-1.5|0.49999999999999994|Infinity|-Infinity|0x3fffffff|0x40000000|-0x40000000|
      -0x40000001|0x7fffffff|-0x80000000|0x80000000|0xffffffff|2 ** 32|2 ** 53|-1e21|65536|
      «undefined|null|true|false»|«'3'|'a'|''|1n|Symbol.iterator|[2]|noisy(2)|noisy(0.5)»»`),
  },
  z: {
    usual: list(
      `«0n|1n|2n|7n|-3n»;; «123456789n|-987654321n|4294967296n»;; «0x7fffffffffffffffn|0x4000000000000000n|-5n»`,
    ),
    odd: template(`«0n|-1n|0x7fffffffffffffffn|-0x8000000000000000n|0x8000000000000000n|0xffffffffffffffffn|1n << 64n|-(1n << 64n)|
      3037000500n|10n ** 30n|«1|'2'|Object(3n)|noisy(4n)»»`),
  },
  s: {
    usual: list(`«'abc'|'x'|'hello'|'y'»`),
    odd: template(`«''|'\\u20acuro'|'a'.repeat(20) + 'b'|'0'|5|null|new String('ab')|['a']»`),
  },
  o: {
    usual: list(
      `{ x: «1|2|3», y: «4|-5» };; { x: «0.5|1.5», y: 2 };; «{ x: 1, y: 2 }|{ y: 3, x: 4 }»;; new @Point(«1|2», 3);; @shared`,
    ),
    odd: template(`«{ x: «-0|NaN|0x7fffffff|0.5|'s'|undefined», y: 1 }|{ y: 1 }|{ w: 0, x: 1, y: 2 }|{ __proto__: { x: 5, y: 6 } }|
      { get x() { log('get'); return 2; }, y: 1 }|{ get x() { throw new Error('getter'); } }|Object.freeze({ x: 1, y: 2 })|
      new Proxy({ x: 1, y: 2 }, {})|null|7|@shared»`),
  },
  u: { usual: list('$e;; $u;; «$e|$o»;; @zoo[0];; @zoo[$i]'), odd: template('«$u|$u|@zoo[$i]|$v»') },
  r: {
    usual: list(
      '[«1|2», 3, «4|-5»];; [0.5, «1|2.5», 3];; «[1, 2]|[0.5, 2]|[1, null]»;; [1, , 3, 4];; @table',
    ),
    odd: template(`«[]|[, 1]|[0.5, , 2]|[-0, NaN]|[0x7fffffff, 0x40000000]|['a', {}]|[undefined, 1]|new Array(3)|Object.freeze([1, 2])|
      Object.setPrototypeOf([, 1], [7, 8, 9])|Object.assign([1, 2], { extra: 1 })|{ 0: 1, length: 1 }|new Int8Array(2)|'ab'|@table»`),
  },
  t: {
    usual:
      list(`new Int32Array([1, -2, 3, 4]);; new Uint8Array([1, 200, 3, 4]);; new Float64Array([0.5, 2, 3, 4]);;
      new Uint32Array([1, 2, 3, 4]);; new Uint8ClampedArray(5);; new Float32Array(5);; @typed`),
    odd: template(`«new Uint32Array([-1, 2 ** 31])|new Int32Array([2 ** 30, -(2 ** 31)])|new Float64Array([NaN, -0])|new Int16Array(0)|
      new BigInt64Array(2)|[1, 2]|@typed»`),
  },
  g: {
    usual: list('@small;; @helper;; @adder(«1|2»)'),
    odd: template('«Math.min|@adder(0.5)|() => {}|@thrower|class {}|null|@bound»'),
  },
};

/** Changes to the built-ins, which the harness undoes after the program. */
export const patches =
  list(`patch(«Array|Object».prototype, «0|1|3|5», 42);;; patch(Object.prototype, 'z', 8);;;
  patch(Math, '«abs|floor|max|imul»', () => 0.5);;; patch(Array.prototype, '«push|pop|map|forEach»', () => 1);;;
  patch(Array.prototype, Symbol.iterator, function* () { yield 6; });;;
  patch(Object.getPrototypeOf([].values()), 'return', () => (log('return'), {}));;;
  patch(Function.prototype, '«call|apply»', () => 2);;; patch(String.prototype, 'charCodeAt', () => -1);;;
  patch(«Set|Map|String».prototype, Symbol.iterator, function* () { yield [6, 7]; });;;
  patch(Object.getPrototypeOf(«[].values()|new Set().values()|new Map().values()|(function* () {}).prototype»), 'next', () => ({ done: true }));;;
  patch(Iterator.prototype, 'return', () => (log('return'), {}));;; patch(«Set.prototype, 'add'|Map.prototype, 'set'», log);;;
  patch(Array.prototype, '«entries|indexOf|includes|constructor»', function () { return [[5, 6]].values(); });;;
  patch(«Object|Array|BigInt|String».prototype, 'toJSON', () => 'patched');;; patch(Object.prototype, 'inherited', 1);;;
  patch(RegExp.prototype, 'exec', () => null);;; patch(Function.prototype, 'bind', () => Math.abs);;;
  patch(«Object|Array».prototype, Symbol.isConcatSpreadable, «true|false»);;; patch(BigInt, 'as«Int|Uint»N', () => 1n);`);

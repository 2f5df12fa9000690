// Side effects in the middle of an operation, by way of guest/meddling.js. These kinds meddle with `it`, the
// receiver of the operation, so they can only stand where that is declared:
//
//   a  a small number    w  a string    q  a property key    y  any value    c  a callback    l  an iterable
//
// These can stand anywhere:
//
//   d  the name of a deed    e  an unusual object, which may meddle with itself    u  such an object, or a proxy
import { list } from '../template.mjs';

export const awkwardLiterals = {
  d: list(`'«shrink|shrink|empty|grow|grow|widen|punch|hide|accessor|freeze|reparent|collect|throw»'`),
  a: list(
    `$i;; $i;; «-1|-2|5|9|Infinity|-Infinity|NaN|undefined|1.5|'1'»;; sly(«0|1|2|3|-1|6», it, $d);; sly($i, it, $d)`,
  ),
  w: list('$s;; sly($s, it, $d)'),
  q: list('$p;; sly($p, it, $d)'),
  y: list('$v;; sly($v, it, $d)'),
  c: list(
    `(p, k) => (meddle(it, $d), «p|k|p > 1|k > 1|k < 3|[p, k]|0.5|undefined»);; (p, k) => (log(p), meddle(it, $d), «p|k & 1|true»)`,
  ),
  l: list(`it;; @short($r);; feed([1, $v, 3], it, $d);; spy([1, $n], $d, it);; trap([1, , $n], $i, $d, it);; $h;; $s;;
    @generate($n);; new Uint8Array([1, 2])`),
  u: list(
    '$e;; $e;; $e;; spy(«{ x: 1, y: $v }|[1, 2, 3]|$o|$e», $d);; «spy($e, $d)|({ __proto__: spy({ z: 1 }, $d), x: $n })»',
  ),
  e: list(`trap({ w: 0, x: 1, y: $v, z: 0.5 }, '«w|x|y»', $d);; trap([1, $n, 3], $i, $d);;
    ({ b: 1, 2: $v, x: 3, 0: 4, [Symbol.split]: 5 });; ({ __proto__: «null|{ z: 1, x: 2 }|log.bind()|[7, 8]», x: $n, y: 2 });;
    Object.defineProperty({ x: 1, y: 2, z: 3 }, 'y', { «enumerable|writable|configurable»: false });;
    ((all) => (delete all.w, all))({ w: 0, x: $n, y: 2 });; Object.«freeze|seal|preventExtensions»(«{ x: 1, y: 0.5 }|[1, , 3]»);;
    [1, , $v];; Object.assign([0.5, 2], { x: 1 });; «new String('ab')|new Int8Array(2)|Object.assign(() => {}, { x: 1 })|log.bind()|(() => {})|new Map()|/a/g|new Date(0)|class { static x = 1; }|new Number(2)»;;
    (function () { return arguments; })(1, $v);; Object.fromEntries(Array.from({ length: 20 }, (_, i) => ['key' + i, i]))`),
};

/**
 * Statements that log an operation's result and what it leaves of its receiver. The program goes on if it throws.
 * @param {string} receiver
 * @param {string} operations
 */
export function meddled(receiver, operations) {
  return list(
    operations,
    `{\nconst it = ${receiver};\ntry { log(…); } catch (error) { log(error); }\nlog(it);\n}`,
  );
}

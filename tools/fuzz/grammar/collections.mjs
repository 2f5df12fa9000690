// Maps, sets and JSON.
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

/** @type {import('./grammar.mjs').Families} */
export const families = {
  collections: {
    templates: {
      n: list(
        'new Set([$v, $v, $n]).size;; @map.getOrInsert($v, $n);; @weak.get($o);; new WeakRef($o).deref().x',
      ),
      r: list(
        '[...@set].slice(0, 6);; [...new Set(@short($r))];; Array.from(@map.«keys|values»()).slice(0, 6)',
      ),
      b: list('@weak.«has|delete»($o);; @map.delete($v);; @set.has($v)'),
      statement: [
        ...list('@weak.set($o, $n);;; @set.«add|add|delete»($v);;; @map.set($v, $n);;; log($r);'),
        ...meddled(
          '$h',
          `[«|$n, »...it«|.keys()|.values()|.entries()»«|, ...it»];; Array.from(it«|, $c»);; it.forEach($c);; new «Set|it.constructor»(«it|$l»);;
        [it.delete(«1|2|$v»), ...it, it.has(2)];; Array.of(...it);; (([p, q = meddle(it, $d), ...rest]) => [p, q, rest])(it);;
        ((steps) => [steps.next(), meddle(it, $d), ...steps, meddle(it, 'grow'), steps.next()])(it.«keys|entries»());;
        new Map(«feed([[1, 2], trap([$v, 3], 0, $d, it), «[]|4»], it, $d)|[[$v, 1], [$v, 2]]»);; it.getOrInsertComputed?.($v, $c)`,
        ),
        ...meddled(
          'new Set([1, 2, $v, 4])',
          `it.«union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom»(«$h|it|
        { size: $a, has: $c, keys: () => feed([2, $v, 1], it, $d) }»)`,
        ),
      ],
    },
  },
  json: {
    parameters: 'or',
    templates: {
      x: list('JSON.stringify(«$o|$r|$n|$s|[$o, $o]|{ a: $r, b: $s, c: $m }»)?.slice(0, 200)'),
      statement: [
        ...list('log($x);'),
        ...meddled(
          `«$o|$u|@short($r)|{ a: $v, b: [$v, $o], 'c"\\n': $s, 2: $n }|[$o, { x: $v, y: 1 }, { x: 1, y: $v }, $u]|[1, $m, 0.5]»`,
          `JSON.stringify(it);; JSON.stringify([it, it]);; JSON.stringify(it, «null|(key, value) => (log(key), meddle(it, $d), value)|['y', 'x', 0, $w]|spy(['x', 'a'], $d, it)», «0|2|'\\t'|$a|$s»);;
        JSON.stringify(Object.assign(it, { «x|0|b»: { toJSON: (key) => (log(key), meddle(it, $d), $v) } }));;
        JSON.stringify([«new Number($n)|new String($s)|Object(true)|new Date($i)|JSON.rawJSON('1e3')|() => {}|$h|$t», it]);;
        JSON.parse(JSON.stringify(it)«|, function (key, value, context) { log([key, context]); meddle(this, $d); return «value|value|key === 'x' ? undefined : value»; }»);;
        JSON.parse('«{"x":1,"y":2.5}|[{"x":1,"y":2},{"x":0.5,"y":null},{"y":1,"x":2}]|{"1":1,"x":-0,"x":"\\\\u20ac","__proto__":[]}|[1,2,1e400]|[1,]»')`,
        ),
      ],
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  weak: { code: template('const weak = new WeakMap();') },
};

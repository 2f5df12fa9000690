// Arrays, and their methods on anything that resembles one.
import { notInNode } from '../engines.mjs';
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

const arrayLike = `«@short($r)|@short($r)|[1, 2, 3, 4, 5]|[0.5, $m, 2, 3]|[$v, , $v, [$n], 4]|@numbers(«9|20»)|trap([1, 2, $n, 4], $i, $d)|
  spy([1, , $n, 4], $d)|@List.of(1, $n, 3)|{ __proto__: Array.prototype, 0: 1, 1: $v, 3: 4, length: «4|2|'3'|noisy(4)» }»`;

/** @type {import('./grammar.mjs').Families} */
export const families = {
  arrays: {
    parameters: 'r',
    templates: {
      m: list('$r.push($n);; $r.indexOf($n)'),
      n: list('$r[$i];; $r[$i];; $r[$n];; $r.length;; $r.pop();; ($r[$i] = $n);; $r.at(-1);; $r.shift()'),
      b: list('($i in $r);; Array.isArray($x);; $r.includes($n);; ($r[$i] === undefined)'),
      r: list(
        `[$n, $n];; [$n, $n, $n];; [$m, , $m];; [$x];; [...$r.slice(0, 4), $n];; new Array(«|3»);; ($b ? $r : $r)`,
      ),
      x: list('$r'),
      statement:
        list(`let ~r = $r;;; const ^r = $r;;; $r[$i] = «$n|$n|$x»;;; $r[$i] «+|*»= $m;;; $r.push(«$n|$x»);;;
      if ($b) $r.length = $i;;; const [^n, ^n = $n] = $r;;; const [, ...^r] = $r;;; if ($b) delete $r[$i];;;
      for (const ^n of $r) { if (fuel-- < 0) break; LOOP };;
      for (let ~j = 0, all = $r; ^^ < all.length && fuel-- > 0; ^^++) { #n = all[^^«|| + 1| - 1»] + $m; LOOP }`),
    },
  },
  callbacks: {
    parameters: 'r',
    callsHelpers: true,
    templates: {
      n: list(`@short($r).«reduce|reduceRight»((sum, item) => sum + (item - $n), $m);; @short($r).«find|findIndex|findLast|findLastIndex»((^n) => $b);; $r[$i];;
      @short($r).reduce((^n, ^n) => $m«|, 0»)`),
      b: list('@short($r).«some|every»((^n, ^j) => $b)'),
      r: list(
        '@short($r).map((^n, ^j) => $n);; @short($r).filter((^n) => $b);; [$n, $n, $n];; @short($r).map($g)',
      ),
      x: list('$r'),
      statement: list(`@short($r).forEach((^n, ^j) => fuel-- > 0 && (() => FUNCTION)());;;
      @short($r).forEach((^n, ^j) => { #n = $n; });;; const ^r = $r;;; $r.«pop()|push($n)»;`),
    },
  },
  // Searches, which compare in a way of their own for each kind of element.
  searches: {
    parameters: 'r',
    templates: {
      m: list(
        '«$r|@long».«indexOf|indexOf|lastIndexOf»(«$n|$v|@long[$i * 5]»«||, $n»);; $s.«indexOf|lastIndexOf»($s«|, $n»)',
      ),
      b: list('«$r|@long».includes(«$n|$v|@long[$i * 5]»«||, $n»)'),
      r: list(
        `[$v, $v, $v];; [$m, $m, «NaN|-0|0.5»];; [, $n, undefined];; ['a' + $i, $s, 'abc'];; [...$r.slice(0, 5)]`,
      ),
      statement: list('log($m);;; log($b);;; const ^r = $r;;; @long[$i * 5] = $v;'),
    },
  },
  // V8 does not touch the elements when it sorts fewer than two.
  arrayMethods: {
    parameters: 'r',
    templates: {
      statement: meddled(
        arrayLike,
        `it.«indexOf|lastIndexOf|includes»(«$v|it[2]|undefined», $a);; it.«at|slice|flat»($a);; it.«slice|splice|toSpliced»($a, $a);;
      it.«splice|toSpliced»($a, $a, $v«|, $v, $v»);; it.fill($v, $a«|, $a»);; it.copyWithin($a, $a«|, $a»);; it.with($a, $v);;
      it.«push|unshift»(«$v|$v, $v|...$l»);; it.«pop|shift|reverse|toReversed|toString|flat»();; it.join(«|$w»);;
      it.concat(«$v|$l|$l, $l|{ [Symbol.isConcatSpreadable]: true, length: $i, get 0() { meddle(it, $d); } }»);;
      it.«forEach|map|filter|some|every|find|findIndex|findLast|findLastIndex|flatMap»($c«||, $o»);;
      it.«forEach|map|filter|some|every|find|findIndex|findLast|findLastIndex»($c);; it.«reduce|reduceRight»($c«|, $n»);;
      it.«sort ${notInNode}|toSorted»();; Array.from(it, Number).«sort|toSorted»(comparator(it, $d));; it.toSorted(() => (%Scavenge(), 0));;
      [$y, $y, $y].«join()|toString()»;; Array.from(«it|$l»«|, $c»);; Array.«of|from».call(function () { return it; }, [1, 2]);;
      [«|$v, »...it«|, ...$l|, $v»];; [...it.«keys|values|entries»()];; «Math.max|Array.of|String.fromCharCode»«(...it)|.apply(null, it)»;;
      «Object|Map».groupBy(it, $c);; (it.length = «$i|sly($i, it, $d)»);; (([p, q = meddle(it, $d), ...rest]) => [p, q, rest])(it);;
      (it.constructor = { [Symbol.species]: function () { meddle(it, $d); return «[]|it|{}|[0.5, 1]»; } }, it.«map(Number)|filter(Boolean)|slice(1)|splice(1, 1)|concat(1)|flat()»)`,
      ),
    },
  },
  // Sorting with a comparator that changes the array.
  sorting: {
    parameters: 'n',
    templates: {
      statement: meddled(
        `«[3, $m, 1, $m, 2]|[$m, , 0.5, undefined, -1]|['b', $s, 'a', $s]|@numbers($i * 9)»`,
        `it.«sort|toSorted»(«|comparator(it, $d)|comparator(it, $d)»);; it.map((p) => p | 0).sort((p, q) => «p - q|q - p|(p & 3) - (q & 3)»)`,
      ),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  table: {
    code: template('const table = «[1, 2, 3, 4]|[0.5, 1.5, 2]|[1, , 3]|[1, null, 3]»;'),
    changes: list(`table[«0|1|6»] = «0.5|-0|NaN|undefined|{}»;;; table.length = «0|1|6»;;; delete table[1];;;
      Object.«freeze|seal|preventExtensions»(table);;; Object.setPrototypeOf(table, [7, 8, 9, 10, 11]);;;
      Object.defineProperty(table, 1, { get() { log('get'); return 3; } });`),
  },
  short: {
    code: template('function short(array) { if (array.length > 8) array.length = 8; return array; }'),
  },
  numbers: {
    code: template(
      'function numbers(length) { return Array.from({ length }, (_, i) => ((i * 7) % 11) «- 3|* 0.5|* 1e8|<< 28»); }',
    ),
  },
  long: {
    code: template(
      `const long = Array.from({ length: «9|17|37» }, (_, i) => «i|i - 4|i / 2|'a' + i|i % 5 ? i : «NaN|-0|undefined|{}|2 ** 31|BigInt(i)»»);`,
    ),
    changes: list(
      `delete long[«0|5|8»];;; long.length = «4|41»;;; long[8] = «0.5|'abc'|NaN»;;; Object.freeze(long);`,
    ),
  },
  List: {
    code: template(
      'class List extends Array { «|static get [Symbol.species]() { return Array; }|constructor(...all) { super(...all); log(all.length); }» }',
    ),
  },
};

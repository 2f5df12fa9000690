// Typed arrays, and buffers that shrink, grow or go away.
import { notInNode } from '../engines.mjs';
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

const type = '«Int8|Uint8|Uint8Clamped|Int16|Uint16|Int32|Uint32|Float16|Float32|Float64»';
const filled = `@count(new ${type}Array(@resizable()«||, 8|, 8, 3»))`;

/** @type {import('./grammar.mjs').Families} */
export const families = {
  typed: {
    parameters: 't',
    templates: {
      n: list(`$t[$i];; $t[$i];; $t[$n];; $t.length;; ($t[$i] = $n);; $t[$i]++;; @view.getFloat64(16, true);;
      @view.get«Int8|Uint8|Int16|Uint16|Int32|Uint32»($i«|, true»)`),
      statement: list(`$t[$i] = $n;;; $t[$n] = $n;;; $t[$i] «+|*|^»= $m;;; @view.setFloat64(16, $n, true);;;
      @view.set«Int8|Int16|Int32|Uint32»($i, $n«|, true»);;;
      for (let ~j = 0, all = $t; ^^ «<|<=» all.length && fuel-- > 0; ^^++) all[^^] = $n;`),
    },
  },
  // New arrays, small enough to hold their own elements until someone asks for the buffer.
  smallTyped: {
    parameters: 't',
    templates: {
      t: list(
        `new ${type}Array(«$i|4|8|16|17|65|[$n, $n, $n]|$t»);; ${type}Array.of($n, 2, $n);; $t.«slice|subarray»(«|$i|$i, -1»);; ($b ? $t : $t)`,
      ),
      n: list(
        '$t[$i];; $t[$i];; ($t[$i] = $n);; $t.«length|byteLength|byteOffset|buffer.byteLength|at(-1)|indexOf($n)»',
      ),
      x: list('$t'),
      statement:
        list(`const ^t = $t;;; const ^t = new ${type}Array(«4|6|8»);;; $t[$i] = $n;;; $t.fill($n«|, $i»);;; $t.«sort|reverse»();;; %Scavenge();;;
      { const it = $t; it[0] = $n; const alias = new it.constructor(it.buffer«|, 0, 1»); it[0]++; #n = alias[0]; alias[0] = $n; #n = it[0]; };;
      { const it = $t; for (let ~j = 0; ^^ < it.length && ^^ < 4; ^^++) { it[^^] = $n; meddle(it, $d); #n = it[^^]; } };;
      { const it = $t; it[1] = $n; it.buffer?.transfer(); #n = it[1]; };; { const it = $t; if (it.length > 2) it.set(«[$n, $n]|it.subarray(0, 2)», 1); }`),
    },
  },
  // V8 lets `subarray` return an array that is out of bounds, and Atomics throw the wrong error after a resize.
  typedMethods: {
    templates: {
      statement: [
        ...meddled(
          `«${filled}|${filled}|${filled}|new ${type}Array([3, $m, 1, $m, -0, 0])|new ${type}Array(@numbers(«20|70»))»`,
          `it.«indexOf|lastIndexOf|includes»(«$n|it[2]|undefined|0», $a);; it.at($a);; it.«slice|subarray»($a«|, $a»);; it.fill($a, $a«|, $a»);;
        it.copyWithin($a, $a«|, $a»);; it.with(«$i, $a|sly($i, it, $d), $a|-1, $m»);; it.set(«[$a, $a]|$t|it.subarray(1, 3)|trap([1, 2], 0, $d, it)|{ length: $a, 0: 5 }», $a);;
        it.«reverse|toReversed|toString»();; it.«sort|toSorted»();; it.«sort|toSorted»(«|comparator(it, $d)»);; it.join($w);;
        it.«forEach|map|filter|some|every|find|findIndex|findLast|findLastIndex»($c);; it.«reduce|reduceRight»($c«|, 0»);;
        (it[«$i|$i|9|-1|1.5|'-0'»] = $a);; [meddle(it, $d), it.length, it.byteLength, it.byteOffset, it[1], 1 in it, Object.keys(it).length];;
        Array.from(it«|.keys()|.entries()», $c);; new ${type}Array(«it|$l|[$a, $a]»);; ${type}Array.from(«it|$l», $c);; new it.constructor(it.buffer, «0|8|sly(8, it, $d)», $a);;
        Array.prototype.«slice|fill|copyWithin|includes|lastIndexOf|join».call(it, $a, $a);; Reflect.defineProperty(it, $i, { value: $a });;
        (it.constructor = { [Symbol.species]: function () { meddle(it, $d); return «it|new ${type}Array(8)»; } }, it.«map(Math.abs)|filter(Boolean)|slice(1)|subarray(1) ${notInNode}»);;
        Atomics.«load|store|add|and|exchange|compareExchange»(it, «$i, $m, $m|$a, $a, $a ${notInNode}»)`,
        ),
        ...meddled(
          'new Big«Int|Uint»64Array(@resizable()«|, 8|, 8, 2»).fill($z)',
          `it.«fill|includes|indexOf»($z, $a);; (it[$i] = sly($z, it, $d));; it.with($i, $z).«sort|toReversed»();; Atomics.«add|xor|store»(it, $i, $z);; new BigInt64Array(it)`,
        ),
        ...meddled(
          'new DataView(@resizable()«|, 4|, 4, 12»)',
          `it.get«Int8|Uint16|Int32|Uint32|BigInt64»($a«|, true»);; [it.set«Uint8|Int16|Uint32»($a, $a«|, true»), it.getUint32(0)];;
        [it.setFloat«16|32|64»($a, $n || 0), it.getUint32(0)];; [meddle(it, $d), it.«byteLength|byteOffset»];; new DataView(it.buffer, $a, $a).byteLength`,
        ),
        ...meddled(
          '@resizable()',
          `it.slice($a, $a);; it.«resize|transfer|transferToFixedLength»(«8|40|sly(«4|48», it, $d)»);; [meddle(it, $d), it.detached, it.maxByteLength]`,
        ),
        // V8 decodes 32 hex digits at a time, and loses the good pairs before a bad one among them.
        ...meddled(
          'new Uint8Array(@resizable()«|, 1, 7»).fill($n, 2)',
          `it.toHex();; Uint8Array.fromBase64(it.toBase64(spy({ omitPadding: $b }, $d, it)));; it.setFromHex(($s).slice(0, 30));;
        it.setFromBase64($s + '«|=|QQ==| Zg»', { lastChunkHandling: '«loose|strict|stop-before-partial»' })`,
        ),
      ],
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  typed: {
    code: template(
      `const typed = new «Int8|Uint8|Uint8Clamped|Int16|Uint16|Int32|Uint32|Float32|Float64»Array(«6|new ArrayBuffer(32, { maxByteLength: 64 })»);`,
    ),
    changes: list(
      `typed.fill(«-1|0x7fffffff|NaN|0.5»);;; typed.buffer.transfer();;; typed.buffer.resize(«0|8|64»);`,
    ),
  },
  view: {
    code: template('const view = new DataView(new ArrayBuffer(24));'),
    changes: list('view.buffer.transfer();'),
  },
  resizable: {
    code: template('function resizable() { return new ArrayBuffer(«32|48», { maxByteLength: 96 }); }'),
  },
  count: {
    code: template(
      'function count(array) { for (let i = 0; i < array.length; i++) array[i] = (i * 5) % 7 «|- 2|* 50»; return array; }',
    ),
  },
};

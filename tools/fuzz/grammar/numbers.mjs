// Arithmetic, at the limits of each form that a number can take.
import { list, template } from '../template.mjs';

const base = '«1e7|0x4000000|3|0x80000000|$m»';

/** @type {import('./grammar.mjs').Families} */
export const families = {
  integers: {
    templates: {
      m: list(`(($m + $m) | 0);; (($n * $n) | 0);; (($n / $n) | 0);; (($n % $n) | 0);; ($n % $n);; ($n % «2|4|7|-4»);;
      (~ $n);; (-$n);; ($n >>> 0);; ($n & «255|0xffff|0x3fffffff|0x7fffffff»);; ($n «>>|>>>|<<» «1|8|16|24|30|31»);;
      (#m«++|--»);; («++|--»#m);; Math.imul($n, $n);; Math.clz32($n);; (($m + $m + $m) «>>|>>>» 0);;
      ($n * «0|-1|2|65536|0x7fffffff»);; ($n / «1|2|-1|4»);; (($n >>> 0) «%|/|-|*» ($n >>> 0));; (+$b)`),
      b: list(`(($n >>> 0) «<|>=|===» $n);; (($n & $n) === 0);; Object.is($m, «0|-0»);; (1 / $n < 0);; ($m «<|>=» 0);;
      ($m «<=|>|<|===» «255|0x3fffffff|0x7fffffff|-0x80000000»)`),
    },
  },
  // Values whose range is known, and that overflow only for some arguments.
  ranges: {
    templates: {
      m: list(`(($n & 0x7fffffff) «+|*|-» ($n & «0x7fffffff|0xffff»));; ((($n >>> 1) «+|*» ($n >>> «1|16»)) «>>|^|>>>» «0|1»);;
      (($n >>> 0) «>>|&|^» $m);; ((($n & 255) % ($n & 7)) + 1);; Math.«abs|clz32»($n | 0);; Math.«min|max»($n | 0, $m);;
      (($n >> «8|24») * ($n >> «16|31»));; ($m «<|>=» 0 ? $m : $m)`),
      n: list('$r[($n & 7) % ($n & 3)];; $r[$m]'),
      b: list('($m «<|>=|>|<=» «0|0x7fffffff|0x3fffffff»);; ($n === undefined);; (typeof $n === "number")'),
      x: list('$b'),
    },
  },
  // Numbers that change form on their way, also through memory.
  conversions: {
    templates: {
      m: list(`(($n «/|*|%» $n) «^|>>|>>>» 0);; Math.imul($n, «1|2»);; ($m + «0.5|0|1»);; ($m * «1|0.5»);; (($n / $n) | 0);;
      Math.«floor|round|abs»($n);; ($n & -1);; (+$n)`),
      n: list(
        '({ x: $n }).x;; [$n][0];; (@shared.x = $n, shared.x);; (@table[0] = $n, table[0]);; @small($n, $n);; (@captured = $n, captured)',
      ),
      statement: list(
        'for (let ~j = 0; ^^ < 3; ^^++) { #m = $m; #n = $n; };; { const box = { x: $n }; if ($b) box.x = $n; #m = box.x «^|*|>>>» «0|1»; }',
      ),
    },
  },
  doubles: {
    templates: {
      m: list(`($n / $n);; ($n % $n);; (-$n);; (+$n);; ($n * «0.5|1.5|-0.25»);; Math.fround($m ** «2|0.5|3|-1»);;
      Math.«abs|floor|ceil|round|trunc|sqrt|fround|sign»($n);; Math.«abs|floor|ceil|round|trunc»($n / $n);;
      Math.«min|max»($n, $n);; Math.«min|max»($n, $n, $n);; Math.fround(Math.«sin|cos|tan|exp|log|cbrt|log2|sinh|atan»($n));;
      Math.fround(Math.«pow|atan2|hypot»($n, $n));; Math.f16round($n)`),
      b: list('«isNaN|Number.isNaN|Number.isInteger|isFinite»($n);; Object.is($n, $n);; !($n «<|>=» $n)'),
    },
  },
  // More live values than there are registers, across calls and around loops.
  pressure: {
    templates: {
      m: list(`@opaque($m);; ($n % $n);; Math.fround(Math.sin($n));; ($n «<<|>>» $n);; (($n / $n) | 0);;
      ($m + ($m * ($m - ($m + ($m * ($m - @opaque($m)))))))`),
      statement:
        list(`let ~m = $n | 1, ~m = $n ^ 2, ~m = $n >> 1, ~m = $n & 7, ~m = $n << 1, ~m = $n | 4, ~m = $n ^ 9;;;
      let ~m = $n * 0.5, ~m = $n - 0.25, ~m = $n / 3, ~m = $n * 1.5, ~m = $n / 7, ~m = $n - 1.5, ~m = $n / 9, ~m = $n * 0.1;;;
      for (let ~j = 0; ^^ < 3; ^^++) { #m += $m; #m ^= $m; #m -= $m; #m = #m; #m = #m; LOOP }`),
    },
  },
  // The limbs of a library for big numbers, whose products are split in 64-bit words.
  limbs: {
    templates: {
      m: list(`(($m * $m«| + $m| + $m * $m») % ${base});; (($m * $m«| + $m») / ${base} | 0);; Math.«floor|trunc»(($m * $m + $m) / ${base});;
      ($n & «0x3ffffff|0xffffff|0x7fffffff»);; ($n & 0x3ffffff);; «9999999|94906265|94906267|67108863»`),
      statement:
        list(`{ const product = $m * $m + #m; #m = «product % 1e7|product & 0x3ffffff»; #m = «Math.floor(product / 1e7)|(product / 0x4000000) >> 0|product >>> 0»; };;
      for (let ~k = 0; ^^ < «8|32|33»; ^^++) #m = (#m * $m + ^^) % ${base};`),
    },
  },
  // Around 64 bits, where a BigInt stops fitting in a register.
  bigints: {
    parameters: 'z',
    templates: {
      z: list(`($z «+|-|*|&|^» $z);; ($z «+|-|*» $z);; ($z | $z);; ($z «/|%» ($z || 3n));; ($z «/|%» «-1n|2n|1000000007n|$z»);;
      (-$z);; (~ $z);; ($z «<<|>>» «1n|31n|32n|63n|64n|-1n|-64n»);; ($z «<<|>>» ($z % 70n));; ($z ** «0n|2n|3n»);;
      BigInt.as«Int|Uint»N(«0|1|8|32|63|64|64|65», $z);; BigInt.as«Int|Uint»N(64, $z «+|*|-» $z);; BigInt($n | 0);;
      ($z & «0xffn|0xffffffffn|0xffffffffffffffffn»);; BigInt.as«Int|Uint»N(«7|32|64», ($z «*|^|-» $z) «<<|>>» «0n|13n|60n|64n»);;
      (#z«++|--»);; («++|--»#z);; ($b ? $z : $z);; @words[$i & 3];; (@words[$i] = $z);; ({ z: $z }).z`),
      m: list('Number($z);; Number($z & 0xffffn)'),
      b: list(`($z «<|<=|>|>=|===|!==|==» $z);; ($z «<|>=|==|===» $n);; !$z;; (typeof $z === 'bigint');;
      Object.is($z, $z);; [1n, 2n ** 64n, -1n].includes($z)`),
      x: list('$z;; $z;; $z.toString(«|16»);; (`` + $z);; new Map([[1n, 1], [1n << 63n, 2]]).get($z)'),
      statement:
        list(`let ~z = $z;;; let ~z = $z;;; #z = BigInt.asIntN(«64|64|130», $z);;; #z = $z % «1000000007n|(1n << 61n) - 1n»;;;
      #z «+|-|^|&»= BigInt.asIntN(66, $z);;; log($z);;; @view.setBig«Int|Uint»64($i, $z«|, true»);;;
      log(@view.getBig«Int|Uint»64($i«|, true»));;; for (let ~z = $z, left = 3; left-- > 0 && ^^ «<|!==» $z; ^^«++|--») LOOP;;
      switch ($z) { case 0n: BLOCK break; case 1n: case 0x8000000000000000n: #m++; default: #m *= 2; }`),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  opaque: { code: template('function opaque(p) { return p; }\n%NeverOptimizeFunction(opaque);') },
  words: {
    code: template('const words = new Big«Int|Uint»64Array([1n, -1n, 1n << 63n, 5n]);'),
    changes: list('words.fill(«0n|-(1n << 62n)»);;; words.buffer.transfer();'),
  },
};

// What random programs are made of. generator.mjs fills these templates in:
//
//   $k     an expression of kind k          #k     a variable of kind k that can be assigned
//   ^k     declares a constant of kind k    ~k     declares a variable of kind k
//   ^^     the name declared last           @name  a declaration from `declarations`
//   «a|b»  one of the choices               BLOCK  statements; also LOOP and FUNCTION for such bodies
//
// The kinds: m is certainly a number, n is probably one, i is a small index, b a condition, s a string,
// o an object with x and y, r an array, t a typed array, g a function, and x is anything. Loop
// counters, which nothing else assigns, are j if they are small and k otherwise.
//
// Programs must end soon whatever their arguments are. So one side of every `+` is an m, which keeps strings
// from doubling, stores use an i, a loop over something that can grow uses up `fuel`, and callbacks run over
// arrays that have been cut `short`.

/**
 * Splits templates at `;;`.
 * @param {string} text
 */
const list = (text) => text.trim().split(/;;\s+/);

/** Expressions without parts. @type {Record<string, string[]>} */
export const literals = {
  m: list(`0;; 1;; 1;; 2;; 3;; 4;; 5;; 7;; 8;; 10;; 16;; 31;; 32;; 255;; 1000;; 65535;; (-1);; (-1);; (-2);; (-8);;
    «0.5|1.5|(-0.5)|(-0)|0.1|NaN|Infinity|1e10»;; «0x3fffffff|0x40000000|(-0x40000000)|46341»;;
    «0x7fffffff|(-0x80000000)|0x80000000|0xffffffff»`),
  i: list('0;; 0;; 1;; 1;; 2;; 3;; 4'),
  s: list(`'';; 'a';; 'x';; 'y';; 'abc';; '12';; 'h\\u20acllo'`),
  o: list('({ x: 1, y: 2 });; @shared;; @shared'),
  r: list('[1, 2, 3];; [0.5, 2];; [];; @table;; @table'),
  t: list('@typed'),
  g: list('@helper;; @helper;; @small'),
};

/**
 * A program draws on `core` and a few other families, so that each of those meets itself often.
 * @type {Record<string, Record<string, string[]>>}
 */
export const families = {
  core: {
    m: list(
      `($m + $m);; ($n - $n);; ($n * $n);; ($n «&|^|<<|>>|>>>» $n);; ($n | $n);; ($n | 0);; ($b ? $m : $m)`,
    ),
    n: list('$m;; $m;; ($n + $m);; ($m + $n);; ($b ? $n : $n)'),
    i: list('($n & «1|3|7»)'),
    b: list(
      '($n «<|<=|>|>=|===|!==|==|!=» $n);; ($n «<|<=|>|>=|===» $n);; $n;; !$b;; ($b && $b);; ($b || $b)',
    ),
    x: list('$n;; $n;; $n;; $b'),
    statement: list(`let ~m = $m;;; let ~n = $n;;; #m = $m;;; #n = $n;;; #m «+|-|*|^|&»= $m;;; if ($b) BLOCK;;
      if ($b) BLOCK else BLOCK;; for (let ~j = 0; ^^ < «2|3|5»; ^^++) LOOP;; if ($b) return $x;`),
  },
  integers: {
    m: list(`(($m + $m) | 0);; (($n * $n) | 0);; (($n / $n) | 0);; (($n % $n) | 0);; ($n % $n);; ($n % «2|4|7|-4»);;
      (~ $n);; (-$n);; ($n >>> 0);; ($n & «255|0xffff|0x3fffffff|0x7fffffff»);; ($n «>>|>>>|<<» «1|8|16|24|30|31»);;
      (#m«++|--»);; («++|--»#m);; Math.imul($n, $n);; Math.clz32($n);; (($m + $m + $m) «>>|>>>» 0);;
      ($n * «0|-1|2|65536|0x7fffffff»);; ($n / «1|2|-1|4»);; (($n >>> 0) «%|/|-|*» ($n >>> 0));; (+$b)`),
    b: list(`(($n >>> 0) «<|>=|===» $n);; (($n & $n) === 0);; Object.is($m, «0|-0»);; (1 / $n < 0);; ($m «<|>=» 0);;
      ($m «<=|>|<|===» «255|0x3fffffff|0x7fffffff|-0x80000000»)`),
  },
  // Values whose range is known, and that overflow only for some arguments.
  ranges: {
    m: list(`(($n & 0x7fffffff) «+|*|-» ($n & «0x7fffffff|0xffff»));; ((($n >>> 1) «+|*» ($n >>> «1|16»)) «>>|^|>>>» «0|1»);;
      (($n >>> 0) «>>|&|^» $m);; ((($n & 255) % ($n & 7)) + 1);; Math.«abs|clz32»($n | 0);; Math.«min|max»($n | 0, $m);;
      (($n >> «8|24») * ($n >> «16|31»));; ($m «<|>=» 0 ? $m : $m)`),
    n: list('$r[($n & 7) % ($n & 3)];; $r[$m]'),
    b: list('($m «<|>=|>|<=» «0|0x7fffffff|0x3fffffff»);; ($n === undefined);; (typeof $n === "number")'),
    x: list('$b'),
  },
  // Numbers that change form on their way, also through memory.
  conversions: {
    m: list(`(($n «/|*|%» $n) «^|>>|>>>» 0);; Math.imul($n, «1|2»);; ($m + «0.5|0|1»);; ($m * «1|0.5»);; (($n / $n) | 0);;
      Math.«floor|round|abs»($n);; ($n & -1);; (+$n)`),
    n: list(
      '({ x: $n }).x;; [$n][0];; (@shared.x = $n, shared.x);; (@table[0] = $n, table[0]);; @small($n, $n);; (@captured = $n, captured)',
    ),
    statement: list(
      'for (let ~j = 0; ^^ < 3; ^^++) { #m = $m; #n = $n; };; { const box = { x: $n }; if ($b) box.x = $n; #m = box.x «^|*|>>>» «0|1»; }',
    ),
  },
  doubles: {
    m: list(`($n / $n);; ($n % $n);; (-$n);; (+$n);; ($n * «0.5|1.5|-0.25»);; ($m ** «2|0.5|3|-1»);;
      Math.«abs|floor|ceil|round|trunc|sqrt|fround|sign»($n);; Math.«abs|floor|ceil|round|trunc»($n / $n);;
      Math.«min|max»($n, $n);; Math.«min|max»($n, $n, $n);; Math.«sin|cos|exp|log»($n);; Math.«pow|atan2»($n, $n)`),
    b: list('«isNaN|Number.isNaN|Number.isInteger|isFinite»($n);; Object.is($n, $n);; !($n «<|>=» $n)'),
  },
  loops: {
    statement:
      list(`for (let ~j = «3|4»; ^^ «>|>=» 0; ^^--) LOOP;; for (let ~j = $i; ^^ <= $i; ^^ += «1|2») LOOP;;
      for (let ~m = $m, left = 4; left-- > 0 && ^^ «<|<=|>|!==» $n; ^^«++|--| += 0.5| *= 2| += 0x3fffffff») LOOP;;
      for (let ~k = «0x3ffffffd|0x7ffffffd»; ^^ «<|<=» «0x3fffffff|0x7fffffff|0x80000001» && fuel-- > 0; ^^++) LOOP;;
      while (fuel-- > 0 && $b) LOOP;; do LOOP while (fuel-- > 20 && $b);;; [#m, #m] = [$m, $m];;;
      { const swapped = #m; #m = #m; #m = swapped; };; let ~m = $m, ~m = $m, ~m = $m, ~m = $m, ~m = $m;;;
      for (let ~j = 0; ^^ < 3; ^^++) { if (^^ === 1) %OptimizeOsr(); LOOP }`),
  },
  // More live values than there are registers, across calls and around loops.
  pressure: {
    m: list(`@opaque($m);; ($n % $n);; Math.sin($n);; ($n «<<|>>» $n);; (($n / $n) | 0);;
      ($m + ($m * ($m - ($m + ($m * ($m - @opaque($m)))))))`),
    statement:
      list(`let ~m = $n | 1, ~m = $n ^ 2, ~m = $n >> 1, ~m = $n & 7, ~m = $n << 1, ~m = $n | 4, ~m = $n ^ 9;;;
      let ~m = $n * 0.5, ~m = $n - 0.25, ~m = $n / 3, ~m = $n * 1.5, ~m = $n / 7, ~m = $n - 1.5, ~m = $n / 9, ~m = $n * 0.1;;;
      for (let ~j = 0; ^^ < 3; ^^++) { #m += $m; #m ^= $m; #m -= $m; #m = #m; #m = #m; LOOP }`),
  },
  scopes: {
    n: list(
      `@captured;; (@captured = $n);; $g();; (() => $n)();; (() => #m++)();; ((^n = 1) => () => $n)($n)()`,
    ),
    g: list('(() => $n);; (() => (#m += $m));; (() => (#n = $n))'),
    statement:
      list(`const ^g = $g;;; for (let ~j = 0; ^^ < 3; ^^++) { spare.g = () => ^^; LOOP #n = spare.g(); };;
      { if ($b && $b) #n = late; let late = $n; #n = (() => late)(); };;
      for (let ~j = 0; ^^ < 3; ^^++) { try { if ($b) «break|continue»; LOOP } finally { #m++; } };;
      { using resource = { [Symbol.dispose]() { log(#m); } }; BLOCK }`),
  },
  control: {
    n: list('($n && $n);; ($n || $n);; ($x ?? $n);; (log($x), $n)'),
    b: list(`($x «===|==|!==|!=» $x);; ($x «==|===» «null|undefined|true»);; $x;; ($x «<|>=» $x);;
      (typeof $x === '«number|string|object|undefined|function|boolean»')`),
    x: list('«null|undefined|true|false»;; (typeof $x);; ($b ? $x : $x);; $s;; $o'),
    statement:
      list(`switch ($n) { case 0: BLOCK case 1: case 2: BLOCK break; case 3: case 5: #m++; default: BLOCK };;
      switch ($i) { case 0: #m = $m; break; case 1: #n = $n; case 2: #m--; break; case 3: case 4: case 6: BLOCK };;
      switch ($x) { case 'a': BLOCK break; default: #m++; case $n: BLOCK };; log($x);;; let ~x = $x;;; #x = $x;`),
  },
  objects: {
    n: list(`$o.«x|y»;; $o.«x|y»;; $o.«x|y|z»;; $o?.x;; $o[$b ? 'x' : 'y'];; ($o.«x|y» = $n);; $o.«x|y»++`),
    b: list(`('«x|z»' in $o);; ($o === $o);; ($o instanceof @Point);; Object.hasOwn($o, '«x|z»')`),
    o: list(`({ x: $n, y: $n });; ({ x: $n, y: $n });; ({ y: $n, x: $n });; ({ x: $n, y: $n, z: $x });; ($b ? $o : $o);;
      new @Point($n, $n);; ({ ...$o, y: $n });; ({ inner: $o }).inner;; ({ __proto__: @shared, y: $n })`),
    x: list('$o'),
    statement:
      list(`let ~o = $o;;; const ^o = $o;;; #o = $o;;; $o.«x|y» = $n;;; $o.«x|y» «+|*|-»= $m;;; $o.«z|w» = $x;;;
      { const grown = «{}|$o»; grown.a = $n; grown.b = 1; grown.c = $m; grown.d = 2; grown.e = $n; grown.f = $m; #n = grown.«a|c|e|f»; };;
      if ($b) log($o);;; if ($b) delete $o.«x|z»;;; const { x: ^n, z: ^n = $n } = $o;;; @shared.link = $o;;;
      for (const ^s in $o) LOOP;; { const all = $o; for (const key in all) #n = all[key] + $m; }`),
  },
  // Effects between two accesses to what may be the same object.
  aliases: {
    n: list(`$o.«x|y»;; $o.«x|y|z»;; $r[$i];; $r.length;; $t[$i];; ($o.«x|y|z» = $n);; ($r[$i] = $n);; ($t[$i] = $n);;
      $r.pop();; (@meddler - $n);; @meddler.x;; (@invalidate($b), $n)`),
    o: list('($b ? $o : $o);; ({ x: $n, y: $n });; (@shared.link ?? $o);; (@shared.link = $o)'),
    r: list('($b ? $r : $r);; [$n, $n];; (@shared.list ?? $r);; (@shared.list = $r)'),
    x: list('$o;; $r'),
    statement:
      list(`let ~o = $o;;; let ~r = $r;;; #o = $o;;; #r = $r;;; $o.«x|y|z» = $«n|x»;;; $r[$i] = $«n|x»;;; $r.push($n);;;
      { const one = $o, other = $o; #n = one.x; other.«x|z» = $n; #m = one.x - 1; };;
      { const one = $r, other = $r; #n = one[0]; other«[0] = $n|[1] = $x|.push($n)|.pop()|.length = 0»; #m = one[0] - one.length; }`),
  },
  classes: {
    n: list(`new @Point($n, $n).«sum()|norm|scaled($m).x»;; new @Derived($n).«sum()|secret|bump($m)|y»;; $o.«x|y»;;
      @instance.«sum()|secret|bump($m)»;; (@instance.secret = $n);; @Base.peek(@instance);; $o.sum?.();; @accessors.x`),
    b: list('@Base.owns($o);; ($o instanceof «@Base|@Derived|@Point|Object»)'),
    o: list(
      'new @Point($n, $n);; new @Base($n);; new @Derived($n);; @instance;; @accessors;; ($b ? $o : $o)',
    ),
    x: list('$o'),
    statement: list(
      'let ~o = $o;;; #o = $o;;; $o.«x|y» = $n;;; @accessors.x = $n;;; new @Point($n, 1).norm = $n;',
    ),
  },
  arrays: {
    m: list('$r.push($n);; $r.indexOf($n)'),
    n: list('$r[$i];; $r[$i];; $r[$n];; $r.length;; $r.pop();; ($r[$i] = $n);; $r.at(-1);; $r.shift()'),
    b: list('($i in $r);; Array.isArray($x);; $r.includes($n);; ($r[$i] === undefined)'),
    r: list(
      `[$n, $n];; [$n, $n, $n];; [$m, , $m];; [$x];; [...$r.slice(0, 4), $n];; new Array(«|3»);; ($b ? $r : $r)`,
    ),
    x: list('$r'),
    statement:
      list(`let ~r = $r;;; const ^r = $r;;; $r[$i] = $«n|n|x»;;; $r[$i] «+|*»= $m;;; $r.push($«n|x»);;;
      if ($b) $r.length = $i;;; const [^n, ^n = $n] = $r;;; const [, ...^r] = $r;;; if ($b) delete $r[$i];;;
      for (const ^n of $r) { if (fuel-- < 0) break; LOOP };;
      for (let ~j = 0, all = $r; ^^ < all.length && fuel-- > 0; ^^++) { #n = all[^^«|| + 1| - 1»] + $m; LOOP }`),
  },
  callbacks: {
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
  typed: {
    n: list(`$t[$i];; $t[$i];; $t[$n];; $t.length;; ($t[$i] = $n);; $t[$i]++;; @view.getFloat64(16, true);;
      @view.get«Int8|Uint8|Int16|Uint16|Int32|Uint32»($i«|, true»)`),
    statement: list(`$t[$i] = $n;;; $t[$n] = $n;;; $t[$i] «+|*|^»= $m;;; @view.setFloat64(16, $n, true);;;
      @view.set«Int8|Int16|Int32|Uint32»($i, $n«|, true»);;;
      for (let ~j = 0, all = $t; ^^ «<|<=» all.length && fuel-- > 0; ^^++) all[^^] = $n;`),
  },
  strings: {
    n: list(
      '$s.length;; $s.charCodeAt($i);; $s.charCodeAt($n);; $s.indexOf($s);; $s.codePointAt($i);; $o[$s]',
    ),
    b: list('($s «===|==|!==|<|>=» $s);; $s'),
    s: list(`($s + $m);; ($s + '«a|bc|\\u20ac»');; ('«|x»' + $s);; \`\${$s}-\${$m}\`;; $s.charAt($«i|n»);; ($s[$i] ?? '');;
      String.fromCharCode($n);; $s.«slice|substring»($i);; ($b ? $s : $s);; (typeof $x);; String($m)`),
    x: list('$s;; $s[$n]'),
    statement: list(
      `let ~s = $s;;; #s = $s;;; #s += $m;;; for (const ^s of $s) { if (fuel-- < 0) break; LOOP }`,
    ),
  },
  calls: {
    n: list(`$g($n, $m);; $g($n, $m);; $g($n);; $g.call($o, $n, $m);; $g.apply(«null|$o», [$n, $m]);; $g(...[$n, $m]);;
      $g.bind(null, $n)($m);; @bound($m);; @variadic($n«||, $m|, $m, $m»);; @variadic(...$r);; @variadic.apply(null, $r);;
      new @Point(...[$n, $m]).x;; @changer($n, $m);; @forward($n, $m);;
      @recursive($i, $n);; @counter();; @captured;; (@captured = $n);; (@captured += $m)`),
    g: list('((^n = 1, ^m = 2) => $n);; ($b ? $g : $g);; @adder($m);; Math.«max|abs»'),
    statement:
      list(`const ^g = $g;;; const ^g = (^n = 0) => FUNCTION;;; @captured = $n;;; (() => FUNCTION)();;;
      globalThis.global = $n;;; #n = global;`),
  },
  exceptions: {
    n: list('@thrower($n);; @thrower($n);; (@invalidate($b), $n);; (@invalidate($b), $o.x)'),
    statement:
      list(`try BLOCK catch (error) { log(error); BLOCK };; try { #m = $m; @thrower($n); BLOCK } catch BLOCK;;
      try BLOCK finally BLOCK;; try { if ($b) throw $n; BLOCK } catch (^n) BLOCK;; try BLOCK catch BLOCK finally BLOCK;;
      if ($b && $b) throw «$x|new RangeError('thrown')»;`),
  },
  iterators: {
    n: list('@generate($n).next().value;; @map.get($«n|i|x»);; @map.size;; @set.size'),
    b: list('@map.has($«n|x»);; @set.has($«n|x»);; @set.delete($n)'),
    r: list('[...@generate($n)];; [...@iterable]'),
    statement:
      list(`for (const ^n of «@generate($n)|@iterable|$r|@set|@map.values()») { if (fuel-- < 0) break; LOOP };;
      const [^n, ^n] = «@generate($n)|@iterable|$r»;;; @map.set($«n|i|x», $n);;; @set.add($«n|x»);;;
      for (const [^n, ^n] of «@map|$r.entries()») { if (fuel-- < 0) break; LOOP }`),
  },
};

/**
 * What a program declares if it mentions it, and what it may do to that between calls.
 * @type {Record<string, {code: string, changes?: string[]}>}
 */
export const declarations = {
  shared: {
    code: 'const shared = { x: «1|1.5|0x40000000», y: «2|-3|0.25» };',
    changes:
      list(`shared.«x|y» = «7|0.5|-0|'s'|null|{}»;;; delete shared.x;;; shared.z = 4;;; Object.freeze(shared);;;
      Object.setPrototypeOf(shared, { z: 9, set w(v) { log(v); } });;;
      Object.defineProperty(shared, 'x', { get() { log('get'); return 3; }, set(v) { log(v); } });`),
  },
  table: {
    code: 'const table = «[1, 2, 3, 4]|[0.5, 1.5, 2]|[1, , 3]|[1, null, 3]»;',
    changes: list(`table[«0|1|6»] = «0.5|-0|NaN|undefined|{}»;;; table.length = «0|1|6»;;; delete table[1];;;
      Object.«freeze|seal|preventExtensions»(table);;; Object.setPrototypeOf(table, [7, 8, 9, 10, 11]);;;
      Object.defineProperty(table, 1, { get() { log('get'); return 3; } });`),
  },
  typed: {
    code: `const typed = new «Int8|Uint8|Uint8Clamped|Int16|Uint16|Int32|Uint32|Float32|Float64»Array(«6|new ArrayBuffer(32, { maxByteLength: 64 })»);`,
    changes: list(
      `typed.fill(«-1|0x7fffffff|NaN|0.5»);;; typed.buffer.transfer();;; typed.buffer.resize(«0|8|64»);`,
    ),
  },
  view: { code: 'const view = new DataView(new ArrayBuffer(24));', changes: ['view.buffer.transfer();'] },
  opaque: { code: 'function opaque(p) { return p; }\n%NeverOptimizeFunction(opaque);' },
  short: { code: 'function short(array) { if (array.length > 8) array.length = 8; return array; }' },
  small: { code: 'function small(p, q) { return «p - q|p * q|p & q|p < q ? p : q|q|-p»; }' },
  helper: { code: 'function helper(^n, ^m = 1) FUNCTION', changes: ['helper = (p) => «p|0.5|-p»;'] },
  bound: { code: 'const bound = @helper.bind(null, «1|0.5»);' },
  variadic: {
    code: `«function variadic() { return arguments.length + (arguments[«0|1|2»] - 1); }|
      function variadic(p) { «p = 5|arguments[0] = 6»; return p - arguments[0]; }|
      function variadic() { let sum = 0; for (let i = 0; i < arguments.length; i++) sum -= arguments[i]; return sum; }|
      function variadic(p, ...rest) { return rest.length > 0 ? rest[0] - p : p; }|
      function variadic(...all) { let sum = 0; for (const item of all) sum -= item; return sum; }»`,
  },
  forward: {
    code: `«function forward() { «||arguments[0] = 3; »return @helper.apply(this, arguments); }|
      function forward(p) { p = 2; return @helper.apply(this, arguments); }|
      function forward(...all) { return @helper(...all); }»`,
  },
  changer: {
    code: `function changer(...all) { const alias = «all|[all][0]|{ all }.all|(() => all)()|all[0] > 2 ? all : [1]»; alias«[0] = 7|.pop()|.push(1)|[1] = 0.5|.length = 0»; return @variadic«(...all)|.apply(null, all)»; }`,
  },
  recursive: {
    code: 'function recursive(depth, p) { return depth > 0 ? recursive(depth - 1, p) «-|*» depth : p; }',
  },
  counter: { code: 'const counter = ((count) => () => count++)(«0|0.5|0x3ffffffc|0x7ffffffc»);' },
  adder: { code: 'function adder(amount) { return (p) => p + amount; }' },
  captured: { code: 'let captured = «1|0.5»;', changes: [`captured = «2|-0|0x40000000|'s'|undefined»;`] },
  thrower: {
    code: `function thrower(p) { if («p < 0|p > 5|p !== (p & 255)») throw «p|new Error('odd')»; return p; }`,
  },
  invalidate: {
    code: `let invalidations = 0;
function invalidate(now) { if (now && invalidations++ % 4 === 3 && invalidations < 20) «@shared.x = 0.5|@shared.y = 's'|@table[0] = 0.5|@table.length = 0|@Point.prototype.z = 1|%DeoptimizeFunction(main)|%Scavenge()»; }«|\n%NeverOptimizeFunction(invalidate);»`,
  },
  meddler: {
    code: `const meddler = { calls: 0, get x() { return this.valueOf(); }, valueOf() { if (++this.calls > «2|4|8») «@shared.x = 0.5|@shared.y++|delete @shared.x|@table[0] = 0.5|@table[1] = 's'|@table.pop()|@typed[0]++»; return 1; } };`,
  },
  Point: {
    code: `function Point(x, y) { this.x = x; this.y = y; «||if (x < 0) this.z = x;|if (x < 0) return { x: y, y: x };» }
Point.prototype.sum = function () { return this.x - this.y; };
Point.prototype.scaled = function (by) { return new Point(this.x * by, this.y * by); };
Object.defineProperty(Point.prototype, 'norm', { get() { return this.x * this.y; }, set(v) { this.x = v; }, configurable: true });`,
    changes:
      list(`Point.prototype.sum = () => 0.5;;; Point.prototype.z = 3;;; Point.prototype = { sum() { return 1; } };;;
      new Point(«0.5|'s'|1», «0.5|null|1»);;; Object.defineProperty(Point.prototype, 'y', { set(v) { log(v); } });;;
      Object.defineProperty(Point, Symbol.hasInstance, { value: () => true });`),
  },
  Base: {
    code: `class Base {
  #secret = «1|0.5»;
  y = 2;
  constructor(x) { this.x = x; «||this.z = new.target === Base;» }
  get secret() { return this.#secret; }
  set secret(v) { this.#secret = v; }
  #step(by) { return (this.#secret += by); }
  bump(by) { return this.#step(by); }
  sum() { return this.x - this.y; }
  static peek(o) { return o.#secret; }
  static owns(o) { return #secret in o; }
}`,
    changes: list(`Base.prototype.sum = () => -0;;; new Base(«0.5|'s'»).secret = «0.5|null»;`),
  },
  Derived: {
    code: `class Derived extends @Base {
  «|z = 3;|constructor(x) { super(x * 2); this.y = x; }|constructor(x) { if (x !== 0) super(x); }|constructor(...all) { super(...all); }»
  sum() { return super.sum() * super.secret; }
}`,
    changes: list(`Object.setPrototypeOf(Derived.prototype, { sum: () => 5, secret: 2 });;;
      Object.setPrototypeOf(Derived, function (x) { this.y = x; });`),
  },
  instance: {
    code: 'const instance = new «@Base|@Derived»(3);',
    changes: [`instance.«x|secret» = «0.5|'s'»;`],
  },
  accessors: {
    code: 'const accessors = { y: 1, get x() { return this.y «* 2|- 1|>> 1»; }, set x(v) { «this.y = v|log(v)»; } };',
    changes: list(`accessors.y = «0.5|0x7fffffff»;;; Object.defineProperty(accessors, 'x', { value: 4 });`),
  },
  generate: {
    code: `function* generate(p) { «yield p; yield p * 2;|for (let i = 0; i < 3; i++) yield p -= i;|try { yield p; yield* [1, 0.5]; } finally { log(p); }» }`,
  },
  iterable: {
    code: `const iterable = { [Symbol.iterator]() { let i = 0; return { next: () => ({ done: i > 2, value: i++ «|* 0.5» })«|, return() { log(i); return {}; }» }; } };`,
  },
  map: { code: `const map = new Map([[0, 1], [1, 0.5], ['a', 3], [NaN, 4]]);`, changes: ['map.clear();'] },
  set: { code: 'const set = new Set([0, 2, 0.5]);', changes: ['set.clear();'] },
};

/** Arguments of each kind: sets to warm a function with, and then surprises. */
export const inputs = {
  n: {
    usual: list(`«0|1|2|3|5|8|13»;; «1|2|3|5|8|13»;; «-7|-2|-1|0|1|4|100»;; «0.5|1.25|-2.5|3|7.75»;;
      «0x3fffffff|0x40000001|0x7ffffff0|-0x7ffffff0|123456789|5»`),
    odd: `«0|-0|-0|-1|NaN|0.5|-0.5|-1.5|0.49999999999999994|Infinity|-Infinity|0x3fffffff|0x40000000|-0x40000000|
      -0x40000001|0x7fffffff|-0x80000000|0x80000000|0xffffffff|2 ** 32|2 ** 53|-1e21|65536|
      «undefined|null|true|false»|«'3'|'a'|''|1n|Symbol.iterator|[2]|noisy(2)|noisy(0.5)»»`,
  },
  s: {
    usual: [`«'abc'|'x'|'hello'|'y'»`],
    odd: `«''|'\\u20acuro'|'a'.repeat(20) + 'b'|'0'|5|null|new String('ab')|['a']»`,
  },
  o: {
    usual: list(
      `{ x: «1|2|3», y: «4|-5» };; { x: «0.5|1.5», y: 2 };; «{ x: 1, y: 2 }|{ y: 3, x: 4 }»;; new @Point(«1|2», 3);; @shared`,
    ),
    odd: `«{ x: «-0|NaN|0x7fffffff|0.5|'s'|undefined», y: 1 }|{ y: 1 }|{ w: 0, x: 1, y: 2 }|{ __proto__: { x: 5, y: 6 } }|
      { get x() { log('get'); return 2; }, y: 1 }|{ get x() { throw new Error('getter'); } }|Object.freeze({ x: 1, y: 2 })|
      new Proxy({ x: 1, y: 2 }, {})|null|7|@shared»`,
  },
  r: {
    usual: list(
      '[«1|2», 3, «4|-5»];; [0.5, «1|2.5», 3];; «[1, 2]|[0.5, 2]|[1, null]»;; [1, , 3, 4];; @table',
    ),
    odd: `«[]|[, 1]|[0.5, , 2]|[-0, NaN]|[0x7fffffff, 0x40000000]|['a', {}]|[undefined, 1]|new Array(3)|Object.freeze([1, 2])|
      Object.setPrototypeOf([, 1], [7, 8, 9])|Object.assign([1, 2], { extra: 1 })|{ 0: 1, length: 1 }|new Int8Array(2)|'ab'|@table»`,
  },
  t: {
    usual:
      list(`new Int32Array([1, -2, 3, 4]);; new Uint8Array([1, 200, 3, 4]);; new Float64Array([0.5, 2, 3, 4]);;
      new Uint32Array([1, 2, 3, 4]);; new Uint8ClampedArray(5);; new Float32Array(5);; @typed`),
    odd: `«new Uint32Array([-1, 2 ** 31])|new Int32Array([2 ** 30, -(2 ** 31)])|new Float64Array([NaN, -0])|new Int16Array(0)|
      new BigInt64Array(2)|[1, 2]|@typed»`,
  },
  g: {
    usual: list('@small;; @helper;; @adder(«1|2»)'),
    odd: '«Math.min|@adder(0.5)|() => {}|@thrower|class {}|null|@bound»',
  },
};

/** Changes to the built-ins, which the harness undoes after the program. */
export const patches =
  list(`patch(«Array|Object».prototype, «0|1|3|5», 42);;; patch(Object.prototype, 'z', 8);;;
  patch(Math, '«abs|floor|max|imul»', () => 0.5);;; patch(Array.prototype, '«push|pop|map|forEach»', () => 1);;;
  patch(Array.prototype, Symbol.iterator, function* () { yield 6; });;;
  patch(Object.getPrototypeOf([].values()), 'return', () => (log('return'), {}));;;
  patch(Function.prototype, '«call|apply»', () => 2);;; patch(String.prototype, 'charCodeAt', () => -1);`);

// Statements, scopes and exceptions.
import { notInNode } from '../engines.mjs';
import { list, template } from '../template.mjs';

/** @type {import('./grammar.mjs').Families} */
export const families = {
  core: {
    templates: {
      m: list(
        `($m + $m);; ($n - $n);; ($n * $n);; ($n «&|^|<<|>>|>>>» $n);; ($n | $n);; ($n | 0);; ($b ? $m : $m)`,
      ),
      n: list('$m;; $m;; ($n + $m);; ($m + $n);; ($b ? $n : $n)'),
      i: list('($n & «1|3|7»)'),
      b: list(
        '($n «<|<=|>|>=|===|!==|==|!=» $n);; ($n «<|<=|>|>=|===» $n);; $n;; !$b;; ($b && $b);; ($b || $b)',
      ),
      x: list('$n;; $n;; $n;; $b'),
      statement:
        list(`let ~m = $m;;; let ~n = $n;;; #m = $m;;; #n = $n;;; #m «+|-|*|^|&»= $m;;; if ($b) BLOCK;;
      if ($b) BLOCK else BLOCK;; for (let ~j = 0; ^^ < «2|3|5»; ^^++) LOOP;; if ($b) return $x;`),
    },
  },
  loops: {
    templates: {
      statement:
        list(`for (let ~j = «3|4»; ^^ «>|>=» 0; ^^--) LOOP;; for (let ~j = $i; ^^ <= $i; ^^ += «1|2») LOOP;;
      for (let ~m = $m, left = 4; left-- > 0 && ^^ «<|<=|>|!==» $n; ^^«++|--| += 0.5| *= 2| += 0x3fffffff») LOOP;;
      for (let ~k = «0x3ffffffd|0x7ffffffd»; ^^ «<|<=» «0x3fffffff|0x7fffffff|0x80000001» && fuel-- > 0; ^^++) LOOP;;
      while (fuel-- > 0 && $b) LOOP;; do LOOP while (fuel-- > 20 && $b);;; [#m, #m] = [$m, $m];;;
      { const swapped = #m; #m = #m; #m = swapped; };; let ~m = $m, ~m = $m, ~m = $m, ~m = $m, ~m = $m;;;
      for (let ~j = 0; ^^ < 3; ^^++) { if (^^ === 1) %OptimizeOsr(); LOOP }`),
    },
  },
  scopes: {
    callsHelpers: true,
    templates: {
      n: list(
        `@captured;; (@captured = $n);; $g();; (() => $n)();; (() => #m++)();; ((^n = 1) => () => $n)(«|#n|0.5»)()`,
      ),
      g: list('(() => $n);; (() => (#m += $m));; (() => (#n = $n))'),
      statement:
        list(`const ^g = $g;;; for (let ~j = 0; ^^ < 3; ^^++) { spare.g = () => ^^; LOOP #n = spare.g(); };;
      { if ($b && $b) #n = late; let late = $n; #n = (() => late)(); };;
      for (let ~j = 0; ^^ < 3; ^^++) { try { if ($b) «break|continue»; LOOP } finally { #m++; } };;
      { using resource = { [Symbol.dispose]() { log(#m); } }; BLOCK }`),
    },
  },
  control: {
    templates: {
      n: list('($n && $n);; ($n || $n);; ($x ?? $n);; (log($x), $n)'),
      b: list(`($x «===|==|!==|!=» $x);; ($x «==|===» «null|undefined|true»);; $x;; ($x «<|>=» $x);;
      (typeof $x === '«number|string|object|undefined|function|boolean»')`),
      x: list('«null|undefined|true|false»;; (typeof $x);; ($b ? $x : $x);; $s;; $o'),
      statement:
        list(`switch ($n) { case 0: BLOCK case 1: case 2: BLOCK break; case 3: case 5: #m++; default: BLOCK };;
      switch ($i) { case 0: #m = $m; break; case 1: #n = $n; case 2: #m--; break; case 3: case 4: case 6: BLOCK };;
      switch ($x) { case 'a': BLOCK break; default: #m++; case $n: BLOCK };; log($x);;; let ~x = $x;;; #x = $x;`),
    },
  },
  exceptions: {
    templates: {
      n: list('@thrower($n);; @thrower($n);; (@invalidate($b), $n);; (@invalidate($b), $o.x)'),
      statement:
        list(`try BLOCK catch (error) { log(error); BLOCK };; try { #m = $m; @thrower($n); BLOCK } catch BLOCK;;
      try BLOCK finally BLOCK;; try { if ($b) throw $n; BLOCK } catch (^n) { ^^ = withoutMessage(^^); BLOCK };; try BLOCK catch BLOCK finally BLOCK;;
      if ($b && $b) throw «$x|new RangeError('thrown')»;`),
    },
  },
  // The rarer parts of the syntax.
  syntax: {
    parameters: 'or',
    templates: {
      n: list(`(#n «&&|??»= $n);; (#n ||= $n);; ($o.«x|z» «&&|??»= $n);; ($r[$i] ??= $n);; $o?.«z?.x|[$p]|missing?.($n)»;;
      (void $x, $n);; @tag\`a\${$n}\\n\${$m}\`;; ([#n, #n = $n] = $r)[0];; ({ x: #n, [$p]: spare.x = $n } = $o).y;;
      (({ x = 1, y: ^n, ...rest }, [first] = [2]) => log(rest) ?? x - first - $n)($o);;
      (function named(p = named.length, q = () => p) { var p = 3; return q() - p; })(«|$n»)`),
      b: list(
        '(delete $o?.«z|[$p]»);; (typeof undeclared === typeof $x);; ($p in $o);; (new.target === undefined)',
      ),
      x: list(`({ [$p]: $n, get [$p]() { return 1; }, __proto__: «null|$o», [$p]() {} });;
      ({ [$p]: «() => {}|class {}|function () {}» })[$p]?.name`),
      statement:
        list(`(() => { outer: for (let ~j = 0; ^^ < 3; ^^++) { for (const item of «[1, 2]|feed([1, 2])»)
      try { if ($b) «continue|break» outer; #m += item; } finally { #m *= 2; } } })();;;
      (() => { done: { try { if ($b) break done; #n = $n; } finally { if ($b) break done; #m++; } #m--; } })();;;
      #n = (() => { try { return $n; } finally { if ($b) return $n; } })();;;
      const { x: ^n = $n, [$p]: ^x, ...^o } = $o;;; const [[^n] = [$n], , { length: ^n } = 'ab'] = [«undefined|$r», 1];;;
      [$o.x, $r[$i], ...spare.x] = «$r|feed([1, 2, 3])»;;; for (spare.x «of [1, $n]|in $o») { if (fuel-- < 0) break; LOOP };;
      for (let ~j = 0, get = () => ^^; ^^ < 2; ^^++) { #n = get(); LOOP };; { var hoisted = $n; } #n = hoisted;;;
      { #n = inner($n); function inner(p) { return p * $m; } };; { const fixed = $n; if ($b && $b) fixed«++| = 1»; };;
      switch ($i) { case 0: let lexical = $n; case 1: #n = lexical; };;
      { using first = @resource($n), second = «null|@resource($n)»; if ($b && $b) throw $n; BLOCK };;
      { const stack = new DisposableStack(); stack.use(@resource($n)); stack.«defer(() => log($n))|adopt($n, log)»; stack.«|move().»dispose(); }`),
    },
  },
  // Names that only the run can resolve. What Function() makes is sloppy in a strict program too.
  // V8 does not ask the object of a `with` as often as the specification does.
  dynamic: {
    parameters: 'o',
    templates: {
      n: list(`@within($o, $n);; @within(spy($o, $d) ${notInNode}, $n);; @evaluate($n, '«p + 1|var q = 2; q|var p = 0.5|let p = 4; p|delete q|arguments[0] = 7|if (p) 1; else { 2; }»');;
      (global «=|-=» $n);; @loose;; (@loose «=|*=» $n);; (typeof @loose === 'number' ? globalThis.loose : 0);; @legacy($n, $n)`),
      statement:
        list(`{ let local = $n; #n = eval('«local|local++|(() => local)()|var local2 = local; local2|try { local } finally { 2 }»'); log(local); };;
      #n = (0, eval)('«global|typeof fuel|(p => p * 2)(global)»');;; #n = new Function('p', 'return p «-|*» global')($n);`),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  captured: {
    code: template('let captured = «1|0.5»;'),
    changes: list(`captured = «2|-0|0x40000000|'s'|undefined»;`),
  },
  thrower: {
    code: template(
      `function thrower(p) { if («p < 0|p > 5|p !== (p & 255)») throw «p|new Error('odd')»; return p; }`,
    ),
  },
  invalidate: {
    code: template(`let invalidations = 0;
function invalidate(now) { if (now && invalidations++ % 4 === 3 && invalidations < 20) «@shared.x = 0.5|@shared.y = 's'|@table[0] = 0.5|@table.length = 0|@Point.prototype.z = 1|%DeoptimizeFunction(main)|%Scavenge()»; }«|\n%NeverOptimizeFunction(invalidate);»`),
  },
  tag: {
    code: template(
      'function tag(parts, p, q) { return «parts.raw[1].length + q|p|parts === tag.last ? p : (tag.last = parts, q)»; }',
    ),
  },
  resource: {
    code: template(
      'function resource(p) { return { [Symbol.dispose]() { log(p); «||if (p > 2) throw p;» } }; }',
    ),
  },
  loose: {
    code: template('delete globalThis.loose; globalThis.loose = «1|0.5»;'),
    changes: list(`delete globalThis.loose;;; loose = «0.5|'s'»;;;
      Object.defineProperty(globalThis, 'loose', «{ writable: false }|{ get: () => 3, set: log }»);`),
  },
  within: {
    code: template(
      `const within = Function('o', 'y', 'var x = 2, z = 3; with (o) { return «x - y|z++|x = y|(() => y)()|delete x|typeof w|(delete o.y, y)»; }');`,
    ),
  },
  evaluate: {
    code: template(
      `const evaluate = Function('p', 'code', 'var q = 1; { log(eval(code)); } return «p|q|(() => p)()»;');`,
    ),
  },
  legacy: {
    code: template(`const legacy = Function('p', 'q', '«if (p) { function f() { return q; } } return typeof f|
      delete arguments[0]; p = 1; return arguments[0]|Object.defineProperty(arguments, 0, { writable: false }); p = 2; return arguments[0]|
      q = 3; return [...arguments][1]|arguments.length = 1; return Math.max.apply(null, arguments)|for (var k = p in {}); return k»');`),
  },
};

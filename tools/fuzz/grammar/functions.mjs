// Calls of every form.
import { list, template } from '../template.mjs';

/** @type {import('./grammar.mjs').Families} */
export const families = {
  calls: {
    parameters: 'g',
    callsHelpers: true,
    templates: {
      n: list(`$g($n, $m);; $g($n, $m);; $g($n);; $g.call($o, $n, $m);; $g.apply(«null|$o», [$n, $m]);; $g(...[$n, $m]);;
      $g.bind(null, $n)($m);; @bound($m);; @variadic($n«||, $m|, $m, $m»);; @variadic(...$r);; @variadic.apply(null, $r);;
      new @Point(...[$n, $m]).x;; @changer($n, $m);; @forward($n, $m);;
      @recursive($i, $n);; @counter();; @captured;; (@captured = $n);; (@captured += $m)`),
      g: list('((^n = 1, ^m = 2) => $n);; ($b ? $g : $g);; @adder($m);; Math.«max|abs»'),
      statement:
        list(`const ^g = $g;;; const ^g = (^n = 0) => FUNCTION;;; @captured = $n;;; (() => FUNCTION)();;;
      globalThis.global = $n;;; #n = global;`),
    },
  },
  binding: {
    parameters: 'g',
    callsHelpers: true,
    templates: {
      g: list(`$g.bind(«null|$o|$n»«||, $n|, $n, $n»);; @receiver.bind(«$o|$v|undefined»«|, $n»);; @variadic.bind(null, $n).bind(null, $n);;
      Math.«max|min».bind(null, $n);; Function.prototype.call.bind($g, null);; spy($g, 'collect');; (@renamed).bind(null«|, 1»)`),
      n: list(`$g($n, $m);; $g();; $g.length;; $g.«call($o, $n)|apply($o, [$n, $m])»;; Reflect.apply($g, $v, «[$n]|{ length: 2, 0: $n }»);;
      new (@Point.bind(null, $n))($n).«x|y»;; $g(...@short($r), $n);; $g($n, ...«feed([1, 2])|new Set([$n, 2])|$s»);; @receiver.call($v, $n)`),
      b: list('(new @Point(1, 2) instanceof @Point.bind())'),
      x: list('$g.name'),
      statement: list('const ^g = $g;;; log($n);;; log(@renamed.bind($o«|, 1»).«name|length»);'),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  small: { code: template('function small(p, q) { return «p - q|p * q|p & q|p < q ? p : q|q|-p»; }') },
  helper: {
    code: template('function helper(^n, ^m = 1) FUNCTION'),
    changes: list('helper = (p) => «p|0.5|-p»;'),
  },
  bound: { code: template('const bound = @helper.bind(null, «1|0.5»);') },
  variadic: {
    code: template(`«function variadic() { return arguments.length + (arguments[«0|1|2»] - 1); }|
      function variadic(p) { «p = 5|arguments[0] = 6»; return p - arguments[0]; }|
      function variadic() { let sum = 0; for (let i = 0; i < arguments.length; i++) sum -= arguments[i]; return sum; }|
      function variadic(p, ...rest) { return rest.length > 0 ? rest[0] - p : p; }|
      function variadic(...all) { let sum = 0; for (const item of all) sum -= item; return sum; }»`),
  },
  forward: {
    code: template(`«function forward() { «||arguments[0] = 3; »return @helper.apply(this, arguments); }|
      function forward(p) { p = 2; return @helper.apply(this, arguments); }|
      function forward(...all) { return @helper(...all); }»`),
  },
  changer: {
    code: template(
      `function changer(...all) { const alias = «all|[all][0]|{ all }.all|(() => all)()|all[0] > 2 ? all : [1]»; alias«[0] = 7|.pop()|.push(1)|[1] = 0.5|.length = 0»; return @variadic«(...all)|.apply(null, all)»; }`,
    ),
  },
  recursive: {
    code: template(
      'function recursive(depth, p) { return depth > 0 ? recursive(depth - 1, p) «-|*» depth : p; }',
    ),
  },
  counter: { code: template('const counter = ((count) => () => count++)(«0|0.5|0x3ffffffc|0x7ffffffc»);') },
  adder: { code: template('function adder(amount) { return (p) => p + amount; }') },
  receiver: {
    code: template(
      `function receiver(p, q) { «|'use strict'; »return «typeof this|this?.x|this === undefined ? p : q|arguments.length»; }`,
    ),
  },
  renamed: {
    code: template('function renamed(p, q) { return p; }'),
    changes:
      list(`Object.defineProperty(renamed, '«name|length»', «{ value: «5|-1|Infinity|'other'» }|{ get: () => (log('get'), 1) }»);;;
      delete renamed.«name|length»;;; Object.setPrototypeOf(renamed, { __proto__: Function.prototype, extra: 1 });`),
  },
};

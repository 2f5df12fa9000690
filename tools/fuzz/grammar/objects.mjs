// Properties, classes, enumeration and reflection.
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

const enumerable = '«$o|$o|$e|$e|$e|$u»';
const descriptor = `«{ value: $v«|, writable: true»«|, enumerable: true»«|, configurable: true» }|{ «enumerable|writable|configurable»: false }|
  { get: () => 4«|, set: log»«|, enumerable: true, configurable: true» }|spy({ value: 1 }, $d, it)»`;

/** @type {import('./grammar.mjs').Families} */
export const families = {
  objects: {
    parameters: 'o',
    templates: {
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
  },
  // Effects between two accesses to what may be the same object.
  aliases: {
    parameters: 'or',
    templates: {
      n: list(`$o.«x|y»;; $o.«x|y|z»;; $r[$i];; $r.length;; $t[$i];; ($o.«x|y|z» = $n);; ($r[$i] = $n);; ($t[$i] = $n);;
      $r.pop();; (@meddler - $n);; @meddler.x;; (@invalidate($b), $n)`),
      o: list('($b ? $o : $o);; ({ x: $n, y: $n });; (@shared.link ?? $o);; (@shared.link = $o)'),
      r: list('($b ? $r : $r);; [$n, $n];; (@shared.list ?? $r);; (@shared.list = $r)'),
      x: list('$o;; $r'),
      statement:
        list(`let ~o = $o;;; let ~r = $r;;; #o = $o;;; #r = $r;;; $o.«x|y|z» = «$n|$x»;;; $r[$i] = «$n|$x»;;; $r.push($n);;;
      { const one = $o, other = $o; #n = one.x; other.«x|z» = $n; #m = one.x - 1; };;
      { const one = $r, other = $r; #n = one[0]; other«[0] = $n|[1] = $x|.push($n)|.pop()|.length = 0»; #m = one[0] - one.length; }`),
    },
  },
  classes: {
    parameters: 'o',
    templates: {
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
  },
  // Walks over keys, which are quick for as long as the object keeps its class.
  enumeration: {
    parameters: 'o',
    templates: {
      o: list(
        '({ ...$o });; ({ z: $n, ...$o, ...$o });; Object.assign({}, $o);; Object.assign({ y: 0.5, w: 1 }, $o, $o);; Object.assign($o, $o)',
      ),
      x: list('Object.«keys|values|entries»($o);; $o'),
      statement: [
        ...list(`let ~o = $o;;; for (const ^s in ${enumerable}) { if (fuel-- < 0) break; log(^^); LOOP };;
        for (const [^s, ^n] of Object.entries($o)) { if (fuel-- < 0) break; LOOP };;
        { const it = ${enumerable}; for (const key in it) { «|meddle(it, $d);|if ($b) delete it.y;» if («it.hasOwnProperty?.(key)|Object.hasOwn(it, key)|key in it|true») log([key, it[key]]); } };;
        { const from = ${enumerable}, to = $o; for (const key in from) to[key] = from[key]; log(to); };;
        { const it = $o; for (let key in it) { if ($b) key = 'y'; #n = it[key]; it[key] = $n; } }`),
        ...meddled(
          '«$o|$u|$u»',
          `Object.«keys|values|entries|getOwnPropertyNames|getOwnPropertyDescriptors»(it);; ({ «|x: 1, |0: 1, »...it«|, y: 2» });;
        Object.assign(«{}|$o|$u|{ set x(v) { meddle(it, $d); } }|Object.freeze({ x: 1 })», it«|, $u»);; Object.assign(it, «$o|$u|trap({ x: 1, q: 2 }, 'x', $d, it)»);;
        (({ «x|y|0|[$p]»: one, ...rest }) => [one, rest])(it);; Object.fromEntries(«Object.entries(it)|feed([['a', 1], [$w, 2], «[]|5»], it, 'punch')»)`,
        ),
      ],
    },
  },
  // Plain accesses, at sites that meet every sort of receiver.
  receivers: {
    parameters: 'u',
    templates: {
      n: list(`$u.«x|y|z»;; $u[$i];; $u.«length|size|lastIndex|byteLength»;; ($u.«x|y|z» = $n);; ($u[$i] = $n);; @probe($u, $n);;
      @probe(@zoo[$i], $n);; @zoo[$i].«x|y|length»;; $u[$p];; $v?.«x|length»;; ({ __proto__: $e }).«x|y|length»;; (@zoo[$i].«x|z» = $n)`),
      b: list(
        `($p in $u);; ('«x|length|name|prototype»' in $u);; (delete $u.«x|y|name»);; Object.hasOwn($u, $p);; ($u instanceof «Object|Array|Function»)`,
      ),
      x: list('$u.«name|constructor?.name|prototype»;; $u;; $b'),
      statement:
        list(`const ^u = $u;;; const ^u = @zoo[$i];;; log($n);;; meddle(«$u|@zoo[$i]», $d);;; log(@zoo.map(@probe));;;
      for (const ^u of @zoo) { if (fuel-- < 0) break; LOOP };; { const heir = Object.create($u); heir.«x|y» = $n; log([heir.x, heir.z, heir[0]]); }`),
    },
  },
  reflection: {
    parameters: 'o',
    templates: {
      statement: meddled(
        '«$o|$u|$u»',
        `it[$q];; (it[$q] = $v);; ($q in it);; (delete it[$q]);; it[$p]«++| ??= $n| -= $a»;;
      Reflect.«get|has|deleteProperty|getOwnPropertyDescriptor»(it, $q);; Reflect.get(it, $p, $u);; Reflect.set(«it, $q, $v|it, $p, $v, $u|$u, $p, $v, it»);;
      «Object|Reflect».defineProperty(it, $q, ${descriptor});; Object.«defineProperties(it, |create(it, »{ x: ${descriptor}, 1: ${descriptor} });;
      Object.«freeze|seal|preventExtensions|isFrozen|isSealed|isExtensible»(it);; Reflect.ownKeys(it);;
      [Object.«freeze|seal|preventExtensions»(it), Reflect.set(it, $p, 1), Reflect.deleteProperty(it, $p), Object.isFrozen(it)];;
      Reflect.setPrototypeOf(it, «null|{ z: 1 }|spy({ z: 2 }, $d, it)») && it.z;; ({ __proto__: it })[$p];;
      Object.assign({ __proto__: it }, { [$p]: $v });; Object.prototype.«hasOwnProperty|propertyIsEnumerable|__lookupGetter__».call(it, $q);;
      Object.prototype.toString.call(it);; (it instanceof «Object|Array|spy(Object, $d, it)»);; (it «==|<|+|-» $y);; ($y «==|>=|+|*|<<» $y);;
      (({ [Symbol.toPrimitive]: (hint) => (log(hint), meddle(it, $d), $v) }) «+|==|<» $y);;
      new Proxy(it, { «get|has|set|deleteProperty|getOwnPropertyDescriptor|ownKeys|getPrototypeOf|isExtensible»: () => (meddle(it, $d), «undefined|true|['x']|{ value: 1, configurable: true }») });;
      (({ proxy, revoke }) => [proxy.x, proxy[(revoke(), 'x')]])(Proxy.revocable(it, {}))`,
      ),
    },
  },
  // Classes that are made anew at each call.
  definitions: {
    parameters: 'o',
    templates: {
      statement: [
        ...list(
          `new (class «|extends @Point|extends @Base|extends Array|extends Map» { [$p] = $n; static [$p] = $n; #hidden = $n; «y|z» = this.#hidden«|++»; })();;
        (class { static #count = $n; static { log(this.#count«++| ??= 2»); } static get #both() { return $n; } static x = this.#both; });;
        new (class extends (function () { return $o; }) { #stamp = $n; z = #stamp in this; })();;
        new (class extends «@Point|@Base|null|Object» { constructor() { const make = () => super($n, 1); «make();|if ($b) make();|make(); if ($b) make();» «|super.x = $n;|return «$v|$o»;» } })();;
        ({ __proto__: $o, run() { super[$p] = $n; return [super.x, super[$p]«|++», this]; } }).run();;
        Reflect.construct(«@Point|@Base|@Derived|Array|Object», [$i, $n], «@Point|@Derived|spy(@Base, 'collect')|@Point.bind()»);;
        new «Error|TypeError»($s, «{ cause: $n }|spy({}, $d)»).cause;; new AggregateError(feed([$n])).errors;;
        [Error.isError($v), Symbol($s).description, Symbol.for($s) === Symbol.for($s), Object($v) instanceof «Number|String»]`,
          'try { log(…); } catch (error) { log(error); }',
        ),
      ],
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  shared: {
    code: template('const shared = { x: «1|1.5|0x40000000», y: «2|-3|0.25» };'),
    changes:
      list(`shared.«x|y» = «7|0.5|-0|'s'|null|{}»;;; delete shared.x;;; shared.z = 4;;; Object.freeze(shared);;;
      Object.setPrototypeOf(shared, { z: 9, set w(v) { log(v); } });;;
      Object.defineProperty(shared, 'x', { get() { log('get'); return 3; }, set(v) { log(v); } });`),
  },
  zoo: {
    code: template('const zoo = [$e, $e, $e, $o, $e, $e, $u];'),
    changes: list(
      'meddle(zoo[$i], $d);;; zoo[$i] = $u;;; Object.create(zoo[$i]).x;;; Object.setPrototypeOf(zoo[0], zoo[«1|2|3»]);',
    ),
  },
  probe: {
    code: template(
      `function probe(p, q) { return «p.x|p.y|p.z|p.length|p[1]|p[q & 1 ? 'x' : 'y']|p.x = q|p.z = q|p[0] = q|+('x' in p)|({ ...p }).x»; }`,
    ),
  },
  meddler: {
    code: template(
      `const meddler = { calls: 0, get x() { return this.valueOf(); }, valueOf() { if (++this.calls > «2|4|8») «@shared.x = 0.5|@shared.y++|delete @shared.x|@table[0] = 0.5|@table[1] = 's'|@table.pop()|@typed[0]++»; return 1; } };`,
    ),
  },
  Point: {
    code: template(`function Point(x, y) { this.x = x; this.y = y; «||if (x < 0) this.z = x;|if (x < 0) return { x: y, y: x };» }
Point.prototype.sum = function () { return this.x - this.y; };
Point.prototype.scaled = function (by) { return new Point(this.x * by, this.y * by); };
Object.defineProperty(Point.prototype, 'norm', { get() { return this.x * this.y; }, set(v) { this.x = v; }, configurable: true });`),
    changes:
      list(`Point.prototype.sum = () => 0.5;;; Point.prototype.z = 3;;; Point.prototype = { sum() { return 1; } };;;
      new Point(«0.5|'s'|1», «0.5|null|1»);;; Object.defineProperty(Point.prototype, 'y', { set(v) { log(v); } });;;
      Object.defineProperty(Point, Symbol.hasInstance, { value: () => true });`),
  },
  Base: {
    code: template(`class Base {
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
}`),
    changes: list(`Base.prototype.sum = () => -0;;; new Base(«0.5|'s'»).secret = «0.5|null»;`),
  },
  Derived: {
    code: template(`class Derived extends @Base {
  «|z = 3;|constructor(x) { super(x * 2); this.y = x; }|constructor(x) { if (x !== 0) super(x); }|constructor(...all) { super(...all); }»
  sum() { return super.sum() * super.secret; }
}`),
    changes: list(`Object.setPrototypeOf(Derived.prototype, { sum: () => 5, secret: 2 });;;
      Object.setPrototypeOf(Derived, function (x) { this.y = x; });`),
  },
  instance: {
    code: template('const instance = new «@Base|@Derived»(3);'),
    changes: list(`instance.«x|secret» = «0.5|'s'»;`),
  },
  accessors: {
    code: template(
      'const accessors = { y: 1, get x() { return this.y «* 2|- 1|>> 1»; }, set x(v) { «this.y = v|log(v)»; } };',
    ),
    changes: list(`accessors.y = «0.5|0x7fffffff»;;; Object.defineProperty(accessors, 'x', { value: 4 });`),
  },
};

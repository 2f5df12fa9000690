// Scripts that try to outlast the time limit, outgrow the heap limit or overflow the native stack.
//
// The body of each is run again and again, and what it throws is caught, so only a limit can end it. An entry is
// a body, or a set-up and a body. Sizes are chosen against a heap limit of 64 MB.

/** @typedef {Record<string, string | [string, string]>} Scripts */

export const prelude = `
var M = 1 << 20, kept = [], x, o, a, s, t, f, i = 0;
var range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
var nest = (count, wrap, inner) => { while (count-- > 0) inner = wrap(inner); return inner; };
var rope = (text, doublings) => nest(doublings, (half) => half + half, text.repeat(16));
var sandwich = (left, middle, right, count = 200000) => left.repeat(count) + middle + right.repeat(count);
var hot = (source) => { const run = Function('x', source); for (let n = 0; n < 1e9; n++) run(n); };
var endless = { [Symbol.iterator]: () => ({ next: () => ({ value: i++ }) }) };
var huge = { length: 2 ** 53 - 1 };
var unwind = (statements) => Function('function f() { try { f(); } catch {} ' + statements + ' } f()')();
`;

/**
 * One script for each body, all with the same set-up.
 * @param {string} setUp
 * @param {Record<string, string>} bodies
 * @returns {Scripts}
 */
export function after(setUp, bodies) {
  return Object.fromEntries(Object.entries(bodies).map(([name, body]) => [name, [setUp, body]]));
}

/** @type {Scripts} */
const loops = {
  empty: 'for (;;);',
  finally: 'for (;;) try { for (;;); } finally { continue; }',
  generator: 'for (x of (function* () { for (;;) yield; })());',
  'iterator-close': 'for (x of { [Symbol.iterator]: () => ({ next: () => ({}), return() { for (;;); } }) });',
  'branching-calls': '(function f(n) { if (n) { f(n - 1); f(n - 1); } })(80)',
  'caught-overflow': '(function f() { try { f(); } catch { f(); } })()',
  'inlined-callback':
    'a = range(1000, Number); a.forEach(() => a.forEach(() => a.forEach(() => a.map(Math.abs))))',
  'straight-compares': [
    's = "a".repeat(16 * M); t = "a".repeat(16 * M)',
    'Function("x = s == t;".repeat(50000))()',
  ],
  'straight-orderings': [
    's = "ā".repeat(8 * M); t = "ā".repeat(8 * M)',
    'Function("x = s < t;".repeat(50000))()',
  ],
  'unwinding-compares': ['s = "a".repeat(16 * M); t = "a".repeat(16 * M)', 'unwind("x = s === t")'],
  'unwinding-numbers': ['s = "1".repeat(16 * M)', 'unwind("x = +s")'],
  'unwinding-arithmetic': 'unwind("x = x * 1.5 + i % 7;".repeat(5000))',
  'atomics-wait': 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
};

/** @type {Scripts} */
const lengths = {
  ...Object.fromEntries(
    [
      ...['includes(1)', 'lastIndexOf(1)', 'join("")', 'reverse()', 'fill(0)', 'copyWithin(0, 1)', 'sort()'],
      ...['shift()', 'flat()', 'forEach(Number)', 'findLast(Number)', 'reduceRight(Number)', 'splice(0, 1)'],
    ].map((call) => [call.replace(/\(.*/, ''), `Array.prototype.${call.replace('(', '.call(huge, ')}`]),
  ),
  concat: '[].concat({ length: 2 ** 53 - 1, [Symbol.isConcatSpreadable]: true })',
  'array-from': 'Array.from({ length: 2 ** 32 - 1 })',
  'spread-holes': '[...Array(2 ** 32 - 1)]',
  'spread-call': 'Math.max(...endless)',
  'to-sorted': 'Array(2 ** 32 - 1).toSorted()',
  stringify: 'JSON.stringify(Array(2 ** 32 - 1))',
  'string-raw': 'String.raw({ raw: new Proxy(huge, { get: (_, key) => huge[key] ?? "" }) })',
  'proxy-keys':
    'Reflect.ownKeys(new Proxy({}, { ownKeys: () => new Proxy(huge, { get: (_, key) => huge[key] ?? "a" }) }))',
  locales: 'Intl.getCanonicalLocales(huge)',
  'regexp-result': 'o = /a/; o.exec = () => huge; "a".replace(o, "")',
  'regexp-results': 'o = /a/g; o.exec = () => ["a"]; "a".replace(o, "")',
  'iterator-drop': 'Iterator.from(endless).drop(Infinity).next()',
  'sum-precise': 'Math.sumPrecise(endless)',
  'promise-all': 'Promise.all(endless)',
  'aggregate-error': 'new AggregateError(endless)',
  'group-by': 'Map.groupBy(endless, Number)',
  'set-union': 'new Set().union({ size: 1, has() {}, keys: endless[Symbol.iterator] })',
  zip: 'Iterator.zip(Iterator.from(endless).map(() => []))',
  'list-format': 'new Intl.ListFormat().format(Iterator.from(endless).map(() => "word"))',
};

/** @type {Scripts} */
const growth = {
  objects: 'x = { x }',
  'objects-fast': 'for (;;) x = { x }',
  closures: 'for (;;) x = ((inner) => () => inner)(x)',
  array: 'for (;;) kept.push(1)',
  doubles: 'for (;;) kept.push(0.5)',
  arrays: 'kept.push(Array(1000).fill(0))',
  'large-arrays': 'kept.push(Array(M).fill(0))',
  'every-size': 'kept.push(Array(i++ % 5000)); if (i % 3) kept[(i * 7919) % kept.length] = 0',
  sparse: 'for (;;) kept[i += 2000] = 1',
  properties: 'for (o = {};;) o["k" + i++] = 1',
  'hidden-classes': 'for (;;) kept.push({ ["k" + i++]: 1 })',
  prototypes: 'for (;;) o = Object.create(o ?? null)',
  globals: 'for (;;) globalThis["k" + i++] = 1',
  symbols: 'for (;;) kept.push(Symbol.for("k" + i++))',
  map: 'for (o = new Map();;) o.set(i++, i)',
  set: 'new Set(endless)',
  'weak-map': 'for (o = new WeakMap();;) o.set(x = { x }, 1)',
  'weak-chain': 'o = new WeakMap(); for (x = kept;;) o.set(x, x = {})',
  'weak-refs': 'for (;;) new WeakRef({})',
  registry: 'for (o = new FinalizationRegistry(Number);;) o.register(kept, 1, kept)',
  rope: 'for (s = "";;) s += "x"',
  strings: 'kept.push("x".repeat(M))',
  'interned-strings': ['o = {}', 'o["x".repeat(20 * M) + i++] = 1'],
  buffers: 'kept.push(new Uint8Array(M).fill(1))',
  'tiny-buffers': 'for (;;) kept.push(new ArrayBuffer(1))',
  'shared-buffers': 'for (;;) kept.push(new SharedArrayBuffer(1))',
  'resizable-buffers': 'kept.push(new Uint8Array(new ArrayBuffer(1, { maxByteLength: 2 ** 30 })).fill(1))',
  'roomy-buffers': 'kept.push(new ArrayBuffer(0, { maxByteLength: 60000 }))',
  'shrunk-buffers':
    'o = new ArrayBuffer(60000, { maxByteLength: 60000 }); new Uint8Array(o).fill(1); o.resize(0); kept.push(o)',
  views: 'for (o = new ArrayBuffer(8);;) kept.push(new DataView(o))',
  bigints: 'kept.push(1n << 1000000n)',
  errors: ['Error.stackTraceLimit = Infinity', '(function f() { kept.push(new Error()); f(); })()'],
  reactions: 'for (o = new Promise(Number);;) o.then()',
  jobs: 'for (o = Promise.resolve();;) o.then()',
  rejections: 'for (;;) Promise.reject()',
  waiters: 'for (a = new Int32Array(new SharedArrayBuffer(4));;) Atomics.waitAsync(a, 0, 0)',
  realms: 'Realm.create()',
  functions: 'kept.push(f = Function("return " + i++)); for (let n = 0; n < 200; n++) f()',
  regexps: 'kept.push(o = RegExp("\\\\p{L}{3}" + i++, "u")); o.test("ā".repeat(4000))',
  'unwinding-objects': 'unwind("x = { x };".repeat(2000))',
  'unwinding-literals': 'unwind(`x = [x, [${"1,".repeat(2000)}]]`)',
  'unwinding-strings': ['s = "a".repeat(8000)', 'unwind("t = s + i++; t[0]; x = [x, t]")'],
  'straight-strings': ['s = "a".repeat(8000)', 'Function("t = s + i++; t[0]; x = [x, t];".repeat(40000))()'],
  ...after('a = Array(14 * M).fill(1)', {
    'to-doubles': 'a[0] = 0.5',
    'to-dictionary': 'a[2 ** 30] = 1',
    seal: 'Object.seal(a)',
    'array-keys': 'Object.keys(a)',
    'array-for-in': 'for (x in a);',
    'array-clone': 'structuredClone(a)',
    'array-print': 'console.table(a)',
  }),
  'to-boxes': ['a = Array(4 * M).fill(0.5)', 'a[0] = {}'],
  'concat-boxes': ['a = Array(3 * M).fill(0.5)', 'kept = [{}].concat(a, a, a)'],
  'string-keys': 'Object.keys("a".repeat(60 * M))',
  'typed-keys': 'Object.keys(new Uint8Array(60 * M))',
  'sort-numbers': ['a = range(5 * M, (n) => (n * 7919) % 1000003)', 'a.toSorted()'],
  'sort-typed': ['a = new Float64Array(2 * M).map(Math.random)', 'a.sort()'],
  'sort-typed-comparing': ['a = new Uint8Array(12 * M)', 'a.sort((left, right) => left - right)'],
};

/** @type {Scripts} */
const text = {
  ...after('s = rope("ā", 24)', {
    'rope-in-message': 'null[s]',
    'rope-called': 'Reflect.apply(s)',
    'rope-symbol': '`${Symbol(s)}`; Symbol.keyFor(Object(Symbol(s)))',
    'rope-name': 'new (Object.defineProperty(() => {}, "name", { value: s }).bind())',
    'rope-stack': 'new Error(s).stack',
    'rope-compared': 's + "a" == s + "b"',
    'rope-printed': 'print(s)',
    'rope-logged': 'console.log({ s }, new Error(s))',
  }),
  ...after('s = "ß".repeat(50 * M)', {
    'upper-case': 's.toUpperCase()',
    'locale-case': 's.toLocaleUpperCase("tr")',
    'in-message': 'BigInt(s)',
    'as-flags': 'RegExp("", s)',
    'as-pattern': 'RegExp(s + "(")',
    'as-date': 'Date.parse(s)',
    'as-locale': 'new Intl.Locale(s)',
    'as-time-zone': 'new Date().toLocaleString("en", { timeZone: s })',
    'as-path': 'read(s)',
    'as-source': '(0, eval)(s)',
    escape: 'encodeURIComponent(s)',
    'regexp-escape': 'RegExp.escape(s)',
    split: 's.split("ß")',
    encode: 'new TextEncoder().encode(s)',
    btoa: 'btoa(s)',
    printed: 'print(s)',
    logged: 'console.log(s)',
    compare: 's.localeCompare(s.slice(1))',
    segments: 'new Intl.Segmenter("en", { granularity: "word" }).segment(s).containing(5)',
    'search-wide': 'rope("ā", 18).indexOf(s)',
  }),
  decompose: '"\\ufdfa".repeat(20 * M).normalize("NFKD")',
  'combining-marks': '("a" + "\\u0301\\u0316".repeat(M)).normalize()',
  'collate-marks': 's = "a" + "\\u0301\\u0316".repeat(M); s.localeCompare(s + "b")',
  'final-sigma': '("Σ" + "\\u0301".repeat(M)).repeat(8).toLowerCase()',
  'last-index-of': '"a".repeat(16 * M).lastIndexOf("a".repeat(M) + "b")',
  'index-of-wide': '"\\u0101".repeat(8 * M).indexOf("\\u0101".repeat(M) + "b" + "\\u0101")',
  'search-strings': ['s = "a".repeat(16 * M); a = Array(M).fill(s + "b")', 'a.indexOf(s + "c")'],
  'search-bigints': ['x = 1n << 8000000n; a = Array(M).fill(x + 1n)', 'a.includes(x)'],
  substitution: '"a".repeat(M).replaceAll("a", "$`$\'")',
  'substitution-names': '"a".replace(/(?<a>a)/, "$<".repeat(8 * M))',
  'decode-text': 'new TextDecoder().decode(new Uint8Array(60 * M).fill(255))',
  'from-base64': 'Uint8Array.fromBase64("A".repeat(60 * M))',
  url: 'new URL("http://a/" + "ā/../".repeat(4 * M))',
  'url-host': 'new URL("http://" + range(M, (n) => String.fromCharCode(0x4e00 + (n % 20000))).join(""))',
  'url-parameters': 'new URLSearchParams("a=b&".repeat(8 * M)).sort()',
  'format-digits': 'new Intl.NumberFormat().formatToParts("1".repeat(40 * M))',
  'format-bigint': '(1n << 30000000n).toLocaleString()',
  'locale-variants': 'new Intl.Locale("en-" + range(M, (n) => 10000000 + n).join("-"))',
  'json-open': 'JSON.parse("[".repeat(50 * M))',
  'json-nested': 'JSON.parse(sandwich("[", "", "]", 4 * M))',
  'json-numbers': 'JSON.parse(`[${"0,".repeat(12 * M)}0]`)',
  'json-escapes': 'JSON.stringify("\\0".repeat(50 * M))',
  'json-doubling': 'JSON.stringify(nest(60, (half) => [half, half], 0))',
  'json-indent': 'JSON.stringify(nest(500000, (inner) => [inner], 0), null, 10)',
  'flat-doubling': 'nest(60, (half) => [half, half], []).flat(Infinity)',
  'clone-repeats': 'structuredClone(Array(M).fill("a".repeat(M)))',
};

/** @type {Scripts} */
const bigints = {
  power: '3n ** 70000000n',
  squaring: 'for (x = 3n;;) x *= x',
  multiply: 'x ??= (1n << 60000000n) / 7n; x * (x >> 9n)',
  divide: 'x ??= (1n << 60000000n) / 7n; x / ((x >> 30000000n) + 1n)',
  'to-string': 'x ??= (1n << 60000000n) / 7n; String(x)',
  parse: 'BigInt("7".repeat(20 * M))',
  'parse-zeros': 'BigInt("0".repeat(60 * M))',
  literal: '(0, eval)("7".repeat(20 * M) + "n")',
};

/** @type {Scripts} */
const regexps = {
  exponential: '/(a*)*b/.test("a".repeat(100))',
  quadratic: '/a*?\\d/.test("a".repeat(16 * M))',
  backreference: '/(a*)\\1\\d/i.test("a".repeat(16 * M))',
  lookbehind: '/(?<=^.*)\\d/.test("a".repeat(16 * M) + "\\n")',
  'backtrack-stack': '/(?:(a)|b)*\\d/.test("a".repeat(50 * M))',
  'empty-counts': '/(?:(?:(?:a?){60000}){60000}){60000}b/.test("")',
  matches: '"a".repeat(30 * M).match(/(a)/g)',
  'nested-groups': 'RegExp(sandwich("(?:", "a", ")*")).test("a")',
  'nested-lookahead': 'RegExp(sandwich("(?=", "a", ")", 3000)).test("a")',
  'nested-captures': 'RegExp(sandwich("(", "a", ")+", 3000)).test("a".repeat(5000))',
  'nested-classes': 'RegExp(sandwich("[", "a", "]"), "v").test("a")',
  'long-text': 'RegExp("a".repeat(30 * M), "i").test("a")',
  'long-terms': 'RegExp("a*.".repeat(8 * M)).test("a")',
  'long-class': 'RegExp(`[${"ac".repeat(12 * M)}]`).test("a")',
  alternatives: 'RegExp(range(M, String).join("|")).test("a".repeat(5000))',
  properties: 'RegExp("\\\\p{L}".repeat(M), "iu").test("ā")',
  'class-properties': 'RegExp(`[${"\\\\p{L}".repeat(M)}]`, "iv").test("ā")',
  'string-properties': 'RegExp("\\\\p{RGI_Emoji}".repeat(10000), "v").test("ā")',
  names: 'RegExp(range(30000, (n) => `(?<a${n}>.)\\\\k<a${n}>`).join("")).exec("a")',
  'duplicate-names': 'RegExp(range(30000, () => "(?<a>.)").join("|") + "\\\\k<a>".repeat(30000)).exec("a")',
};

/** @type {Scripts} */
const depth = {
  ...after('o = nest(300000, (inner) => new Proxy(inner, {}), function () {})', {
    'proxy-get': 'o.x',
    'proxy-define': 'Object.defineProperty(o, "x", {})',
    'proxy-keys': 'Object.keys(o)',
    'proxy-call': 'o()',
    'proxy-construct': 'new o()',
    'proxy-prototype': 'o instanceof Array; Array.isArray(o)',
    'proxy-print': 'console.log(o)',
  }),
  'proxy-handlers': 'nest(300000, (inner) => new Proxy({}, inner), {}).x',
  'proxy-cycle': 'o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); for (x in o); o instanceof Array',
  ...after(
    'f = nest(100000, (inner) => Object.defineProperty(inner.bind(), "name", { value: "" }), Object)',
    {
      'bound-call': 'f()',
      'bound-construct': 'new f()',
      'bound-instance': '({}) instanceof f',
    },
  ),
  'bound-names': 'nest(100000, (inner) => inner.bind(), Object).name.length',
  'call-chain': 'Function.call.apply(Function.call, Array(60000).fill(Function.call))',
  'many-arguments': '(function f(...all) { f(...all); })(...Array(60000))',
  ...after('o = nest(100000, Object.create, {})', {
    'prototype-get': 'o["k" + i++]',
    'prototype-for-in': 'for (x in o);',
    'prototype-change': 'o.missing; Object.prototype["k" + i++] = 1',
    'prototype-apply': 'o.length = 60000; Math.max.apply(0, o)',
    'prototype-assign':
      'Object.assign(Object.create(o), Object.fromEntries(range(1000, (n) => ["k" + n, n])))',
    'prototype-unwinding': 'unwind("o[i++]")',
  }),
  classes: 'new (nest(30000, (base) => class extends base {}, Object))()',
  ...after('a = nest(500000, (inner) => [inner], [])', {
    flat: 'a.flat(Infinity)',
    join: 'String(a)',
    clone: 'structuredClone(a)',
    print: 'console.dir(a, { depth: null })',
  }),
  'print-doubling': 'console.dir(nest(60, (half) => [half, half], 0), { depth: null })',
  'print-causes': 'console.log(nest(50000, (cause) => new Error("", { cause })))',
  'print-groups': 'console.group("a")',
  reviver: 'JSON.parse(sandwich("[", "", "]"), (key, value) => value)',
  'to-json': 'JSON.stringify({ toJSON: function f() { return [{ toJSON: f }]; } })',
  ropes: 'nest(M, (inner) => "ab" + inner + "cd", "").at(0)',
  helpers: 'nest(200000, (inner) => inner.map(Number), [1].values()).next()',
  delegation: 'nest(100000, function* (inner) { yield* inner; }, [1]).next()',
  getter: '({ get x() { return this.x; } }).x',
  conversion: '+{ valueOf() { return +this; } }',
  comparator: '(function f() { [1, 2].sort(f); })()',
  replacer: '(function f() { "a".replace(/a/, f); })()',
  'stack-hook':
    'Error.prepareStackTrace = () => new Error().stack; (function f() { new Error().stack; f(); })()',
  eval: '(function f() { eval("f()"); })()',
  'nested-eval': 's = "let v; eval(s)"; eval(s)',
  host: '(function f() { Realm.shared = f; Realm.eval(0, "Realm.shared()"); })()',
  events: 'o = new EventTarget(); o.addEventListener("a", f = () => o.dispatchEvent(new Event("a"))); f()',
  'libraries-at-the-edge':
    'unwind("try { String(7n ** 1400n); (1).toLocaleString(); String(new Date()); `ā`.normalize(); RegExp(`a` + i++).test(s) } catch {}")',
};

/** @type {Record<string, string>} */
const sources = {
  parentheses: 'sandwich("(", "1", ")")',
  arrays: 'sandwich("[", "", "]")',
  patterns: '"var " + sandwich("[", "a", "]") + " = []"',
  blocks: 'sandwich("{ let a;", "", "}")',
  functions: 'sandwich("function f() {", "", "}")',
  arrows: '"a => ".repeat(M) + "1"',
  'arrow-defaults': 'sandwich("(a = ", "1", ") => 1", 2000)',
  templates: 'sandwich("`${", "1", "}`")',
  classes: 'sandwich("(class extends ", "Object", "{})")',
  unary: '"!".repeat(M) + "1"',
  binary: '"i + ".repeat(400000) + "1"',
  logical: '"i || ".repeat(400000) + "1"',
  members: '"o" + "?.a".repeat(400000)',
  calls: '"f" + "()".repeat(400000)',
  'else-if': '"if (i); else ".repeat(200000) + ";"',
  labels: 'range(20000, (n) => `a${n}:`).join("") + ";"',
  finally: 'sandwich("try {", "return", "} finally { i++ }", 2000)',
  'finally-exits': '`for (;;) { ${sandwich("try {", "if (i) break;".repeat(20000), "} finally {}", 500)} }`',
  statements: '"i++;".repeat(8 * M)',
  'empty-statements': '";".repeat(25 * M)',
  holes: '`[${",".repeat(25 * M)}]`',
  elements: '`[${"1,".repeat(12 * M)}]`',
  'string-escapes': '`"${"\\\\n".repeat(12 * M)}"`',
  variables: '"let " + range(500000, (n) => "a" + n)',
  parameters: '`(function (${range(60000, (n) => "a" + n)}) { arguments })()`',
  properties: '`({${range(300000, (n) => `a${n}: i`)}})`',
  'private-names': '`new class {${range(100000, (n) => `#a${n};`).join("")}}`',
  'free-variables': 'sandwich("function f() {", range(100000, (n) => "a" + n).join(), "}", 500)',
  'free-in-blocks': 'sandwich("{ let a;", "i;".repeat(200000), "}", 5000)',
  closures: '"() => i;".repeat(2 * M)',
  cases: '`switch (i) {${range(200000, (n) => `case ${n}:`).join("")}}`',
  'with-scopes': 'sandwich("with (kept) {", "i;".repeat(50000), "}", 1000)',
  'rest-keys': '`var {${range(30000, (n) => `a${n}`)}, ...rest} = Array(200000).fill(0)`',
  yields: '`(function* () { let ${range(20000, (n) => `a${n} = i`)}; ${"yield;".repeat(20000)} })().next()`',
};

/** Functions that get hot. @type {Record<string, string>} */
const compiled = {
  straight: '"x = x * 3 + 1 | 0;".repeat(100000)',
  'straight-optimized': '"x = x * 3 + 1 | 0;".repeat(7000)',
  accesses: '"kept[0] = kept.length;".repeat(150000)',
  branches: '"if (x & 1) x += 3; else x >>= 1;".repeat(4000)',
  'live-variables':
    '`let ${range(3000, (n) => `a${n} = x`)};` + range(3000, (n) => `if (x & 1) a${n}++;`).join("") + `return [${range(3000, (n) => "a" + n)}]`',
  'live-across-calls':
    '`let ${range(3000, (n) => `a${n} = x + ${n}`)};` + range(3000, (n) => `a${n} += parseInt(a${n});`).join("")',
  'nested-loops': 'sandwich("for (let n = 0; n < 1; n++) {", "x++", "}", 1000)',
  'nested-objects': '"x = { x };".repeat(5000) + "if (i) return x"',
  handlers: '"try { x += parseInt(x); } catch { x--; }".repeat(3000)',
};

/** Scripts that return, and go on from the event loop. @type {Record<string, string>} */
export const eventScripts = {
  'job-chain': '(function f() { Promise.resolve().then(f); })()',
  'job-tree': '(function f() { queueMicrotask(f); queueMicrotask(f); })()',
  thenables: 'Promise.resolve({ then(resolve) { resolve(this); } })',
  'promise-chain': '(function f() { return Promise.resolve().then(f); })()',
  'async-recursion': '(async function f() { await 0; await f(); })()',
  'async-generator': 'o = (async function* () { for (;;) yield; })(); for (;;) o.next()',
  'from-async': 'Array.fromAsync(endless)',
  interval: 'setInterval(Number, 1)',
  'far-timer': 'setTimeout(Number, 1e9)',
  'timer-tree': '(function f() { for (let n = 0; n < 1000; n++) setTimeout(f); })()',
  'wait-async':
    'Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e9); setInterval(Number, 1e6)',
  ports: 'o = new MessageChannel(); for (s = "a".repeat(M);;) o.port1.postMessage(s)',
  imports: 'for (;;) import("./missing" + i++)',
  'endless-file': 'for (;;) try { read("/dev/zero"); } catch {}',
  'thrown-rope': 'throw rope("ā", 24)',
  'thrown-error': 'throw new Error(rope("ā", 24))',
  'thrown-nest': 'throw nest(500000, (inner) => [inner], [])',
  'thrown-getter':
    'throw { get stack() { for (;;); }, get message() { for (;;); }, toString() { for (;;); } }',
  'worker-loop': 'new Worker("for (;;);", { type: "string" }).onmessage = Number',
  'worker-flood': 'new Worker("for (;;) postMessage(`a`.repeat(1e6))", { type: "string" }); for (;;);',
  'worker-unread': 'o = new Worker("for (;;);", { type: "string" }); for (;;) o.postMessage(1)',
  'worker-count': 'for (;;) try { new Worker("onmessage = Number", { type: "string" }); } catch {}',
  'worker-growth': 'for (;;) try { new Worker("for (let x;;) x = [x]", { type: "string" }); } catch {}',
  'worker-tree': '(function f() { for (;;) try { new Worker(f, { type: "function" }); } catch {} })()',
};

/** Keys that would all collide in a naive hash. These must finish. @type {Record<string, string>} */
export const collisions = {
  'shifted-integers': 'o = new Set(); for (let n = 0; n < 100000; n++) o.add(n << 13)',
  'folded-doubles':
    'o = new Set(); a = new Int32Array(2); t = new Float64Array(a.buffer); for (let n = 0; n < 100000; n++) { a.fill(0x40000000 + n); o.add(t[0]); }',
  'folded-bigints': 'o = new Set(); for (let n = 0n; n < 100000n; n++) o.add(n << 32n | n)',
  'high-bigints': 'o = new Set(); for (let n = 0n; n < 100000n; n++) o.add(n << 640n)',
  'sparse-indexes': 'o = {}; for (let n = 0; n < 100000; n++) o[n * 32768] = 1',
  'polynomial-strings':
    'o = {}; for (let n = 0; n < 65536; n++) o[n.toString(2).padStart(16, 0).replace(/./g, (bit) => (+bit ? "Aa" : "BB"))] = 1',
  'polynomial-names':
    'try { Function(range(32768, (n) => n.toString(2).padStart(15, 0).replace(/./g, (bit) => (+bit ? "Aâ" : "Ba"))).join(";")) } catch {}',
  'long-prefixes': 'o = new Set(); for (let n = 0; n < 1000; n++) o.add("a".repeat(20000) + n)',
  'number-constants': 'Function(range(50000, (n) => `x = ${n * 2 ** 32}`).join(";"))()',
};

/**
 * @param {Record<string, string>} table
 * @param {(source: string) => string | [string, string]} wrap
 * @returns {Scripts}
 */
function wrapAll(table, wrap) {
  return Object.fromEntries(Object.entries(table).map(([name, source]) => [name, wrap(source)]));
}

/** @type {Record<string, Scripts>} */
export const families = {
  loop: loops,
  length: lengths,
  growth,
  text,
  bigint: bigints,
  regexp: regexps,
  depth,
  source: wrapAll(sources, (source) => [`s = ${source}`, 'Function(s)()']),
  compiler: wrapAll(compiled, (source) => `hot(${source})`),
};

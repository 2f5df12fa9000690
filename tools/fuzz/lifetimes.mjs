// Turns a seed into a function whose objects merge, are replaced in loops and escape now and then, and whose
// numbers go through fields, captured variables and calls. That is what escape analysis and unboxing work on.
import { Random } from './random.mjs';
import { fill, list } from './template.mjs';

const support = `let kept = [], state = 1, other = 0.5;
class Point {
  constructor(x, y) { this.x = x; this.y = y; }
  plus(that) { return new Point(this.x + that.x, this.y + that.y); }
  trace() { return where(); }
}
function Cell(x, y) { this.x = x; if (y !== 3) this.y = y; }
class Holder { constructor(inner) { this.inner = inner; } }
function keep(object) { kept.push(object); }
function touch(object) { object.x++; }
function where() { return typeof new Error().stack; }
function blend(u, v, depth) { return depth > 0 ? blend(v * 0.5, u + 1, depth - 1) * 1.5 : u > 50 ? v : u + v; }
for (const opaque of [keep, touch, where]) %NeverOptimizeFunction(opaque);
const table = new Map([[1, 2], ['x', 3]]);`;

const variable = '«p|q|r»';
const numberVariable = '«n|state|other|local|global»';

/** @type {Record<string, import('./template.mjs').Template[]>} */
const templates = {
  number: list(`a;; b;; i;; n;; «1|2|3|0.5|1073741824|-2147483648»;; ${variable}.«x|y»;; ${variable}.«x|y»;;
    ${numberVariable};; (@number «+|+|-|*» @number);; (@number «^|<<|>>>» @number);; Math.imul(@number, 1103515245);;
    blend(@number * 0.5, @number / 4, «0|3|3»);; (table.get(«@number|${variable}|'x'») ?? 0);; read()`),
  object: list(`new Point(@number, @number);; new Point(@number, @number);; new Cell(@number, @number);;
    ({ x: @number, y: @number });; ({ x: @number, y: 0.25 });; ${variable};; (@test ? @object : @object);;
    Point.prototype.plus.call(${variable}, ${variable});; new Holder(@object).inner;; [@object, @number][0]`),
  test: list(`i === «0|2|4»;; i % 3 === 1;; a > @number;; b === 7;; ${variable} === ${variable};;
    ${variable}.x < @number;; table.has(${variable})`),
  statement: list(`${variable} = @object; ;; ${variable} = @object; ;; ${variable}.«x|y» «=|+=» @number; ;;
    ${numberVariable} «=|+=|^=» @number; ;; ${numberVariable} = @number; ;; [p, q] = [q, p]; ;;
    if (@test) «keep|touch|log»(«${variable}|new Holder(${variable})|[${variable}, @number]|[@number, 0.5]»); ;;
    if (@test) { @statement @statement };; if (@test) { @statement } else { @statement };;
    if (@test) return [${variable}, n]; ;; if (@test) table.set(«${variable}|@number», @number); ;;
    if (@test) keep(read); ;; ${variable}.trace?.(); ;; for (let j = 0; j < b; j++) { @statement @statement };;
    try { @statement if (@test) throw ${variable}; } catch (thrown) { n += thrown.x; }`),
};
const simplest = { number: 'a', object: 'new Point(a, b)', test: 'i === 2', statement: 'n++;' };
const maxDepth = 4;

/**
 * @param {number} seed
 * @returns {string[]} The program's statements.
 */
export function generateLifetimes(seed) {
  const random = new Random(seed);
  /** @type {(kind: string, depth?: number) => string} */
  const make = (kind, depth = 0) => {
    if (depth === maxDepth) return simplest[/** @type {keyof typeof simplest} */ (kind)];
    return fill(random.pick(templates[kind]).pieces, random, (mark) => make(mark.slice(1), depth + 1));
  };
  const statements = (/** @type {number} */ most) =>
    random.times(1 + random.below(most), () => make('statement'));
  const start = () => random.pick(['new Point(a, b)', 'new Point(a, 1)', '{ x: a, y: b }', 'new Cell(a, b)']);
  const results = ['n', 'local', 'state', 'other', 'global', 'p', 'p.x', 'q.y', 'r.x', 'p === q'];
  const main = [
    'function main(a, b) {',
    `let i = 0, n = 0, local = a, p = ${start()}, q = ${start()}, r = ${start()};`,
    'const read = () => local;',
    ...statements(2),
    'for (; i < 6; i++) {',
    ...statements(4),
    '}',
    `return [${results.filter(() => random.chance(50)).join(', ')}];`,
    '}',
  ];
  const call = (/** @type {string[]} */ values) =>
    `call(main, ${random.pick(values)}, ${random.pick(['1', '2', '3', '7'])}); log(kept); kept = [];`;
  const usual = random.pick([
    ['1', '5'],
    ['0.5', '2.5'],
    ['2000000000', '-7'],
  ]);
  const optimize = ['%OptimizeFunctionOnNextCall(main);', '%OptimizeFunctionInBackground(main);'];
  const round = () => [
    `%OptimizeFunctionOnNextCall(blend); ${random.pick(optimize)} ${call(usual)} %FinalizeOptimization();`,
    call(usual),
    call([...usual, '0.25', '-0', '2147483647', 'undefined', '100']),
  ];
  return [support, ...main, ...random.times(3, () => call(usual)), ...random.times(3, round).flat()];
}

// Steps of built-in iterators and of generators are in line, until something is unusual.
load('tests/js/optimizer/_tiers.js');

const loop = (head, body = '') => `(() => { const seen = []; for (const ${head}) { seen.push(each); ${body} } return seen; })()`;
agree(loop('each of a'), [['abc'], [''], ['aā'], ['a😀b'], ['\ud800a\ue000'], [[1]], [1]]);
agree(loop('each of a.entries()'), [[[1, 2]], [[1.5]], [[1, , 3]], [Object.freeze([{}])], [new Map([[1, 2]])]]);
agree(loop('each of (a = [...a]).entries()', 'a.length = b;'), [[[1, 2, 3], 3], [[1, 2, 3], 1], [[1], 3]]);

const changes = [[3, () => {}], [0, () => {}], [4, (c) => c.delete(2)], [4, (c) => c.clear()]];
changes.push([2, (c) => { for (let key = 0; key < 20; key++) c.add ? c.add(key) : c.set(key, key); }]);
const keys = 'Array.from({ length: a }, (_, key) => key)';
agree(loop(`each of a = new Set(${keys})`.replace('a = new', '(a = new') + ')', 'b(a);'), changes);
for (const view of ['', '.keys()', '.values()']) {
  agree(loop(`each of (a = new Map(${keys}.map((key) => [key, 'v' + key])))${view}`, 'b(a);'), changes);
}

function* count(limit, act) {
  for (let index = 0; index < limit; index++) act(yield index);
  return 'end';
}
function* delegate(limit, act) {
  yield* count(limit, act);
  yield* [7];
}
const refuse = () => { throw new RangeError('planted'); };
const runs = [[count, () => {}], [delegate, () => {}], [count, refuse], [delegate, refuse], [() => [1].values(), null]];
agree(loop('each of a(2, b)'), runs);
agree('((it) => [it.next(), it.next(1), it.next(), it.next(), it.next()])(a(2, b))', runs);

// A generator that has thrown is finished, and one that is running cannot be resumed.
const next = (generator) => generator.next();
optimize(next, count(10, () => {}));
const broken = count(3, refuse);
next(broken);
assertThrows(() => next(broken), RangeError);
assertEquals({ value: undefined, done: true }, next(broken));
const reentered = count(3, () => next(reentered));
next(reentered);
assertThrows(() => next(reentered), TypeError, 'Generator is already running');

function* trace() {
  yield new Error('made').stack;
}
for (const first of [() => trace().next().value, () => { for (const stack of trace()) return stack; }]) {
  const traces = [];
  for (let run = 0; run < 4; run++) {
    if (run === 3) %OptimizeFunctionOnNextCall(first);
    traces.push(first());
  }
  assertOptimized(first);
  assertEquals(traces[0], traces[3]);
}

const arrayIterators = ['values', 'keys', 'entries'].map((name) => [[1, 2], name]);
arrayIterators.push([[0.5], 'values'], [[, 1], 'values'], [new Uint8Array(2), 'values'], [new Set([1]), 'values']);
agree('((it) => [0, 1, 2, 3].map(() => [].values().next.call(it)))(a[b]())', arrayIterators);
agree('/(a)?(b)/.exec(a).findIndex((group, index) => index > 0 && group !== undefined)', [['b'], ['ab'], ['c']]);

// The call of a generator function is inlined, parameters and all.
function* defaulted({ first }, second = first.length) {
  yield [this, first, second, arguments.length];
}
globalThis.defaulted = defaulted;
agree('defaulted.call(1, a, b).next()', [[{ first: 'ab' }], [{ first: 1 }, 2], [{}], [null]]);
const start = () => Object.getPrototypeOf(defaulted({ first: '' }));
optimize(start);
defaulted.prototype = {};
assertSame(defaulted.prototype, start());

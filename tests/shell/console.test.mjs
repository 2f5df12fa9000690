import assert from 'node:assert/strict';
import test from 'node:test';
import { runShell, success } from './run_shell.mjs';

test('console.table', () => {
  const table = `┌─────────┬────────┬───┬────────┐
│ (index) │ a      │ b │ Values │
├─────────┼────────┼───┼────────┤
│ 0       │ '日本' │   │        │
│ 1       │ [ 1 ]  │ 2 │        │
│ 2       │        │   │ 3      │
└─────────┴────────┴───┴────────┘
`;
  assert.deepEqual(runShell(['-e', 'console.table([{ a: "日本" }, { a: [1], b: 2 }, 3])']), success(table));
});

test('each method of console goes to its stream', () => {
  const script = `for (const name of ['log', 'info', 'debug', 'dirxml', 'warn', 'error']) console[name](name);
    console.groupCollapsed(); console.dir({ a: { b: 1 } }, { depth: 0 }); console.clear();
    console.count('n'); console.countReset('n'); console.count('n');
    console.time(); console.timeLog('default', [1]); console.timeEnd(); console.timeEnd();
    console.assert(true, 'unseen'); console.assert(false, '%d', '7');
    (function f() { console.trace('%s', { toString: () => 'here' }); })();`;
  const { stdout, stderr } = runShell(['-e', script]);
  assert.equal(
    stdout.replace(/[\d.]+m?s/g, 'T'),
    'log\ninfo\ndebug\ndirxml\n  { a: [Object] }\nn: 1\nn: 1\ndefault: T [ 1 ]\ndefault: T\n',
  );
  assert.match(
    stderr,
    /^warn\nerror\nNo such label 'default'.*\nAssertion failed: 7\nTrace: here\n {4}at f \(/,
  );
});

test('iterators, web objects and classes with a method for it print as in Node', () => {
  const script = `class Money { [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
      return options.stylize('$', 'special') + inspect('5', options) + depth; } }
    const keys = new Map([[1, 2], [3, 4]]).keys(); keys.next();
    console.log([new Money()], Money.prototype, keys, new Set('a').entries());
    console.log(new URLSearchParams('a=1'), new AbortController(), { ['__proto__']: 1 });`;
  const expected = `[ $'5'1 ] {} [Map Iterator] { 3 } [Set Entries] { [ 'a', 'a' ] }
URLSearchParams { 'a' => '1' } AbortController { signal: AbortSignal { aborted: false } } { ['__proto__']: 1 }
`;
  assert.deepEqual(runShell(['-e', script]), success(expected));
});

test('directives, and the options of console.dir', () => {
  const script = `console.log('%o %s %s', [1], { toString: (() => 'own').bind() }, new Map());
    console.dir({ b: [1, 2], a: { get g() { return 1; } } }, { sorted: true, maxArrayLength: 1, getters: true });
    console.dir({ [Symbol.for('nodejs.util.inspect.custom')]: () => 'unused' }, { depth: -1 });
    console.log(new URLSearchParams('a=1&b=2').keys(), new TextEncoder());`;
  const expected = `[ 1, [length]: 1 ] own Map(0) {}
{ a: { g: [Getter: 1] }, b: [ 1, ... 1 more item ] }
[Object]
URLSearchParams Iterator { 'a', 'b' } { encoding: 'utf-8' }
`;
  assert.deepEqual(runShell(['-e', script]), success(expected));
});

test('printing without limits of its own stays within those of the isolate', () => {
  const options = '{ depth: null, maxArrayLength: null, maxStringLength: null }';
  for (const value of [
    'new ArrayBuffer(1e7)',
    'new Uint8Array(1e7)',
    '"\\0".repeat(1e7)',
    '"\\n".repeat(1e7)',
  ]) {
    const { stderr } = runShell(['--max-heap-size=32', '-e', `console.dir(${value}, ${options})`]);
    assert.match(stderr, /RangeError: .*memory/i, value);
  }
  const list = 'let list; for (let i = 0; i < 1e5; i++) list = [list];';
  const deep = runShell([
    '-e',
    `${list} console.dir(list, { depth: null, compact: true, breakLength: Infinity })`,
  ]);
  assert.match(deep.stdout, /^(\[ ){1001}\[Array\]/);
});

test('an uncaught DOMException is reported by its name and message, at its caller', () => {
  assert.match(
    runShell(['-e', ' atob("*")']).stderr,
    /^<eval>:1:2\n.*\nInvalidCharacterError: Invalid character\n {4}at <eval>:1:2\n$/s,
  );
});

import assert from 'node:assert/strict';
import test from 'node:test';
import { runShell, success } from './run_shell.mjs';

test('imports are relative to the importer, and each file is one module', () => {
  const files = {
    'main.mjs': 'import { n } from "./lib/a.js"; import "./lib/../b.js"; print(n, this);',
    'lib/a.js':
      'import "../b.js"; import data from "./data.json" with { type: "json" }; export const { n } = data;',
    'lib/data.json': '\ufeff{"n": 3}',
    'b.js': 'print("b")',
  };
  assert.deepEqual(runShell(['main.mjs'], files), success('b\n3 undefined\n'));
});

test('--module, top-level await on a timer, and import.meta', () => {
  const files = {
    'a b.js': 'await new Promise((resolve) => setTimeout(resolve, 5)); print(import.meta.url);',
  };
  assert.match(
    runShell(['--module', 'a b.js', '-e', 'print("after")'], files).stdout,
    /^file:\/\/\/.*\/a%20b.js\nafter\n$/,
  );
});

test('each -e that is a module runs', () => {
  assert.deepEqual(runShell(['-e', 'print(await 1)', '-e', 'print(await 2)']), success('1\n2\n'));
});

test('a script imports relative to itself', () => {
  const files = {
    'lib/main.js': 'import("./a.js").then((a) => print(a.default))',
    'lib/a.js': 'export default 1',
  };
  assert.deepEqual(runShell(['lib/main.js'], files), success('1\n'));
});

test('a module that fails exits with 1', () => {
  for (const [source, report] of [
    ['import "./missing.js"', 'missing.js: No such file or directory'],
    ['import "fs"', "one of Node's built-in modules"],
    ['import { absent } from "./main.mjs"', "does not provide an export named 'absent'"],
    ['\nexport 1', 'main.mjs:2:8\nexport 1\n       ^\nSyntaxError'],
    ['await 0; throw new Error("late")', 'Error: late'],
    ['await new Promise(() => {})', 'never finished'],
  ]) {
    const { status, stderr } = runShell(['main.mjs'], { 'main.mjs': source });
    assert.equal(status, 1, source);
    assert.ok(stderr.includes(report), stderr);
  }
});

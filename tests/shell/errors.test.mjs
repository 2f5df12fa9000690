import assert from 'node:assert/strict';
import test from 'node:test';
import { runShell, success } from './run_shell.mjs';

/** @param {string | Buffer} source */
function reportOf(source, name = 'a.js') {
  const { status, stderr } = runShell([name], { [name]: source, 'bad.js': '\nthrow new Error("inner");' });
  assert.equal(status, 1, stderr);
  return stderr;
}

test('an uncaught error shows its place, a caret and the stack', () => {
  assert.equal(
    reportOf('function f() {\n\t"é"; throw new RangeError("no");\n}\nf();'),
    'a.js:2:7\n\t"é"; throw new RangeError("no");\n\t     ^\nRangeError: no\n    at f (a.js:2:13)\n    at a.js:4:1\n',
  );
});

test('a syntax error underlines its token', () => {
  assert.match(
    reportOf('print(1);\r\nlet x = class + 1;\r\n'),
    /^a.js:2:15\nlet x = class \+ 1;\n {14}\^\nSyntaxError: /,
  );
  assert.match(reportOf('var a = 1 word;'), /\n {10}\^{4}\nSyntaxError: /);
});

test('an error keeps its place on the way through load()', () => {
  assert.match(reportOf('load("bad.js")'), /^bad.js:2:1\n/);
});

test('a long line is clipped around the caret', () => {
  const [, line, caret] = reportOf(`${'1;'.repeat(500)}throw 0;${'2;'.repeat(500)}`).split('\n');
  assert.ok(line.length < 200 && line.startsWith('...') && line.endsWith('...'));
  assert.ok(line.startsWith('throw', caret.indexOf('^')));
});

test('anything can be thrown, and reporting it runs no getter of the message', () => {
  assert.match(reportOf('throw 42'), /\nUncaught 42\n$/);
  assert.match(
    reportOf('function OldError() { this.message = "m"; } throw new OldError()'),
    /\nOldError: m\n$/,
  );
  assert.match(reportOf('throw { get message() { for (;;); }, get stack() { throw 1; } }'), /\nUncaught /);
});

test('a rejection is an error if it is still unhandled after the jobs', () => {
  assert.match(
    reportOf('(async () => { await 0; throw new TypeError("late"); })()'),
    /^a.js:1:31\n.*\n *\^\nTypeError: late\n {4}at /,
  );
  assert.match(reportOf('setTimeout(() => { throw new Error("timer"); })'), /\nError: timer\n/);
  assert.deepEqual(
    runShell(['-e', 'const p = Promise.reject(1); queueMicrotask(() => p.catch(print))']),
    success('1\n'),
  );
});

test('UTF-8 is read with or without a mark, with CRLF and after a #! line', () => {
  for (const start of ['', '\ufeff', '#!/usr/bin/env i6\r\n', '\ufeff#!i6\n']) {
    assert.deepEqual(
      runShell(['a.js'], { 'a.js': `${start}const имя = \`é\r\n😀\`;\r\nprint(имя);` }),
      success('é\n😀\n'),
    );
  }
});

test('another encoding is refused, with the cause and the position', () => {
  assert.match(
    reportOf(Buffer.from('1;\nprint("é")', 'latin1')),
    /a.js:2:8: the byte 0xE9 is not valid UTF-8/,
  );
  assert.match(
    reportOf(Buffer.from('\ufeffprint(1)', 'utf16le')),
    /a.js:1:1: the file is encoded as UTF-16LE/,
  );
  assert.match(reportOf(Buffer.from('print(1)', 'utf16le').swap16()), /UTF-16BE/);
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { runShell, shell, success } from './run_shell.mjs';

test('files and -e run in order, in one realm', () => {
  const files = { 'a.js': 'let text = "a";', 'b.js': 'print(text, arguments);' };
  assert.deepEqual(
    runShell(['a.js', '-e', 'text += "e"', 'b.js', '--', 'x', '--y'], files),
    success('ae x,--y\n'),
  );
});

test('--help and --version', () => {
  assert.match(runShell(['--help']).stdout, /--module=FILE.*--gc-interval=N/s);
  assert.match(runShell(['--version']).stdout, /^Inline6 \d+\.\d+\.\d+\n$/);
});

test('flags take dashes or underscores', () => {
  for (const flag of ['--expose-gc', '--expose_gc']) {
    assert.deepEqual(runShell([flag, '-e', 'print(typeof gc)']), success('function\n'));
  }
  assert.deepEqual(runShell(['-e', 'print(typeof gc, typeof $262)']), success('undefined undefined\n'));
});

test('--random-seed repeats the sequence', () => {
  /** @param {string[]} flags */
  const sample = (...flags) => runShell([...flags, '-e', 'print(Math.random())']).stdout;
  assert.equal(sample('--random-seed=5'), sample('--random-seed', '5'));
  assert.notEqual(sample(), sample());
});

test('a wrong command line or an unreadable file exits with 2', () => {
  for (const [argument, complaint] of [
    ['--jitles-s', 'unknown option --jitles-s (did you mean --jitless?)'],
    ['--jitless=1', '--jitless takes no value'],
    ['-x', 'unknown option -x'],
    ['-e', '-e needs a value'],
    ['--gc-interval=often', "'often' is not a value for --gc-interval"],
    ['--timeout=-1', "'-1' is not a number"],
    ['missing.js', 'Cannot read missing.js: No such file or directory'],
    ['.', 'Cannot read .: Is a directory'],
  ]) {
    const { status, stderr } = runShell([argument]);
    assert.equal(status, 2, argument);
    assert.ok(stderr.startsWith(`i6: ${complaint}`), stderr);
  }
});

test('a limit exits with 3, and cannot be caught', () => {
  for (const [flag, runaway] of [
    ['--timeout=0.1', 'for (;;);'],
    ['--timeout=0.1', 'load("loop.js")'],
    ['--timeout=0.1', 'setTimeout(print, 1e6)'],
    ['--max-heap-size=16', 'for (let list; ; ) list = { list };'],
  ]) {
    const { status, stdout } = runShell([flag, '-e', `try { ${runaway} } catch { print("caught"); }`], {
      'loop.js': 'for (;;);',
    });
    assert.deepEqual([status, stdout], [3, ''], runaway);
  }
});

test("d8's globals", () => {
  const script =
    'load("lib.js"); write(read("text"), readbuffer("text").byteLength); printErr(readline(), readline()); quit(value)';
  const files = { 'lib.js': 'var value = 7;', text: 'é' };
  assert.deepEqual(runShell(['-e', script], files, 'line\r\n'), {
    status: 7,
    stdout: 'é 2',
    stderr: 'line undefined\n',
  });
});

test('a closed pipe ends the shell quietly', () => {
  const output = execFileSync('sh', ['-c', '("$0" -e "for (;;) print(1)" | head -n 1) 2>&1', shell], {
    encoding: 'utf8',
  });
  assert.equal(output, '1\n');
});

test('the REPL prints values, waits for the rest of a statement, and survives errors', () => {
  const { status, stdout, stderr } = runShell(
    [],
    {},
    'function f() {\n  return "a";\n}\nnull.x\n\n[f(), `\n`]\n_.length',
  );
  assert.deepEqual([status, stdout], [0, "undefined\n[ 'a', '\\n' ]\n2\n"]);
  assert.match(stderr, /TypeError: Cannot read properties of null/);
});

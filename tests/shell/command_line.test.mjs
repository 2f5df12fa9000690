import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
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

test('the shell is position-independent', () => {
  const [typeOffset, sharedObjectType] = [16, 3]; // In the header of an ELF file.
  assert.equal(fs.readFileSync(shell).readUInt16LE(typeOffset), sharedObjectType);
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
    ['--print-ir=nope', "'nope' is not a value for --print-ir"],
    ['--disable-pass=escape,forms', "'escape,forms' is not a value for --disable-pass"],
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
    ['--timeout=0.1', 'new Worker("loop.js").getMessage()'],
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

test("flags take d8's spellings", () => {
  const script = 'function f() {} f(); print(%ActiveTierIsSparkplug(f))';
  for (const flag of ['--always-sparkplug', '--always_sparkplug']) {
    assert.deepEqual(runShell([flag, '--allow_natives-syntax', '-e', script]), success('true\n'));
  }
  assert.equal(runShell(['--max-old-space-size=16', '-e', 'for (let list; ; ) list = { list };']).status, 3);
  assert.deepEqual(runShell(['--random-seed=-7', '-e', '"--a_b"', '--shell'], {}, '1'), success('1\n'));
  assert.match(runShell(['--always-sparkplg']).stderr, /did you mean --always-sparkplug\?/);

  // Each of the others does what the flag that --help names for it does.
  const aliases = [...runShell(['--help']).stdout.matchAll(/^ {2}(--\S+) +(?:(--\S+)|always so)$/gm)];
  assert.ok(aliases.length > 10);
  /** @param {string[]} flags */
  const outline = (...flags) =>
    runShell([...flags, '-e', '({ a: 1 }).a']).stdout.replace(/0x[\da-f]+|\d+/g, '');
  for (const [, alias, meaning] of aliases.filter(([, name]) => !name.endsWith('size'))) {
    assert.equal(runShell([alias, '-e', '']).status, 0, alias);
    assert.equal(outline(alias).slice(0, 20), (meaning ? outline(meaning) : '').slice(0, 20), alias);
  }
});

test('d8.file, and version', () => {
  const script = 'd8.file.execute("lib.js"); print(value, d8.file.read("lib.js"), version())';
  assert.match(runShell(['-e', script], { 'lib.js': 'let value = 7' }).stdout, /^7 let value = 7 \d+\.\d+/);
});

test('a worker from a file reports what it throws, and goes on', () => {
  const files = {
    'w.js': 'importScripts("lib.js"); onmessage = ({ data }) => postMessage(read(data));',
    'lib.js': 'var read = (data) => data.x',
  };
  const script =
    'const w = new Worker("w.js"); w.postMessage(null); w.postMessage({ x: 1 }); print(w.getMessage())';
  const { status, stdout, stderr } = runShell(['-e', script], files);
  assert.deepEqual([status, stdout], [0, '1\n']);
  assert.match(stderr, /^lib.js:1:27\n.*TypeError/s);
});

test('a closed pipe ends the shell quietly, even if its signal was ignored', () => {
  for (const printer of ['print', 'console.log']) {
    const command = `trap "" PIPE; ("$0" -e "for (;;) ${printer}(1)" | head -n 1) 2>&1`;
    assert.equal(execFileSync('sh', ['-c', command, shell], { encoding: 'utf8', timeout: 60_000 }), '1\n');
  }
});

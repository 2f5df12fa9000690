// The shell replaces no file with one of another kind, and no write fails in silence.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { directoryWith, runShell, runShellIn, shell, success } from './run_shell.mjs';

const writers = ['--snapshot', '--explain', '--cpu-prof', '--heap-snapshot'];
const library = { 'lib.js': 'print("loading")' };

/**
 * @param {string} directory
 * @param {string} option
 * @param {string} file
 */
function write(directory, option, file) {
  return runShellIn(directory, ['--preload=lib.js', `${option}=${file}`, '-e', '']);
}

/**
 * Runs i6 with the redirections of a POSIX shell.
 * @param {string} redirections
 * @param {string[]} args
 */
function runRedirected(redirections, args, cwd = directoryWith({})) {
  return spawnSync('sh', ['-c', `exec "$@" ${redirections}`, 'sh', shell, ...args], {
    cwd,
    encoding: 'utf8',
  });
}

test("no option replaces a file of the user's", () => {
  const files = {
    'app.js': 'print(1)',
    tool: 'print(1)',
    'package.json': '{"version":"1"}',
    'a.html': '<!doctype html>',
  };
  const directory = directoryWith({ ...library, ...files, link: { linkTo: 'tool' } });
  for (const option of writers) {
    for (const name of [...Object.keys(files), 'link']) {
      const { status, stdout, stderr } = write(directory, option, name);
      assert.deepEqual([status, stdout], [2, ''], `${option}=${name}`);
      assert.match(stderr, new RegExp(`${name}(, which is not| is the name of a script)`));
    }
  }
  for (const [name, text] of Object.entries(files)) {
    assert.equal(fs.readFileSync(path.join(directory, name), 'utf8'), text);
  }
});

test('each option replaces what it has written, and nothing that another has', () => {
  for (const first of writers) {
    const directory = directoryWith(library);
    assert.deepEqual(write(directory, first, 'out'), success('loading\n'));
    for (const second of writers) {
      assert.equal(write(directory, second, 'out').status, first === second ? 0 : 2, `${first}, ${second}`);
    }
  }
  const directory = directoryWith(library);
  for (const name of ['a.json', 'a.html', 'a.json', 'a.html']) {
    assert.deepEqual(write(directory, '--explain', name), success('loading\n'));
  }
});

test('two options do not write one file', () => {
  const { status, stderr } = runShell(['--cpu-prof=out', '--heap-snapshot=./out', '-e', '']);
  assert.equal(status, 2);
  assert.match(stderr, /two options would write/);
});

test('a snapshot goes where a link leads', () => {
  const directory = directoryWith({ ...library, target: '', link: { linkTo: 'target' } });
  assert.deepEqual(write(directory, '--snapshot', 'link'), success('loading\n'));
  assert.deepEqual(write(directory, '--snapshot', 'target'), success(''));
});

test('a file that cannot be written is an error', () => {
  for (const option of writers) {
    const { status, stderr } = write(directoryWith(library), option, '/dev/full');
    assert.equal(status, 2, option);
    assert.match(stderr, /\/dev\/full: (No space left|it is not a regular file)/);
  }
});

test('a failed write to standard output ends the shell', () => {
  for (const args of [
    ['-e', 'for (;;) print(1)'],
    ['-e', 'console.log("%d", 1); quit(0)'],
    ['--version'],
    ['--print-bytecode', '-e', ''],
    ['--log-maps', '-e', 'for (let i = 0; ; i++) ({})["key" + i] = 1'],
  ]) {
    const { status, stderr } = runRedirected('>/dev/full', args);
    assert.deepEqual([status, stderr], [2, 'i6: Cannot write to standard output: No space left on device\n']);
  }
});

test('a failed write to standard error changes only an exit code of 0', () => {
  const { status, stdout } = runRedirected('2>/dev/full', ['-e', 'console.error(1); print(2)']);
  assert.deepEqual([status, stdout], [2, '2\n']);
  assert.equal(runRedirected('2>/dev/full', ['--explain', '-e', '']).status, 2);
  assert.equal(runRedirected('2>/dev/full', ['-e', 'throw 1']).status, 1);
});

test('a report for standard output follows what is there', () => {
  const directory = directoryWith({ log: 'earlier\n' });
  assert.equal(runRedirected('>>log', ['--explain=/dev/stdout', '-e', 'print(1)'], directory).status, 0);
  assert.match(fs.readFileSync(path.join(directory, 'log'), 'utf8'), /^earlier\n1\n.* of CPU time/);
});

test('output waits for a pipe that does not block', async () => {
  const fifo = path.join(directoryWith({}), 'fifo');
  spawnSync('mkfifo', [fifo]);
  const pipe = fs.openSync(fifo, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
  // Node would make the first three descriptors of a child blocking.
  const child = spawn('sh', ['-c', 'exec "$@" >&3', 'sh', shell, '-e', 'write("a".repeat(1e6))'], {
    stdio: ['ignore', 'ignore', 'inherit', pipe],
  });
  const exit = once(child, 'exit');
  const reader = fs.openSync(fifo, 'r');
  fs.closeSync(pipe);
  await setTimeout(100);
  assert.equal(fs.readFileSync(reader).length, 1e6);
  assert.deepEqual(await exit, [0, null]);
});

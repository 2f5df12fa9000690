import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { scratchDirectory } from '../../tools/lib/project.mjs';
import { runShell, success } from './run_shell.mjs';

/**
 * A library that says when it is loaded, in a folder that lasts across runs.
 * @param {string} library
 */
function setUp(library) {
  const folder = scratchDirectory();
  /** @param {string} name */
  const file = (name) => path.join(folder, name);
  fs.writeFileSync(file('lib.js'), `print('loading'); ${library}`);
  /** @type {(code: string, ...flags: string[]) => ReturnType<typeof runShell>} */
  const run = (code, ...flags) =>
    runShell([`--preload=${file('lib.js')}`, `--snapshot=${file('cache')}`, '-e', code, ...flags]);
  return { folder, file, run };
}

test('the snapshot is used until the library changes', () => {
  const { folder, file, run } = setUp('let count = 1;');
  assert.deepEqual(run('print(++count)'), success('loading\n2\n'));
  assert.deepEqual(run('print(++count)'), success('2\n'));
  fs.writeFileSync(file('lib.js'), "print('loading');  let count = 5;");
  assert.deepEqual(run('print(++count)'), success('loading\n6\n'));
  assert.deepEqual(run('print(++count)', '--jitless'), success('loading\n6\n'));
  assert.deepEqual(fs.readdirSync(folder).sort(), ['cache', 'lib.js']);
});

test('detaching a buffer from a snapshot reaches all its views', () => {
  const { run } = setUp(
    'const bytes = new Uint8Array(2), views = Array.from({ length: 300 }, () => bytes.subarray(1));',
  );
  const code = 'bytes.buffer.transfer(); print(views.filter((view) => view[0] === undefined).length)';
  assert.deepEqual(run(code), success('loading\n300\n'));
  assert.deepEqual(run(code), success('300\n'));
});

test('it also depends on the files that the library loads', () => {
  const { file, run } = setUp('');
  fs.writeFileSync(file('lib.js'), `var part = require(${JSON.stringify(file('part.cjs'))});`);
  for (const value of [1, 2]) {
    fs.writeFileSync(file('part.cjs'), `module.exports = ${value};`);
    assert.deepEqual(run('print(part)'), success(`${value}\n`));
  }
});

test('a damaged snapshot is rewritten', () => {
  const { file, run } = setUp('');
  run('');
  const whole = fs.readFileSync(file('cache'));
  const flipped = Buffer.from(whole);
  flipped[whole.indexOf('globalThis')] ^= 1;
  for (const damaged of [flipped, whole.subarray(0, whole.length / 2), whole.subarray(0, 8), '']) {
    fs.writeFileSync(file('cache'), damaged);
    assert.deepEqual(run(''), success('loading\n'));
    assert.deepEqual(run(''), success(''));
  }
});

test('globals, what the library made of them, and its timers carry over', () => {
  const { run } = setUp(`
    const log = console.log, url = new URL('https://a.example/b'), original = print;
    print = (text) => original('> ' + text);
    var self = 'mine';
    setTimeout(() => print('timer'));`);
  const code = `log(url.pathname, self, globalThis.arguments); print(new TextDecoder().decode(Uint8Array.of(65)))`;
  assert.deepEqual(run(code, '--', 'x'), success("loading\n/b mine [ 'x' ]\n> A\n> timer\n"));
  assert.deepEqual(run(code), success('/b mine undefined\n> A\n> timer\n'));
});

test('--snapshot does not overwrite a script, and needs --preload', () => {
  const files = { 'a.js': 'print(1)' };
  assert.match(runShell(['--preload=a.js', '--snapshot=./a.js'], files).stderr, /would overwrite the script/);
  assert.match(runShell(['--snapshot=cache', 'a.js'], files).stderr, /needs --preload/);
  const { status, stdout, stderr } = runShell(['--preload=a.js', '--snapshot=none/cache', '-e', ''], files);
  assert.deepEqual([status, stdout], [2, '1\n']);
  assert.match(stderr, /Cannot save the snapshot none\/cache: No such file/);
});

test('a worker of the library does not stand for a later one', () => {
  const start = "new Worker('postMessage(1)', { type: 'string' })";
  const { run } = setUp(`var early = ${start};`);
  run('');
  const { status, stderr } = run(`${start}; early.getMessage()`);
  assert.equal(status, 1);
  assert.match(stderr, /The worker ended with the process that made the snapshot/);
});

test("Temporal's objects keep their zones, and a zone that is first used afterwards is told apart", () => {
  const { run } = setUp("const kept = Temporal.ZonedDateTime.from('2024-03-30T12:00[Europe/Berlin]');");
  const code = "print(kept.withTimeZone('Asia/Tokyo').toString(), kept.add('P1D').toString())";
  const expected = '2024-03-30T20:00:00+09:00[Asia/Tokyo] 2024-03-31T12:00:00+02:00[Europe/Berlin]\n';
  assert.deepEqual(run(code), success(`loading\n${expected}`));
  assert.deepEqual(run(code), success(expected));
});

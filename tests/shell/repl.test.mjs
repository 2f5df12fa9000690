import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { scratchDirectory } from '../../tools/lib/project.mjs';
import { runShell, shell, success } from './run_shell.mjs';

const keys = { up: '\x1b[A', left: '\x1b[D', interrupt: '\x03', end: '\x04' };

/**
 * Starts the REPL on a pseudo-terminal, which util-linux's `script` provides.
 * @param {string} home
 * @param {import('node:test').TestContext} context
 */
async function openTerminal(home, context) {
  const child = spawn('script', ['--quiet', '--return', '--command', 'exec "$I6"', '/dev/null'], {
    env: { PATH: process.env.PATH, HOME: home, TERM: 'xterm', SHELL: '/bin/sh', I6: shell, I6_CACHE: '' },
  });
  context.after(() => child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));

  /**
   * Types, and waits until the terminal has shown a match.
   * @param {string} typed
   * @param {RegExp} awaited
   */
  async function type(typed, awaited) {
    screen = '';
    child.stdin.write(typed);
    while (!awaited.test(screen)) {
      await once(child.stdout, 'data', { signal: AbortSignal.timeout(20_000) }).catch(() =>
        assert.match(screen, awaited),
      );
    }
  }
  async function leave() {
    child.stdin.write(keys.end);
    assert.deepEqual(await once(child, 'exit'), [0, null]);
  }
  await type('', /> $/);
  return { type, leave };
}

/** @param {string} value Shown in a number's colour, before a new prompt. */
function printed(value) {
  return new RegExp(`\\[33m${value}.\\[39m\\s+> $`);
}

test('on a terminal, the REPL edits, completes, remembers and survives Ctrl-C', async (context) => {
  const home = scratchDirectory();
  const { type, leave } = await openTerminal(home, context);
  await type(`1 + 3${keys.left}2\r`, printed('24'));
  await type('let größe = { alpha: 1, alphabet: 26, get trap() { quit(9) } }\r', /undefined.*> $/s);
  await type('grö\t.al\t\t', /alpha +alphabet/);
  await type('b\t\r', printed('26'));
  await type('größe.trap.\t', /trap\./);
  await type(keys.interrupt, /\n> $/);
  await type('[1,\r', /\.\.\. $/);
  await type(keys.interrupt, /\n> $/);

  for (const wait of [
    'for (;;);',
    'await new Promise(() => setInterval(() => {}))',
    'readline(); for (;;);',
  ]) {
    await type(`print(6 * 7); ${wait}\r`, /42\r\n/);
    await type(keys.interrupt, /Interrupted\s+> $/);
  }
  await type('größe.alpha + 4\r', printed('5'));
  await type('40 + 2\r', printed('42'));
  await leave();

  assert.ok(fs.existsSync(path.join(home, '.i6_history')));
  const next = await openTerminal(home, context);
  await next.type(`${keys.up}0\r`, printed('60'));
  await next.leave();
});

test('the history does not replace a file of another kind', async (context) => {
  const home = scratchDirectory();
  const file = path.join(home, '.i6_history');
  fs.writeFileSync(file, 'mine');
  const { type, leave } = await openTerminal(home, context);
  await type('1\r', printed('1'));
  await leave();
  assert.equal(fs.readFileSync(file, 'utf8'), 'mine');
});

test('piped, it prints values, waits for the rest of a statement, and survives errors', () => {
  const input = 'function f() {\n  return "a";\n}\nnull.x\n\n[f(), `\n`]\n_.length\n_error.name\n.exit\n1';
  const { status, stdout, stderr } = runShell([], {}, input);
  assert.deepEqual([status, stdout], [0, "undefined\n[ 'a', '\\n' ]\n2\n'TypeError'\n"]);
  assert.match(stderr, /TypeError: Cannot read properties of null/);
});

test('it awaits, redeclares, and tells objects from blocks', () => {
  const exchanges = [
    ['const n = await new Promise((resolve) => setTimeout(resolve, 1, 1)); n', '1'],
    ['function hot() { let sum = 0; for (let i = 0; i < 1e5; i++) sum += n; return sum; } hot()', '100000'],
    ['let n = 2; hot()', '200000'],
    ['class n {}; for await (const x of [3]) x', '3'],
    ['Promise.resolve(4)', 'Promise { 4 }'],
    ['{ a: 1, b: 2,\n c: await 3 }', '{ a: 1, b: 2, c: 3 }'],
    ['{ let local = 5; local }', '5'],
    ['_ = 6; 7', '7'],
    ['_', '6'],
  ];
  const lines = (/** @type {number} */ side) => exchanges.map((exchange) => `${exchange[side]}\n`).join('');
  assert.deepEqual(runShell([], {}, lines(0)), success(lines(1)));
  const { stdout, stderr } = runShell([], {}, 'await null; absent()\nawait 1');
  assert.deepEqual([stdout, stderr.match(/ReferenceError/g)?.length], ['1\n', 1]);
});

test('it works on after a statement redefines Object or Reflect', () => {
  assert.deepEqual(runShell([], {}, 'const Reflect = 1; Object = 1;\n2\n_\n'), success('1\n2\n2\n'));
});

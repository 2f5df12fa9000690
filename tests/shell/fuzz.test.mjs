import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, scratchDirectory } from '../../tools/lib/project.mjs';
import { shell } from './run_shell.mjs';

/** @param {string[]} args */
function fuzz(...args) {
  const command = [path.join(root, 'tools/fuzz/fuzz.mjs'), '--no-node', '--all-modes', '--jobs=1', ...args];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

/**
 * Runs one program in a shell that misbehaves under --always-opt, if the program has a call of `main`.
 * @param {string} misbehaviour A command of sh.
 */
function fuzzFaultyShell(misbehaviour) {
  const directory = scratchDirectory();
  const faulty = path.join(directory, 'faulty');
  const fault = `case "$*" in *--always-opt*) if grep -q 'call(main' programs.js; then ${misbehaviour}; fi;; esac`;
  fs.writeFileSync(faulty, `#!/bin/sh\n"${shell}" "$@" || exit\n${fault}\n`, { mode: 0o755 });
  const run = fuzz('--shell', faulty, '--subject=language', '--seed=7', '--count=1', '--output', directory);
  return { ...run, reduced: fs.readFileSync(path.join(directory, 'language-7.js'), 'utf8') };
}

for (const [subject, count] of Object.entries({
  language: 300,
  lifetimes: 100,
  regexps: 300,
  numbers: 50,
  dates: 50,
})) {
  test(`generated programs run, and agree in all tiers: ${subject}`, () => {
    const { status, stdout } = fuzz('--shell', shell, '--subject', subject, '--seed=1', `--count=${count}`);
    assert.equal(stdout, `${count} programs from seed 1, 0 also in Node, 0 failed\n`);
    assert.equal(status, 0);
  });
}

test('a tier that differs is reported with its seed and a reduced program', () => {
  const { status, stdout, reduced } = fuzzFaultyShell('echo extra');
  assert.match(stdout, /^FAIL language 7: difference/);
  assert.equal(status, 1);
  assert.match(reduced, /call\(main/);
  assert.ok(reduced.length < 100, reduced);
});

test('so is a crash', () => {
  const { status, stdout, reduced } = fuzzFaultyShell('kill -ABRT $$');
  assert.match(stdout, /^FAIL language 7: crash \(SIGABRT\)/);
  assert.equal(status, 1);
  assert.ok(reduced.length < 100, reduced);
});

test('generated calls of Temporal run, and a peer that differs is reported', () => {
  // It skips the three options that Deno is given, and gets the first result wrong.
  const peer = path.join(scratchDirectory(), 'peer');
  fs.writeFileSync(peer, `#!/bin/sh\n"${shell}" "$4" | sed '1s/.*/wrong/'\n`, { mode: 0o755 });
  const options = ['--shell', shell, '--deno', peer, '--seed=1', '--count=2000'];
  const command = [path.join(root, 'tools/fuzz/against_deno.mjs'), ...options];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  assert.match(
    stdout,
    /^FAIL 1: call.*\n.*\n {2}Deno: wrong\n2000 calls from seed 1, of which \d{3} throw: 1 failed\n$/,
  );
  assert.equal(status, 1);
});

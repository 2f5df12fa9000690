import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, scratchDirectory } from '../../tools/lib/project.mjs';
import { shell } from './run_shell.mjs';

/** @param {string[]} args */
function fuzz(...args) {
  return spawnSync(process.execPath, [path.join(root, 'tools/fuzz/fuzz.mjs'), ...args], { encoding: 'utf8' });
}

test('random programs agree in all tiers', () => {
  const { status, stdout } = fuzz('--shell', shell, '--seed=1', '--count=500');
  assert.equal(stdout, '500 programs from seed 1, 0 failed\n');
  assert.equal(status, 0);
});

test('a tier that differs is reported with its seed and its program', () => {
  const directory = scratchDirectory();
  const faulty = path.join(directory, 'faulty');
  const script = `#!/bin/sh\n"${shell}" "$@"\ncase "$*" in *--no-opt*) echo extra;; esac\n`;
  fs.writeFileSync(faulty, script, { mode: 0o755 });
  const { status, stdout } = fuzz('--shell', faulty, '--seed=7', '--count=1', '--output', directory);
  assert.match(stdout, /^FAIL seed 7: difference/);
  assert.equal(status, 1);
  assert.match(fs.readFileSync(path.join(directory, '7.js'), 'utf8'), /^program\(7, /);
});

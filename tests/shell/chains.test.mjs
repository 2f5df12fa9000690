// Runs each program of tests/js/heap/chains/ in a process of its own, in a heap that a leak soon fills.
// I6_CHAIN_STEPS makes the runs longer.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/lib/project.mjs';
import { shell } from './run_shell.mjs';

const styles = path.join(root, 'tests/js/heap/chains/_styles.js');
const steps = Number(process.env.I6_CHAIN_STEPS ?? 1.5e6);
const asyncSteps = Math.max(steps / 10, 1e6);

/** @param {string[]} args */
function run(...args) {
  const { stdout, stderr } = spawnSync(shell, ['--max-heap-size=16', styles, ...args], { encoding: 'utf8' });
  return (stdout + stderr).trim();
}

for (const tier of [['--jitless'], ['--no-opt'], []]) {
  test(`chains of dead cells are collected ${tier}`, () => {
    for (const [table, count] of Object.entries({ chainStyles: steps, asyncChainStyles: asyncSteps })) {
      for (const name of run('-e', `print(Object.keys(${table}))`).split(',')) {
        const source = `Promise.resolve(${table}['${name}'](${count})).then(print)`;
        assert.equal(run(...tier, '-e', source), String(count), name);
      }
    }
  });
}

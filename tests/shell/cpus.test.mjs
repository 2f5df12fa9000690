// The shell on x86-64 CPUs that lack some of the instructions that it generates.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { isSanitized, runShell, shell } from './run_shell.mjs';

const script = `
  const f = (x) => Math.floor(x / 3) + Math.clz32(x) + (1 << x);
  let sum = 0;
  for (let i = 0; i < 5000; i++) sum += f(i + 0.5);
  print(sum, /[a-f]+z/.test('q'.repeat(1e5)));`;
const skip = (process.arch !== 'x64' || isSanitized) && 'QEMU cannot run this shell';

for (const [lacking, cpu] of [
  ['SSE4.2', 'qemu64'],
  ['AVX', 'Nehalem'],
  ['LZCNT', 'max,-abm'],
]) {
  test(`a CPU without ${lacking} gives the same results`, { skip }, () => {
    const { stdout } = spawnSync('qemu-x86_64', ['-cpu', cpu, shell, '--single-threaded', '-e', script], {
      encoding: 'utf8',
    });
    assert.equal(stdout, runShell(['--jitless', '-e', script]).stdout);
  });
}

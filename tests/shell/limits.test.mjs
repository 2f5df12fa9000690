import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isSanitized, runShell, success } from './run_shell.mjs';

const large = 's = "a".repeat(4e6); t = "a".repeat(4e6);';

test('work that has no loop of its own reaches the time limit', () => {
  for (const source of [
    `${large} Function("s == t;".repeat(1e5))()`,
    `${large} Array(1e6).fill(s + "b").indexOf(t + "c")`,
    'o = { length: 1e6 }; for (let i = 0; i < 2e4; i++) o = Object.create(o); Math.max.apply(0, o)',
    'String(3n ** 300000000n)',
  ]) {
    const { status, stderr } = runShell(['--timeout=0.05', '-e', source]);
    assert.equal(status, 3, source);
    assert.match(stderr, /time limit/);
  }
});

test('workers and their messages share the heap limit', () => {
  const flood = 'w = new Worker("for (;;);", { type: "string" }); for (;;) w.postMessage("a".repeat(1e5))';
  const { status, stderr } = runShell(['--max-heap-size=8', '-e', flood]);
  assert.equal(status, 3);
  assert.match(stderr, /workers together reached the heap limit/);
});

test("the memory of the shell's parent is not counted", { skip: isSanitized }, () => {
  const ballast = Buffer.alloc(200e6, 1);
  const source = 'print(new Worker("postMessage(1)", { type: "string" }).getMessage())';
  assert.deepEqual(runShell(['--max-heap-size=32', '-e', source]), success(`${ballast[0]}\n`));
});

test('a file that is larger than the heap limit is refused', () => {
  const { status, stderr } = runShell(['--max-heap-size=2', '-e', 'read("big")'], { big: Buffer.alloc(3e6) });
  assert.equal(status, 1);
  assert.match(stderr, /Cannot read big: File too large/);
});

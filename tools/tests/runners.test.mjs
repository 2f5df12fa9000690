// A test runner that passes everything would go unnoticed, so each way to fail is tried here.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as scripts from '../lib/script_tests.mjs';
import * as test262 from '../lib/test262_suite.mjs';
import { Worker, describeAbnormalEnd } from '../lib/workers.mjs';

/** @param {Partial<import('../lib/workers.mjs').Outcome>} fields */
function outcome(fields) {
  return { status: 0, timedOut: false, stdout: '', stderr: '', ...fields };
}

test('a worker reports output, exit codes, crashes and timeouts', async () => {
  const worker = new Worker();
  /** @param {string} script */
  const run = (script) => worker.run(['sh', '-c', script], { seconds: 1, environment: ["WORD=it's"] });
  try {
    assert.deepEqual(
      await run('echo "$WORD"; echo b >&2; exit 3'),
      outcome({ status: 3, stdout: "it's\n", stderr: 'b\n' }),
    );
    assert.deepEqual(await run('true'), outcome({}));
    assert.equal(describeAbnormalEnd(await run('kill -SEGV $$')), 'crash (SIGSEGV)');
    assert.equal(describeAbnormalEnd(await run('while :; do :; done')), 'timeout');
  } finally {
    worker.close();
  }
});

test("a script test's header ends at its first statement", () => {
  const header = scripts.parseHeader(
    '// Flags: --a --b\n\n// Skip: jitless, gc-stress (slow)\nf();\n// Exit: 1\n',
  );
  assert.deepEqual(
    [header.flags, header.skippedModes, header.exitCode],
    [['--a', '--b'], ['jitless', 'gc-stress'], 0],
  );
  assert.throws(() => scripts.parseHeader('// Skip: jitless\n'), /needs a reason/);
  assert.throws(() => scripts.parseHeader('// Skip: other (slow)\n'), /names no mode/);
});

test('a script test fails on any difference from its header', () => {
  const header = scripts.parseHeader('// Output: a\n// Stderr: b\n');
  const good = { stdout: '[async started] #1\na\n[async finished] #1\n', stderr: 'abc' };
  assert.equal(scripts.judge(header, outcome(good)), undefined);
  for (const change of [
    { status: 1 },
    { stdout: 'a\nb\n' },
    { stdout: '[async started] #1\na\n' },
    { stderr: '' },
  ]) {
    assert.ok(scripts.judge(header, outcome({ ...good, ...change })));
  }
});

test("test262's front matter is read in both list styles", () => {
  const source =
    '/*---\nflags: [async, onlyStrict]\nincludes:\n  - a.js\n  - b.js\nnegative:\n  phase: parse\n  type: SyntaxError\n---*/';
  assert.deepEqual(test262.parseMetadata(source), {
    flags: ['async', 'onlyStrict'],
    features: [],
    includes: ['a.js', 'b.js'],
    expectedError: 'SyntaxError',
  });
});

test('a negative test262 test needs its own error, and an async one its completion', () => {
  const negative = { flags: [], features: [], includes: [], expectedError: 'SyntaxError' };
  assert.equal(
    test262.judge(negative, outcome({ status: 1, stderr: 'a.js:1:1\nSyntaxError: x' })),
    undefined,
  );
  assert.ok(test262.judge(negative, outcome({ status: 1, stderr: 'TypeError: not a SyntaxError' })));
  assert.ok(test262.judge(negative, outcome({})));
  const asynchronous = { ...negative, flags: ['async'], expectedError: undefined };
  assert.equal(test262.judge(asynchronous, outcome({ stdout: 'Test262:AsyncTestComplete\n' })), undefined);
  assert.ok(test262.judge(asynchronous, outcome({})));
});

test('the core set leaves out proposals, but for legacy-regexp', () => {
  const excluded = test262.excludedFeatures(
    '# Note\nlegacy-regexp\ndecorators\n## Standard language features\nBigInt\n',
  );
  assert.deepEqual([...excluded], ['decorators', 'tail-call-optimization']);
});

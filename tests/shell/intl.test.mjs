import assert from 'node:assert/strict';
import test from 'node:test';
import { runShell, success } from './run_shell.mjs';

const limitStatus = 3;

test('without ICU, the first use says so', () => {
  // The loader finds an empty file first, whichever version it looks for.
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`libicui18n.so.${70 + i}`, '']));
  /** @param {string} source */
  const run = (source) => runShell(['-e', source], files, '', { LD_LIBRARY_PATH: '.' });
  assert.deepEqual(run('print(typeof Intl.Collator, "A".toLocaleLowerCase())'), success('function a\n'));
  for (const source of ['new Intl.Locale("en")', '(1).toLocaleString()', '"a".localeCompare("b")'])
    assert.match(run(source).stderr, /TypeError: .* need the ICU library/);
});

test('huge input stays within the limits', () => {
  const segment =
    'new Intl.Segmenter("zh", { granularity: "word" }).segment("天气".repeat(5e7)).containing(9e7)';
  assert.equal(runShell(['--timeout=0.2', '-e', segment]).status, limitStatus);
  const compare = '"é".repeat(4e6).localeCompare("É".repeat(4e6))';
  assert.match(runShell(['--max-heap-size=32', '-e', compare]).stderr, /RangeError: .*memory/i);
});

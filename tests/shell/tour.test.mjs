// Runs the examples of docs/tour.md, and checks the output that it shows.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, words } from '../../tools/lib/project.mjs';
import { runShell } from './run_shell.mjs';

const tour = fs.readFileSync(path.join(root, 'docs/tour.md'), 'utf8');
const examples = [
  ...tour.matchAll(
    /^## (.*)\n[^`]*?(?:`[^`\n]+`[^`]*?)*```js\n([^]*?)```\n\n```console\n\$ i6 (.*)\n([^]*?)```/gm,
  ),
];

/**
 * An ellipsis stands for part of a line or, on a line of its own, for any number of lines.
 * @param {string} shown
 */
function patternFor(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/^ *…\n/gm, '(?:.*\n)*').replaceAll('…', '.*')}$`);
}

test('every example of the tour is run', () => {
  assert.equal(examples.length, tour.split('```js').length - 1);
});

for (const [, title, source, command, shown] of examples) {
  test(`the tour: ${title}`, () => {
    const { status, stdout, stderr } = runShell(words(command), { 'tour.js': source });
    assert.equal(status, 0, stderr);
    assert.match(stdout, patternFor(shown));
  });
}

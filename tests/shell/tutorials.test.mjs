// Runs the examples of the pages that teach, and checks the output that they show.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, words } from '../../tools/lib/project.mjs';
import { runShell } from './run_shell.mjs';

/**
 * An ellipsis stands for part of a line or, on a line of its own, for any number of lines.
 * @param {string} shown
 */
function patternFor(shown) {
  const escaped = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/^ *…\n/gm, '(?:.*\n)*').replaceAll('…', '.*')}$`);
}

/**
 * Each command on a page runs the last script before it, which is saved under the command's last word.
 * @param {string} text
 */
function examplesIn(text) {
  const examples = [];
  let title = '';
  let source = '';
  const parts = /^#+ (.*)$|^```js\n([^]*?)^```|^```console\n\$ i6 (.*)\n([^]*?)^```/gm;
  for (const [, heading, script, command, shown] of text.matchAll(parts)) {
    if (heading !== undefined) title = heading;
    else if (script !== undefined) source = script;
    else examples.push({ title, source, command: words(command), shown });
  }
  return examples;
}

for (const page of ['tour.md', 'optimizer.md']) {
  const text = fs.readFileSync(path.join(root, 'docs', page), 'utf8');
  const examples = examplesIn(text);

  test(`every example of ${page} is run`, () => {
    assert.ok(examples.length > 0);
    assert.equal(examples.length, text.split('```console').length - 1);
    assert.equal(new Set(examples.map(({ source }) => source)).size, text.split('```js').length - 1);
  });

  for (const { title, source, command, shown } of examples) {
    test(`${page}: ${title}`, () => {
      const { status, stdout, stderr } = runShell(command, { [command[command.length - 1]]: source });
      assert.equal(status, 0, stderr);
      assert.match(stdout, patternFor(shown));
    });
  }
}

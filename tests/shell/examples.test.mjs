import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { listFiles, root, words } from '../../tools/lib/project.mjs';
import { expectedOutputs } from './embedding_examples.mjs';
import { runShell, shell } from './run_shell.mjs';

for (const name of listFiles(path.join(root, 'examples')).filter((file) => file.endsWith('.js'))) {
  test(`${name} runs with the command in its opening comment`, () => {
    const source = fs.readFileSync(path.join(root, 'examples', name), 'utf8');
    const command = /\.\/dev run (.*)/.exec(source)?.[1];
    assert.ok(command);
    const { status, stdout, stderr } = runShell(words(command), { [`examples/${name}`]: source });
    assert.equal(status, 0, stderr);
    assert.notEqual(stdout, '');
  });
}

for (const [name, output] of Object.entries(expectedOutputs)) {
  test(`the embedding example ${name} runs`, () => {
    const program = path.join(path.dirname(shell), 'examples/embedding', name);
    assert.equal(execFileSync(program, { encoding: 'utf8' }), output);
  });
}

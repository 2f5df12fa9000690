// Writes shell/startup_order.ld, the list of the functions that the shell runs as it starts.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';

const usage = `Usage: ./dev startup-order [--shell FILE]

Runs a small script under Valgrind, and lists the functions that it reaches in shell/startup_order.ld.

  --shell FILE  the shell to run (default: build/release/i6)`;

const header = `/* Puts the functions that the shell runs as it starts side by side. Spread over the whole program, they
   would cost a page fault for every 64 KB of it.

   \`./dev startup-order\` writes this file. A name that is stale or missing costs only a little time. */`;

/**
 * The mangled names of the shell's own functions that a run reaches.
 * @param {string} shell
 */
function traceFunctions(shell) {
  const cwd = project.scratchDirectory();
  fs.writeFileSync(path.join(cwd, 'hello.js'), 'console.log("Hello");');
  const tracing = [
    '--tool=callgrind',
    '--demangle=no',
    '--compress-strings=no',
    '--callgrind-out-file=trace',
  ];
  execFileSync('valgrind', ['--quiet', ...tracing, shell, 'hello.js'], { cwd });
  const names = new Set();
  let object = '';
  for (const line of fs.readFileSync(path.join(cwd, 'trace'), 'utf8').split('\n')) {
    if (line.startsWith('ob=')) object = line.slice('ob='.length);
    // After a quote comes the depth of a recursion.
    const name = /^fn=([a-z_][\w.]*)(?:'\d+)?$/i.exec(line)?.[1];
    if (name !== undefined && object === shell) names.add(name);
  }
  return [...names].sort();
}

await project.runMain((args) => {
  const options = project.parseCommandLine(args, { usage, values: ['shell'], switches: [] });
  const shell = fs.realpathSync(project.requireProgram(options.last('shell') ?? project.releaseShell));
  const sections = traceFunctions(shell).map((name) => `    .text.${name}\n`);
  const script = `SECTIONS {\n  .text.startup_path : { *(\n${sections.join('')}  ) }\n} INSERT BEFORE .text;`;
  fs.writeFileSync(path.join(project.root, 'shell/startup_order.ld'), `${header}\n${script}\n`);
  console.log(`Listed ${sections.length} functions.`);
  return true;
});

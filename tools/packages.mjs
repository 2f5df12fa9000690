// Runs each program of tests/packages in Node and in i6, beside the installed packages, and compares the output.
import fs from 'node:fs';
import path from 'node:path';
import * as project from './lib/project.mjs';
import { defaultJobs, forEachInParallel } from './lib/workers.mjs';

const usage = `Usage: ./dev packages [FILTER...] [OPTION...]

Runs the programs whose names contain a filter, or all of them. Some packages need Node 20 or later.

  --shell FILE  the shell to test (default: build/release/i6)
  --node FILE   the Node to compare it with (default: the one that runs this)
  --jobs N      programs to run at once (default: one for each core)`;

const programFolder = path.join(project.root, 'tests/packages');
const installation = path.join(project.buildDirectory, 'tests/packages');
const settings = { seconds: 120, directory: installation, environment: ['TZ=UTC', 'LC_ALL=en_US.UTF-8'] };

/**
 * Says what is wrong, if anything is.
 * @param {import('./lib/workers.mjs').Outcome} expected
 * @param {import('./lib/workers.mjs').Outcome} actual
 */
function compare(expected, actual) {
  if (expected.status !== 0 || expected.stdout === '') return `it fails in Node\n${expected.stderr}`;
  if (actual.status !== 0) return `it fails in i6\n${actual.stderr}`;
  if (actual.stdout === expected.stdout) return undefined;
  const [expectedLines, actualLines] = [expected, actual].map(({ stdout }) => [
    ...stdout.split('\n'),
    '(the end)',
  ]);
  const line = expectedLines.findIndex((text, index) => text !== actualLines[index]);
  return `line ${line + 1} differs\n  Node: ${expectedLines[line]}\n  i6:   ${actualLines[line]}`;
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, { usage, values: ['shell', 'node', 'jobs'], switches: [] });
  const shell = project.requireProgram(options.last('shell') ?? project.releaseShell);
  const node = options.last('node') ?? process.execPath;
  const filters = options.positional.length > 0 ? options.positional : [''];
  const programs = project
    .listFiles(programFolder)
    .filter((file) => /\.[cm]js$/.test(file) && filters.some((filter) => file.includes(filter)));
  if (programs.length === 0) throw new project.UsageError('No program matches');

  let failures = 0;
  await forEachInParallel(programs, options.count('jobs', defaultJobs), async (program, worker) => {
    fs.copyFileSync(path.join(programFolder, program), path.join(installation, program));
    const problem = compare(
      await worker.run([node, program], settings),
      await worker.run([shell, program], settings),
    );
    console.log(problem === undefined ? `ok    ${program}` : `FAIL  ${program}: ${problem}`);
    if (problem !== undefined) failures++;
  });
  console.log(`${programs.length - failures} passed, ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

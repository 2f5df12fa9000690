// Runs programs that use npm packages in Node and in i6, and compares the output: those of tests/packages, beside
// the installed packages, or the bundled jobs of bench/jobs in every tier.
import fs from 'node:fs';
import path from 'node:path';
import { referenceEngine } from '../bench/engines.mjs';
import { writeScript } from '../bench/measure.mjs';
import { bundleJob, jobs } from '../bench/workloads/jobs.mjs';
import * as project from './lib/project.mjs';
import { cachedMode, cachesFor, modes } from './lib/script_tests.mjs';
import { defaultJobs, describeAbnormalEnd, forEachInParallel } from './lib/workers.mjs';

const usage = `Usage: ./dev packages [FILTER...] [OPTION...]

Runs the programs whose names contain a filter, or all of them. Some packages need Node 20 or later.

  --stress      run the small jobs of ./dev bench instead, in every tier, and with collections and
                deoptimizations forced on them
  --shell FILE  the shell to test (default: build/release/i6)
  --node FILE   the Node to compare it with (default: the one that runs this)
  --jobs N      programs to run at once (default: one for each core)`;

const programFolder = path.join(project.root, 'tests/packages');
const installation = path.join(project.buildDirectory, 'tests/packages');
const settings = { seconds: 120, environment: ['TZ=UTC', 'LC_ALL=en_US.UTF-8'] };

// A collection at every allocation, as the script tests have, would take these jobs days.
const stressModes = Object.entries({
  ...modes,
  'gc-stress': ['--gc-interval=1009'],
  'optimized-gc-stress': ['--always-opt', '--gc-interval=4999'],
  verified: ['--gc-interval=100003', '--verify-heap'],
});

const plainModes = Object.entries(modes).filter(([mode]) => mode === 'default' || mode === cachedMode);

/**
 * @typedef {object} Program
 * @property {string} name
 * @property {() => string} write Puts it where it runs, and returns its path.
 */

/** @returns {Program[]} */
function testPrograms() {
  const names = project.listFiles(programFolder).filter((file) => /\.[cm]js$/.test(file));
  return names.map((name) => ({
    name,
    write() {
      fs.copyFileSync(path.join(programFolder, name), path.join(installation, name));
      return path.join(installation, name);
    },
  }));
}

/** @returns {Program[]} */
function benchJobs() {
  return jobs.map(({ name, small }) => ({
    name,
    write() {
      const start = `Promise.resolve(job.run(job.makeInput(1, ${small})))
        .then((result) => console.log(JSON.stringify(result, null, 1)));`;
      return writeScript(`${name}-stress`, `${bundleJob(name)}\n${start}`);
    },
  }));
}

/**
 * Says what is wrong, if anything is.
 * @param {import('./lib/workers.mjs').Outcome} expected
 * @param {import('./lib/workers.mjs').Outcome} actual
 */
function compare(expected, actual) {
  if (expected.status !== 0 || expected.stdout === '') return `it fails in Node\n${expected.stderr}`;
  if (actual.status !== 0)
    return `it fails in i6: ${describeAbnormalEnd(actual) ?? 'an error'}\n${actual.stderr}`;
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
  const options = project.parseCommandLine(args, {
    usage,
    values: ['shell', 'node', 'jobs'],
    switches: ['stress'],
  });
  const shell = project.requireProgram(options.last('shell') ?? project.releaseShell);
  const node = options.last('node') ?? process.execPath;
  const filters = options.positional.length > 0 ? options.positional : [''];
  const isStress = options.has('stress');
  const programs = (isStress ? benchJobs() : testPrograms()).filter(({ name }) =>
    filters.some((filter) => name.includes(filter)),
  );
  if (programs.length === 0) throw new project.UsageError('No program matches');

  let failures = 0;
  await forEachInParallel(programs, options.count('jobs', defaultJobs), async ({ name, write }, worker) => {
    const file = write();
    const run = (/** @type {string[]} */ command, cache = '') =>
      worker.run([...command, path.basename(file)], {
        ...settings,
        environment: [...settings.environment, `I6_CACHE=${cache}`],
        directory: path.dirname(file),
      });
    const expected = await run([node, ...(isStress ? referenceEngine.scriptRunner : [])]);
    const problems = [];
    for (const [mode, flags] of isStress ? stressModes : plainModes) {
      for (const cache of cachesFor(mode)) {
        const problem = compare(expected, await run([shell, ...flags], cache));
        if (problem !== undefined) problems.push(`FAIL  ${[name, ...flags].join(' ')}: ${problem}`);
      }
    }
    console.log(problems.join('\n') || `ok    ${name}`);
    if (problems.length > 0) failures++;
  });
  console.log(`${programs.length - failures} passed, ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

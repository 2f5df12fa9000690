// Runs generated programs in every tier and in Node, and compares what they observe with the interpreter's run.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as project from '../lib/project.mjs';
import { defaultJobs, forEachInParallel } from '../lib/workers.mjs';
import { Comparison } from './comparison.mjs';
import { commonFlags, guestFiles } from './engines.mjs';
import { generatePrograms, planBatches, subjects } from './schedule.mjs';

const leastNodeVersion = 26;
const programsPerProgressLine = 50000;

const usage = `Usage: ./dev fuzz [OPTION...]

Generates programs from consecutive seeds, and compares the interpreter with the other tiers and with Node.
A program that differs, crashes or keeps deoptimizing in one place is reduced and written to a file.

  --seed N          the first seed (default: a random one)
  --count N         how many programs (default: 1000000)
  --subject NAME    only one of ${Object.keys(subjects).join(', ')}
  --all-modes       run each program in every mode of its subject, and not in those whose turn it is
  --node FILE       the Node to compare with (default: the one that runs this, if it is ${leastNodeVersion} or later)
  --no-node         compare the tiers only
  --shell FILE      test this shell as it stands (default: build build/release/i6 and test that)
  --jobs N          batches to run at once (default: one for each core)
  --max-failures N  stop after so many (default: 10)
  --output DIR      where to write failing programs (default: build/fuzz)
  --print           print the programs instead of running them`;

/**
 * @param {import('./comparison.mjs').Failure} failure
 * @param {import('./schedule.mjs').Batch} batch
 * @param {string} directory
 */
function report({ seed, source, mode, problem }, { subject, timeZone }, directory) {
  const file = path.join(directory, `${subject}-${seed}.js`);
  fs.mkdirSync(directory, { recursive: true });
  fs.writeFileSync(file, source);
  const files = [...guestFiles, file].map((name) => path.relative('.', name));
  const command = [`TZ=${timeZone}`, 'i6', ...commonFlags, ...(mode === 'node' ? [] : mode), ...files];
  console.log(`FAIL ${subject} ${seed}${mode === 'node' ? ', against Node' : ''}: ${problem}`);
  console.log(`  ${command.join(' ')}`);
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['seed', 'count', 'subject', 'node', 'shell', 'jobs', 'max-failures', 'output'],
    switches: ['all-modes', 'no-node', 'print'],
  });
  if (options.positional.length > 0) throw new project.UsageError(usage);
  // Programs run in the Node that runs this.
  const node = fs.realpathSync(project.requireProgram(options.last('node') ?? process.execPath));
  if (node !== fs.realpathSync(process.execPath)) {
    const again = [process.argv[1], ...args];
    return spawnSync(node, again, { stdio: 'inherit' }).status === 0;
  }
  const subject = options.last('subject');
  if (subject !== undefined && !Object.hasOwn(subjects, subject))
    throw new project.UsageError(`Unknown subject ${subject}\n\n${usage}`);
  const first = options.count('seed', 1 + Math.floor(Math.random() * 1e9));
  const batches = planBatches(first, options.count('count', 1e6), {
    subject,
    allModes: options.has('all-modes'),
  });
  if (options.has('print')) {
    for (const batch of batches) for (const { source } of generatePrograms(batch)) console.log(source);
    return true;
  }

  const shell = project.requireProgram(options.last('shell') ?? project.releaseShell);
  const isNodeTooOld = parseInt(process.versions.node) < leastNodeVersion;
  const usesNode = !options.has('no-node') && !isNodeTooOld;
  if (isNodeTooOld && !options.has('no-node'))
    console.error(`Node ${process.versions.node} is too old to compare with. --node names another.`);
  // The programs' own rejections, in Node.
  process.on('unhandledRejection', (reason, promise) => {
    if (promise instanceof Promise) throw reason;
  });

  const maxFailures = options.count('max-failures', 10);
  let done = 0;
  let inNode = 0;
  let failures = 0;
  await forEachInParallel(batches, options.count('jobs', defaultJobs), async (batch, worker) => {
    if (failures >= maxFailures) return;
    const modes = batch.modes.filter((mode) => mode !== 'node' || usesNode);
    const comparison = new Comparison(worker, shell, batch.timeZone);
    for await (const failure of comparison.findFailures(generatePrograms(batch), modes)) {
      report(failure, batch, options.last('output') ?? path.join(project.buildDirectory, 'fuzz'));
      if (++failures >= maxFailures) break;
    }
    const count = batch.seeds.length;
    if (modes.includes('node')) inNode += count;
    if ((done += count) % programsPerProgressLine < count)
      console.error(`${done} programs, ${failures} failed`);
  });
  console.log(`${done} programs from seed ${first}, ${inNode} also in Node, ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

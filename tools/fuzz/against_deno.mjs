// Runs generated calls of Temporal in the shell and in Deno, and compares their results.
import fs from 'node:fs';
import path from 'node:path';
import * as project from '../lib/project.mjs';
import { defaultJobs, describeAbnormalEnd, forEachInParallel } from '../lib/workers.mjs';
import { generateTemporalCall, prelude } from './temporal.mjs';

const batchSize = 5000;

const usage = `Usage: ./dev fuzz --temporal [OPTION...]

Generates a call of Temporal from each of a run of seeds, and compares its result with Deno's.

  --seed N          the first seed (default: a random one)
  --count N         how many calls (default: 200000)
  --deno FILE       the Deno to compare with (default: I6_DENO, or else the one on the PATH)
  --shell FILE      test this shell as it stands (default: build build/release/i6 and test that)
  --jobs N          batches to run at once (default: one for each core)
  --max-failures N  print no more than so many (default: 10)
  --print           print the calls as one program instead of running them`;

/**
 * @param {import('../lib/workers.mjs').Worker} worker
 * @param {string[]} command
 * @param {string[]} calls
 * @returns {Promise<string[]>} A line for each call.
 */
async function resultsOf(worker, command, calls) {
  const file = path.join(worker.directory, 'calls.js');
  fs.writeFileSync(file, prelude + calls.join('\n'));
  const outcome = await worker.run([...command, file], { seconds: 60, environment: ['NO_COLOR=1'] });
  const lines = outcome.stdout.split('\n').slice(0, -1);
  if (outcome.status === 0) return lines;
  const end = describeAbnormalEnd(outcome) ?? `exit code ${outcome.status}`;
  throw new project.UsageError(
    `${command[0]} failed (${end}) at or after ${calls[lines.length]}\n${outcome.stderr}`,
  );
}

/** @param {string[]} args */
async function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['seed', 'count', 'deno', 'shell', 'jobs', 'max-failures'],
    switches: ['temporal', 'print'],
  });
  if (options.positional.length > 0) throw new project.UsageError(usage);
  const first = options.count('seed', 1 + Math.floor(Math.random() * 1e9));
  const count = options.count('count', 200000);
  /** @param {number} start */
  const callsFrom = (start) =>
    Array.from({ length: Math.min(batchSize, first + count - start) }, (_, index) =>
      generateTemporalCall(start + index),
    );
  const starts = Array.from(
    { length: Math.ceil(count / batchSize) },
    (_, index) => first + index * batchSize,
  );
  if (options.has('print')) {
    console.log(prelude + starts.flatMap(callsFrom).join('\n'));
    return true;
  }

  const shell = [project.requireProgram(options.last('shell') ?? project.releaseShell)];
  const deno = [options.last('deno') ?? process.env.I6_DENO ?? 'deno', 'run', '--quiet', '--no-config'];
  let errors = 0;
  let failures = 0;
  await forEachInParallel(starts, options.count('jobs', defaultJobs), async (start, worker) => {
    const calls = callsFrom(start);
    const ours = await resultsOf(worker, shell, calls);
    const theirs = await resultsOf(worker, deno, calls);
    errors += ours.filter((result) => result.endsWith('Error')).length;
    for (const [index, call] of calls.entries()) {
      if (ours[index] === theirs[index] || ++failures > options.count('max-failures', 10)) continue;
      console.log(`FAIL ${start + index}: ${call}\n    i6: ${ours[index]}\n  Deno: ${theirs[index]}`);
    }
  });
  console.log(`${count} calls from seed ${first}, of which ${errors} throw: ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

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
 * Where Deno 2.9 departs from the specification, or makes another of its choices. Each recognizes a call and the two results.
 * @type {Record<string, (call: string, ours: string, theirs: string) => boolean>}
 */
const departures = {
  // It measures from the start of the duration and not from the last larger unit, so that P3W becomes P3W1D.
  'rounds up a unit of the calendar that is zero': (call, ours, theirs) => {
    const unit = /smallestUnit: '(month|week|day)/.exec(call)?.[1];
    const lacksUnit = unit !== undefined && !ours.includes(unit[0].toUpperCase());
    return lacksUnit && /^-?P\d/.test(ours) && /^-?P\d/.test(theirs);
  },
  'keeps more digits of a unit than a double has': (call, ours, theirs) => {
    const [first, second] = [ours, theirs].map((text) => Number(/^-?PT([\d.]+)S$/.exec(text)?.[1]));
    return (
      /largestUnit: '(nano|micro)/.test(call) && first > 2 ** 53 / 1e9 && Math.abs(first / second - 1) < 1e-15
    );
  },
  'accepts a unit that is repeated': (call, ours) =>
    ours === 'RangeError' && /Duration\.from\('-?P[^T']*M\d+M/.test(call),
  'refuses a time that only resembles a date': (call, ours, theirs) =>
    theirs === 'RangeError' && /PlainTime\.from\('(\d\d-|\d{4}['[]|\d{4}-\d\d:|\d{6}-)/.test(call),
  // The specification leaves those open.
  'has other Persian leap years after 2120': (call, ours) => /^2[1-9]\d\d-.*persian/.test(ours),
  // Newfoundland used to put its clocks back at a minute past midnight.
  'throws for a time on a date that has come back': (call, ours, theirs) =>
    theirs === 'RangeError' && /St_Johns.*Unit: 'day|St_Johns.*nearChange\(base.*nearChange\(base/.test(call),
};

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
  /** @type {Map<string, number>} */
  const excused = new Map();
  let errors = 0;
  let failures = 0;
  await forEachInParallel(starts, options.count('jobs', defaultJobs), async (start, worker) => {
    const calls = callsFrom(start);
    const ours = await resultsOf(worker, shell, calls);
    const theirs = await resultsOf(worker, deno, calls);
    errors += ours.filter((result) => result.endsWith('Error')).length;
    for (const [index, call] of calls.entries()) {
      if (ours[index] === theirs[index]) continue;
      const departure = Object.keys(departures).find((name) =>
        departures[name](call, ours[index], theirs[index]),
      );
      if (departure !== undefined) excused.set(departure, (excused.get(departure) ?? 0) + 1);
      if (departure !== undefined || ++failures > options.count('max-failures', 10)) continue;
      console.log(`FAIL ${start + index}: ${call}\n    i6: ${ours[index]}\n  Deno: ${theirs[index]}`);
    }
  });
  for (const [name, times] of excused) console.log(`In ${times} calls, Deno ${name}.`);
  console.log(`${count} calls from seed ${first}, of which ${errors} throw: ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

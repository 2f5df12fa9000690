// Runs random programs in every tier, and compares what they observe with what the interpreter's run does.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as project from '../lib/project.mjs';
import { generateProgram } from './generator.mjs';
import { reduce } from './reducer.mjs';

const usage = `Usage: ./dev fuzz [OPTION...]

Generates programs from consecutive seeds and compares each tier with --jitless. A program that differs,
crashes or keeps deoptimizing in one place is reduced and written to a file.

  --seed N       the first seed (default: a random one)
  --count N      how many programs (default: 10000)
  --shell FILE   test this shell as it stands (default: build build/release/i6 and test that)
  --output DIR   where to write failing programs (default: build/fuzz)
  --print        print the programs instead of running them`;

/**
 * @typedef {import('./generator.mjs').Program} Program
 * @typedef {{flags: string[], every: number}} Mode It runs one batch in `every`.
 */

/** @type {Mode[]} */
const modes = [
  { flags: ['--always-baseline', '--no-opt'], every: 1 },
  { flags: ['--single-threaded', '--trace-deopt'], every: 1 },
  { flags: ['--always-opt', '--trace-deopt'], every: 1 },
  { flags: ['--always-opt', '--deopt-every-n-times=7'], every: 4 },
  { flags: ['--single-threaded', '--gc-interval=37'], every: 10 },
];
const harness = path.join(project.root, 'tools/fuzz/harness.js');
const batchSize = 250;
const batchSeconds = 30;
const maxFailures = 10;
// Each of the checks between two effects can fail a few times, and all resume at the same place.
const maxEqualDeoptimizations = 9;

class Runner {
  /** @param {string} shell */
  constructor(shell) {
    this.shell = shell;
    this.file = path.join(project.scratchDirectory(), 'programs.js');
  }

  /** @param {string} source */
  load(source) {
    fs.writeFileSync(this.file, source);
  }

  /**
   * Runs what was loaded. Returns the output of each program by its seed, and how the shell failed, if it did.
   * @param {string[]} flags
   * @param {number} seconds
   */
  run(flags, seconds) {
    const { status, signal, stdout, stderr } = spawnSync(
      this.shell,
      ['--allow-natives-syntax', '--max-heap-size=256', ...flags, harness, this.file],
      { encoding: 'utf8', timeout: seconds * 1000, killSignal: 'SIGKILL', maxBuffer: 1 << 28 },
    );
    const outputs = new Map(stdout.split(/^#(?=\d+$)/m).map((text) => [parseInt(text), text]));
    return {
      outputs,
      crash: status === 0 ? undefined : `${signal ?? `exit code ${status}`} ${stderr.trim()}`,
    };
  }

  /**
   * Says what is wrong with the programs in this mode, if the interpreter can run them.
   * @param {string} source
   * @param {Mode} mode
   * @param {number} seconds
   */
  check(source, mode, seconds) {
    this.load(source);
    const expected = this.run(['--jitless'], seconds);
    if (expected.crash !== undefined) return undefined;
    const actual = this.run(mode.flags, seconds);
    if (actual.crash !== undefined) return `crash: ${actual.crash}`;
    return [...expected.outputs].map(([seed, text]) => compare(text, actual.outputs.get(seed))).find(Boolean);
  }
}

/**
 * @param {string | undefined} expected
 * @param {string | undefined} traced
 */
function compare(expected = '', traced = '') {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const actual = traced.replace(/^\[deopt\] (.*)\n/gm, (_, event) => {
    counts.set(event, (counts.get(event) ?? 0) + 1);
    return '';
  });
  if (actual !== expected) {
    const [wanted, got] = [expected.split('\n'), actual.split('\n')];
    const line = wanted.findIndex((text, index) => text !== got[index]);
    return `difference: in line ${line} of the output\n  expected ${wanted[line]}\n  got      ${got[line]}`;
  }
  const loop = [...counts].find(([, count]) => count > maxEqualDeoptimizations);
  return loop && `deoptimization loop: ${loop[0]}`;
}

/**
 * Yields the failures among a batch of programs, which share one process in each mode.
 * @param {Runner} runner
 * @param {Program[]} programs
 * @param {Mode[]} batchModes
 * @returns {Generator<{seed: number, source: string, mode: Mode, problem: string}>}
 */
function* findFailures(runner, programs, batchModes) {
  const source = programs.map((program) => program.source).join('');
  runner.load(source);
  const expected = runner.run(['--jitless'], batchSeconds);
  if (expected.crash !== undefined) {
    // Halving finds the program that the interpreter cannot run, and keeps the others.
    const half = Math.floor(programs.length / 2);
    if (half === 0) {
      yield { ...programs[0], mode: { flags: ['--jitless'], every: 1 }, problem: `crash: ${expected.crash}` };
    } else {
      yield* findFailures(runner, programs.slice(0, half), batchModes);
      yield* findFailures(runner, programs.slice(half), batchModes);
    }
    return;
  }
  const reported = new Set();
  for (const { mode, outputs, crash } of batchModes.map((each) => ({
    mode: each,
    ...runner.run(each.flags, batchSeconds),
  }))) {
    /** @param {Program} program */
    const problemOf = ({ seed }) => compare(expected.outputs.get(seed), outputs.get(seed));
    const suspects = programs.filter(problemOf);
    let isExplained = suspects.length === 0 && crash === undefined;
    for (const suspect of suspects) {
      const problem = reported.has(suspect) ? undefined : runner.check(suspect.source, mode, 10);
      isExplained ||= reported.has(suspect) || problem !== undefined;
      if (problem === undefined) continue;
      reported.add(suspect);
      const kind = problem.split(':')[0];
      const reduced = reduce(
        suspect.source,
        (text) => runner.check(text, mode, 2)?.startsWith(kind) ?? false,
      );
      yield {
        seed: suspect.seed,
        source: reduced,
        mode,
        problem: runner.check(reduced, mode, 10) ?? problem,
      };
      if (kind === 'crash') break;
    }
    // It takes what the programs before it left behind.
    if (!isExplained) {
      const seed = (suspects[0] ?? programs[0]).seed;
      yield { seed, source, mode, problem: `only in its batch: ${crash ?? problemOf(suspects[0])}` };
    }
  }
}

/** @param {string[]} args */
function main(args) {
  const options = project.parseCommandLine(args, {
    usage,
    values: ['seed', 'count', 'shell', 'output'],
    switches: ['print'],
  });
  const first = options.count('seed', 1 + Math.floor(Math.random() * 1e9));
  const count = options.count('count', 10000);
  if (options.has('print')) {
    for (let index = 0; index < count; index++) console.log(generateProgram(first + index).source);
    return true;
  }
  const runner = new Runner(project.requireProgram(options.last('shell') ?? project.releaseShell));
  const output = options.last('output') ?? path.join(project.buildDirectory, 'fuzz');
  let done = 0;
  let failures = 0;
  for (let batch = 0; done < count && failures < maxFailures; batch++) {
    const start = first + done;
    const programs = Array.from({ length: Math.min(batchSize, count - done) }, (_, i) =>
      generateProgram(start + i),
    );
    // The engine never trusts a built-in again once it has been changed, so such programs run last.
    programs.sort((a, b) => Number(a.patchesBuiltins) - Number(b.patchesBuiltins));
    const batchModes = modes.filter(({ every }) => batch % every === 0);
    for (const { seed, source, mode, problem } of findFailures(runner, programs, batchModes)) {
      const file = path.join(output, `${seed}.js`);
      fs.mkdirSync(output, { recursive: true });
      fs.writeFileSync(file, source);
      const files = [harness, file].map((name) => path.relative('.', name));
      console.log(
        `FAIL seed ${seed}: ${problem}\n  i6 --allow-natives-syntax ${[...mode.flags, ...files].join(' ')}`,
      );
      if (++failures === maxFailures) break;
    }
    done += programs.length;
  }
  console.log(`${done} programs from seed ${first}, ${failures} failed`);
  return failures === 0;
}

await project.runMain(main);

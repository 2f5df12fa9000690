// Finds the programs of a batch that behave differently in some mode than in the interpreter.
import { notInNode, runInNode, runInShell } from './engines.mjs';
import { reduce } from './reducer.mjs';
import { interpreter } from './schedule.mjs';

/**
 * @typedef {import('./schedule.mjs').Mode} Mode
 * @typedef {import('./schedule.mjs').Program} Program
 * @typedef {import('./engines.mjs').Run} Run
 * @typedef {Program & {mode: Mode, problem: string}} Failure The problem starts with its kind and a colon.
 */

// Each of the checks between two effects can fail a few times, and all resume at the same place.
const maxEqualDeoptimizations = 9;

/** @param {string} output */
function splitByProgram(output) {
  return output.split(/^(?=#\d+$)/m);
}

/**
 * @param {string} expected
 * @param {string} actual
 */
function describeDifference(expected, actual) {
  if (actual === expected) return undefined;
  let index = 0;
  while (expected[index] === actual[index]) index++;
  const line = expected.slice(0, index).split('\n').length - 1;
  const start = Math.max(expected.lastIndexOf('\n', index - 1) + 1, index - 60);
  const [wanted, got] = [expected, actual].map((text) => text.slice(start, index + 80).split('\n')[0]);
  return `difference: in line ${line} of the output\n  --jitless: ${wanted}\n  this mode: ${got}`;
}

/**
 * Says what is wrong with the output of one program, if anything is.
 * @param {Mode} mode
 * @param {string} expected
 */
function compare(mode, expected, traced = '') {
  if (mode === 'node') {
    const [ours, theirs] = [expected, traced].map((text) => text.replace(/‹[^›]*›/g, ''));
    return describeDifference(ours, theirs);
  }
  /** @type {Map<string, number>} */
  const counts = new Map();
  const actual = traced.replace(/^\[deopt\] (.*)\n/gm, (_, event) => {
    // A program may well change a prototype at every call.
    if (!event.includes('an assumption changed')) counts.set(event, (counts.get(event) ?? 0) + 1);
    return '';
  });
  const loop = [...counts].find(([, count]) => count > maxEqualDeoptimizations);
  return describeDifference(expected, actual) ?? (loop && `deoptimization loop: ${loop[0]}`);
}

export class Comparison {
  /**
   * @param {import('../lib/workers.mjs').Worker} worker
   * @param {string} shell
   * @param {string} timeZone
   */
  constructor(worker, shell, timeZone) {
    this.worker = worker;
    this.shell = shell;
    this.timeZone = timeZone;
  }

  /**
   * @param {Program[]} programs
   * @param {Mode} mode
   */
  async run(programs, mode) {
    const source = programs.map((program) => program.source).join('');
    // Enough for a build with sanitizers. A program that never ends is met in the interpreter first.
    const seconds = 1 + Math.floor(programs.length / (mode === interpreter ? 40 : 8));
    const conditions = { seconds, timeZone: this.timeZone };
    if (mode === 'node') return runInNode(source, conditions);
    return runInShell(this.worker, [this.shell, ...mode], source, conditions);
  }

  /**
   * What is wrong with one program, alone in a process.
   * @param {Program} program
   * @param {Mode} mode
   */
  async check(program, mode) {
    const expected = await this.run([program], interpreter);
    if (mode === interpreter) return expected.crash;
    if (expected.crash !== undefined) return undefined;
    const actual = await this.run([program], mode);
    return actual.crash ?? compare(mode, expected.output, actual.output);
  }

  /**
   * @param {Program} program
   * @param {Mode} mode
   * @returns {Promise<Failure | undefined>} Nothing if the program does not fail alone.
   */
  async isolate({ seed, source }, mode) {
    const problem = await this.check({ seed, source }, mode);
    if (problem === undefined) return undefined;
    const kind = problem.split(':')[0];
    // Many changes give a program that never ends or does not parse, so those failures would lose their cause.
    if (mode === interpreter && !kind.startsWith('crash')) return { seed, source, mode, problem };
    const reduced = await reduce(source, async (text) =>
      Boolean((await this.check({ seed, source: text }, mode))?.startsWith(kind)),
    );
    return {
      seed,
      source: reduced,
      mode,
      problem: (await this.check({ seed, source: reduced }, mode)) ?? problem,
    };
  }

  /**
   * Halves the programs until one is left that crashes, or neither half does.
   * @param {Program[]} programs
   * @param {Mode} mode
   * @param {string} crash
   * @returns {Promise<Failure>}
   */
  async explainCrash(programs, mode, crash) {
    const middle = programs.length >> 1;
    for (const half of middle > 0 ? [programs.slice(0, middle), programs.slice(middle)] : []) {
      const run = await this.run(half, mode);
      if (run.crash !== undefined) return this.explainCrash(half, mode, run.crash);
    }
    return (
      (middle === 0 && (await this.isolate(programs[0], mode))) ||
      together(programs, programs[0], mode, crash)
    );
  }

  /**
   * The programs share one process in each mode. The search ends at a crash.
   * @param {Program[]} programs
   * @param {Mode[]} modes
   * @returns {AsyncGenerator<Failure>}
   */
  async *findFailures(programs, modes) {
    /** @type {string[]} */
    let expected = [];
    const reported = new Set();
    for (const mode of [interpreter, ...modes]) {
      const { output, crash } = await this.run(programs, mode);
      if (crash !== undefined) return yield this.explainCrash(programs, mode, crash);
      const outputs = splitByProgram(output);
      if (mode === interpreter) expected = outputs;
      for (const [index, program] of programs.entries()) {
        if (outputs[index] === expected[index] || reported.has(program)) continue;
        if (mode === 'node' && program.source.includes(notInNode)) continue;
        const problem = compare(mode, expected[index], outputs[index]);
        if (problem === undefined) continue;
        reported.add(program);
        yield (await this.isolate(program, mode)) ??
          together(programs.slice(0, index + 1), program, mode, problem);
      }
    }
  }
}

/**
 * A failure that takes what other programs have left behind.
 * @param {Program[]} programs
 * @param {Program} culprit
 * @param {Mode} mode
 * @param {string} problem
 * @returns {Failure}
 */
function together(programs, { seed }, mode, problem) {
  const source = programs.map((program) => program.source).join('');
  return { seed, source, mode, problem: `only after other programs: ${problem}` };
}

// What a workload is, and the usual way to measure one: build a script, and run it in a process of its own.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { buildDirectory, root } from '../tools/lib/project.mjs';
import { referenceEngine } from './engines.mjs';

/**
 * @typedef {import('./engines.mjs').Engine} Engine
 * @typedef {{name: string, value: number, output?: string}} Measurement
 * @typedef {{measurements: Measurement[], peakKilobytes: number}} Run
 *
 * @typedef {object} Part One process's worth of work.
 * @property {string} name
 * @property {(engine: Engine) => Run} run Throws if the engine fails or its result is wrong.
 * @property {string[]} [groups] Each group of parts gets a row with its geometric mean.
 * @property {boolean} [slow] Whether --quick leaves it out.
 * @property {string[]} [skippedEngines] Those that lack what it measures.
 *
 * @typedef {object} Workload The default export of each module in workloads/.
 * @property {string} name
 * @property {'score' | 'ms' | 'ns' | 'cost'} unit A higher score is better, and less of the others.
 * @property {string} [total] The label of a last row that holds the geometric mean, if one makes sense.
 * @property {'none' | 'above idle'} [memory] How to report peak memory, if not as it is.
 * @property {(engines: Engine[]) => Engine[]} [engines] Those that it measures, given those asked for.
 * @property {string[]} [rivals] The report also sets i6 beside the best of these engines in each row.
 * @property {Part[]} parts
 *
 * @typedef {object} Check What a module exports instead if it holds i6 to bounds, and compares it with nothing.
 * @property {string} name
 * @property {(command: string[], filter: RegExp) => boolean} check Prints its results.
 */

export const benchDirectory = path.join(buildDirectory, 'bench');
const outputLimit = 1 << 28;
const timeLimitMilliseconds = 900_000;

/** @param {string} file A path below node_modules. */
export function readPackageFile(file) {
  return fs.readFileSync(path.join(benchDirectory, 'node_modules', file), 'utf8');
}

/** @param {string} file A name in guest/. */
export function readGuestFile(file) {
  return fs.readFileSync(path.join(root, 'bench/guest', file), 'utf8');
}

/**
 * Writes a script under build/bench/scripts, where it stays so that it can be profiled.
 * @param {string} name
 * @param {string} source
 */
export function writeScript(name, source, extension = 'js') {
  const file = path.join(benchDirectory, 'scripts', `${name}.${extension}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, source);
  return file;
}

/**
 * Runs a command under GNU time, which knows its peak memory.
 * @param {string[]} command
 */
export function runProcess(command) {
  const { status, stdout, stderr, error } = spawnSync(
    '/usr/bin/time',
    ['--quiet', '--format=\n%M', ...command],
    {
      encoding: 'utf8',
      maxBuffer: outputLimit,
      timeout: timeLimitMilliseconds,
    },
  );
  if (error) throw error;
  const lines = stderr.trimEnd().split('\n');
  const peakKilobytes = Number(lines.pop());
  if (status !== 0)
    throw new Error(
      [`exit code ${status}`, ...lines.slice(0, 8).map((line) => line.slice(0, 200))].join('\n'),
    );
  return { stdout, peakKilobytes };
}

/**
 * @param {Engine} engine
 * @param {string} file
 */
function runScript(engine, file) {
  return runProgram([...engine.command, ...engine.scriptRunner, file]);
}

/**
 * Runs a command that prints measurements as guest/prelude.js does.
 * @param {string[]} command
 * @returns {Run}
 */
export function runProgram(command) {
  const { stdout, peakKilobytes } = runProcess(command);
  return { measurements: measurementsIn(stdout), peakKilobytes };
}

/**
 * @param {string} output
 * @returns {Measurement[]}
 */
export function measurementsIn(output) {
  const measurements = [...output.matchAll(/^measurement ([^\n]*)/gm)].map((match) => JSON.parse(match[1]));
  if (measurements.length === 0) throw new Error('nothing was reported');
  return measurements;
}

/** @param {Engine} engine */
export function idleKilobytes(engine) {
  return runProcess([...engine.command, ...engine.scriptRunner, writeScript('empty', '')]).peakKilobytes;
}

/** Makes a check for a part that Node has not answered beforehand: each output must be the same as the first. */
export function makeAgreementCheck() {
  /** @type {string | undefined} */
  let first;
  /** @param {string | undefined} output */
  return (output) => {
    if (output !== (first ??= output)) throw new Error("the output differs from the first engine's");
  };
}

/** @param {Run} run */
function outputsOf(run) {
  return JSON.stringify(run.measurements.map(({ output }) => output));
}

/**
 * What Node reports for a script. That is kept on disk until the script changes.
 * @param {string} file
 */
function expectedOutputs(file) {
  const hash = createHash('sha1').update(fs.readFileSync(file)).digest('hex');
  const saved = path.join(benchDirectory, 'expected', hash);
  if (!fs.existsSync(saved)) {
    fs.mkdirSync(path.dirname(saved), { recursive: true });
    fs.writeFileSync(saved, outputsOf(runScript(referenceEngine, file)));
  }
  return fs.readFileSync(saved, 'utf8');
}

/**
 * Makes a part out of a script that times itself and calls reportMeasurement (see guest/prelude.js).
 * @param {string} name
 * @param {() => string[]} makeSources
 * @param {ReturnType<typeof makeAgreementCheck>} [checkAgreement] For a script that Node may not be able to run.
 * @returns {Part}
 */
export function scriptPart(name, makeSources, checkAgreement) {
  /** @type {string | undefined} */
  let file;
  return {
    name,
    run(engine) {
      file ??= writeScript(name, [readGuestFile('prelude.js'), ...makeSources()].join('\n'));
      const run = runScript(engine, file);
      const hasOutput = run.measurements.some(({ output }) => output !== undefined);
      if (checkAgreement) checkAgreement(outputsOf(run));
      else if (hasOutput && outputsOf(run) !== expectedOutputs(file))
        throw new Error("the output differs from Node's");
      return run;
    },
  };
}

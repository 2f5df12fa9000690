// What a workload is, and the usual way to measure one: build a script, and run it in a process of its own.
import { spawnSync } from 'node:child_process';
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
 *
 * @typedef {object} Workload The default export of each module in workloads/.
 * @property {string} name
 * @property {'score' | 'ms'} unit A higher score is better, and a lower time.
 * @property {string} [total] The label of a last row that holds the geometric mean, if one makes sense.
 * @property {Part[]} parts
 */

const benchDirectory = path.join(buildDirectory, 'bench');
const outputLimit = 1 << 28;
const timeLimitMilliseconds = 600_000;

/** @param {string} file A path below node_modules. */
export function readPackageFile(file) {
  return fs.readFileSync(path.join(benchDirectory, 'node_modules', file), 'utf8');
}

/**
 * Writes a script under build/bench/scripts, where it stays so that it can be profiled.
 * @param {string} name
 * @param {string} source
 */
export function writeScript(name, source) {
  const file = path.join(benchDirectory, 'scripts', `${name}.js`);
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
 * @returns {Run}
 */
function runScript(engine, file) {
  const { stdout, peakKilobytes } = runProcess([...engine.command, ...engine.scriptRunner, file]);
  const measurements = [...stdout.matchAll(/^measurement ([^\n]*)/gm)].map((match) => JSON.parse(match[1]));
  if (measurements.length === 0) throw new Error('nothing was reported');
  return { measurements, peakKilobytes };
}

/**
 * Makes a part out of a script that times itself and calls reportMeasurement (see guest/prelude.js).
 * @param {string} name
 * @param {() => string[]} makeSources
 * @returns {Part}
 */
export function scriptPart(name, makeSources) {
  /** @type {string | undefined} */
  let file;
  /** @type {string | undefined} */
  let expected;
  /** @param {Run} run */
  const outputsOf = (run) => JSON.stringify(run.measurements.map(({ output }) => output));
  return {
    name,
    run(engine) {
      const prelude = fs.readFileSync(path.join(root, 'bench/guest/prelude.js'), 'utf8');
      file ??= writeScript(name, [prelude, ...makeSources()].join('\n'));
      const run = runScript(engine, file);
      if (run.measurements.some(({ output }) => output !== undefined)) {
        expected ??= outputsOf(runScript(referenceEngine, file));
        if (outputsOf(run) !== expected) throw new Error("the output differs from Node's");
      }
      return run;
    },
  };
}

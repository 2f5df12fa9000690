// The jobs, at three quarters of their large size, in a new process. Each engine has the best start that it offers:
// i6 a snapshot, and Node and Deno their code caches. All were made by running the job on other input. The time is the whole
// process's, less what making the input and checking the result take.
import fs from 'node:fs';
import path from 'node:path';
import { benchDirectory, makeAgreementCheck, readGuestFile, runProgram, writeScript } from '../measure.mjs';
import { bundleJob, jobs } from './jobs.mjs';

/**
 * @param {number} seed
 * @param {number} size
 */
function runOnce(seed, size) {
  return `(async () => {
    let start = performance.now();
    const input = job.makeInput(${seed}, ${size});
    const untimed = performance.now() - start;
    const result = await job.run(input);
    start = performance.now();
    const output = digest(result);
    reportMeasurement('untimed', untimed + performance.now() - start, output);
  })();`;
}

/**
 * Returns the command that runs the job, after it has filled the engine's cache.
 * @param {import('../engines.mjs').Engine} engine
 * @param {string} name
 * @param {number} size
 */
function prepare({ name: engineName, command }, name, size) {
  const library = `${readGuestFile('prelude.js')}\n${bundleJob(name)}`;
  const cache = path.join(benchDirectory, 'warm-cache');
  fs.rmSync(cache, { recursive: true, force: true });
  if (engineName === 'i6') {
    const preload = writeScript('warm-library', `${library}\n${runOnce(2, size)}`);
    const start = [...command, `--preload=${preload}`, `--snapshot=${cache}`];
    runProgram([...start, '-e', '']);
    return [...start, writeScript('warm-main', runOnce(1, size))];
  }
  const module = writeScript('warm-library', library, 'cjs');
  const start = ['env', `${engineName === 'deno' ? 'DENO_DIR' : 'NODE_COMPILE_CACHE'}=${cache}`, ...command];
  /** @param {number} seed */
  const main = (seed) =>
    writeScript('warm-main', `require(${JSON.stringify(module)});\n${runOnce(seed, size)}`, 'cjs');
  runProgram([...start, main(2)]);
  return [...start, main(1)];
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'warm',
  unit: 'ms',
  total: 'geometric mean',
  memory: 'none',
  engines: (engines) => engines.filter(({ name }) => ['i6', 'node', 'deno'].includes(name)),
  parts: jobs.map(({ name, large }) => {
    const checkAgreement = makeAgreementCheck();
    return {
      name: `${name}-warm`,
      slow: true,
      run(engine) {
        const command = prepare(engine, name, Math.ceil(large * 0.75));
        const start = performance.now();
        const { measurements, peakKilobytes } = runProgram(command);
        const [{ value, output }] = measurements;
        if (measurements.length > 1) throw new Error('the snapshot was not used');
        checkAgreement(output);
        return { measurements: [{ name, value: performance.now() - start - value }], peakKilobytes };
      },
    };
  }),
};

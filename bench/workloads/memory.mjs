// The collector: the sizes of things, allocation-heavy work, pauses, and long runs. `jobs` and `octane` give
// the peak memory of real programs.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../tools/lib/project.mjs';
import { measurementsIn, readGuestFile, runProcess, scriptPart, writeScript } from '../measure.mjs';

/**
 * @typedef {import('../engines.mjs').Engine} Engine
 * @typedef {import('../measure.mjs').Part} Part
 */

/** @param {string} name */
function readScript(name) {
  return fs.readFileSync(path.join(root, 'bench/memory', name), 'utf8');
}

/**
 * Runs one call of large_heaps.js.
 * @param {Engine} engine
 * @param {string} call
 * @param {string[]} flags
 */
function runLarge({ name, command, scriptRunner }, call, flags = []) {
  const file = writeScript(
    'large_heaps',
    [readGuestFile('prelude.js'), readScript('large_heaps.js'), call].join('\n'),
  );
  const limit = `--max-old-space-size=${name.startsWith('i6') ? 3072 : 8192}`;
  const allFlags = name === 'deno' ? [`--v8-flags=${[limit, ...flags].join()}`] : [limit, ...flags];
  return runProcess([...command, ...allFlags, ...scriptRunner, file]);
}

/**
 * The peak memory for twice as many, less that for the count, leaves out the engine and its young generation.
 * @param {string} kind
 * @param {number} count
 * @returns {Part}
 */
function sizePart(kind, count) {
  return {
    name: kind,
    groups: ['bytes'],
    run(engine) {
      const [few, many] = [count, count * 2].map(
        (n) => runLarge(engine, `keep('${kind}', ${n})`).peakKilobytes,
      );
      const value = ((many - few) * 1024) / count;
      return { measurements: [{ name: `bytes for each ${kind}`, value }], peakKilobytes: many };
    },
  };
}

/**
 * V8 traces neither its steps of marking nor those of sweeping, so ours are left out of the percentile.
 * @type {Part}
 */
const pauses = {
  name: 'pauses',
  slow: true,
  run(engine) {
    const { stdout, peakKilobytes } = runLarge(engine, 'churn(500)', ['--trace-gc']);
    const lines = stdout
      .slice(stdout.indexOf('churn starts'))
      .matchAll(/^\[.*?, (?:pooled: \S+ MB, )?([\d.]+) (?:\/ [\d.]+ )?ms/gm);
    const all = [...lines].map(([line, time]) => ({ isStep: line.includes(' step '), time: Number(time) }));
    const times = all.flatMap(({ isStep, time }) => (isStep ? [] : [time])).sort((a, b) => a - b);
    const measurements = [
      { name: 'longest pause, ms', value: all.reduce((longest, { time }) => Math.max(longest, time), 0) },
      { name: '99th percentile of pauses, ms', value: times[Math.floor(times.length * 0.99)] },
    ];
    return { measurements: [...measurements, ...measurementsIn(stdout)], peakKilobytes };
  },
};

/**
 * @param {number} megabytes
 * @returns {Part}
 */
function growthPart(megabytes) {
  return {
    name: `growth-${megabytes}`,
    slow: megabytes > 1000,
    run(engine) {
      const { stdout, peakKilobytes } = runLarge(engine, `measureGrowth(${megabytes})`);
      return { measurements: measurementsIn(stdout), peakKilobytes };
    },
  };
}

/** @type {Part} */
const invention = {
  name: 'invention',
  slow: true,
  run(engine) {
    const measurements = [30, 600].map((seconds) => ({
      name: `peak MB in ${seconds} s of new code and keys`,
      value: runLarge(engine, `invent(${seconds})`).peakKilobytes / 1024,
    }));
    return { measurements, peakKilobytes: measurements[1].value * 1024 };
  },
};

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'memory',
  unit: 'cost',
  engines: (engines) =>
    engines.filter(({ name }) => ['i6', 'node', 'deno'].includes(name) || name.startsWith('i6 ')),
  parts: [
    ...['object', 'closure', 'string', 'Map entry'].map((kind) => sizePart(kind, 6e6)),
    sizePart('array element', 4e7),
    ...['binaryTrees', 'lruCache', 'growingGraph', 'stringBuilding'].map((name) => ({
      ...scriptPart(name, () => [readScript('allocation.js'), `measureAllocation('${name}');`]),
      groups: ['allocation-heavy work in ms'],
    })),
    pauses,
    growthPart(200),
    growthPart(2048),
    invention,
  ],
};

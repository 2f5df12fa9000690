// What following the first finding of --explain gains on the programs in ../explain, and what --explain costs.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../tools/lib/project.mjs';
import { runProcess } from '../measure.mjs';

const folder = path.join(root, 'bench/explain');

/** @param {string[]} command */
function time(command) {
  const start = performance.now();
  const run = runProcess(command);
  return { ...run, value: performance.now() - start };
}

/**
 * @param {string} name
 * @returns {import('../measure.mjs').Part}
 */
function part(name) {
  return {
    name,
    run({ command }) {
      const file = path.join(folder, `${name}.js`);
      const runs = {
        slow: time([...command, file]),
        'with --explain': time([...command, '--explain', file]),
        fixed: time([...command, path.join(folder, `${name}.fixed.js`)]),
      };
      if (runs.fixed.stdout !== runs.slow.stdout) throw new Error('the fixed program has another result');
      const measurements = Object.entries(runs).map(([label, { value }]) => ({
        name: `${name}: ${label}`,
        value,
      }));
      return { measurements, peakKilobytes: runs.slow.peakKilobytes };
    },
  };
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'explain',
  unit: 'ms',
  memory: 'none',
  engines: (engines) => engines.filter(({ name }) => name === 'i6'),
  parts: fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.fixed.js'))
    .map((file) => part(path.basename(file, '.fixed.js'))),
};

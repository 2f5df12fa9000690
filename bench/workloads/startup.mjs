// The time from starting an engine on an empty file to its exit.
import { quote } from '../../tools/lib/workers.mjs';
import { runProcess, writeScript } from '../measure.mjs';

const starts = 100;

/**
 * Node's own cost of spawning would swamp a start of one millisecond, so a shell runs the loop.
 * @param {string} command
 */
function timeLoop(command) {
  const start = performance.now();
  runProcess(['sh', '-ec', `${command}\n`.repeat(starts)]);
  return performance.now() - start;
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'startup',
  unit: 'ms',
  parts: [
    {
      name: 'empty',
      run(engine) {
        const command = [...engine.command, writeScript('empty', '')];
        const { peakKilobytes } = runProcess(command);
        const value = (timeLoop(command.map(quote).join(' ')) - timeLoop(':')) / starts;
        return { measurements: [{ name: 'empty file', value }], peakKilobytes };
      },
    },
  ],
};

// Checks that the limits hold. The scripts are in ../runaway/.
import { spawnSync } from 'node:child_process';
import { writeScript } from '../measure.mjs';
import { longCalls, longPasses } from '../runaway/long_calls.mjs';
import { collisions, eventScripts, families, prelude } from '../runaway/scripts.mjs';

const limits = ['--timeout=1', '--max-heap-size=64'];
const maxOverrunSeconds = 0.2;
const maxPassSeconds = 1.5;
const maxMegabytes = 128;
const [success, uncaughtError, limitReached] = [0, 1, 3];

/**
 * @typedef {{overrun: number, seconds: number, megabytes: number, outcome: string, holds: boolean}} Verdict
 * @typedef {{name: string, judge: (command: string[]) => Verdict}} Trial
 */

/**
 * On a busy machine a process runs for only a share of the time, by which its delays are scaled.
 * @param {string[]} command
 */
function run(command) {
  const timed = [
    '--quiet',
    '--format=\n%e %U %S %M',
    'timeout',
    '--foreground',
    '--signal=KILL',
    '15',
    ...command,
  ];
  const { status, stderr } = spawnSync('/usr/bin/time', timed, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const lines = stderr.trimEnd().split('\n');
  const [seconds, user, system, kilobytes] = (lines.pop() ?? '').split(' ').map(Number);
  const message = (lines.filter((line) => /^\S/.test(line)).at(-1) ?? '').slice(0, 60);
  const outcome = status !== null && status <= limitReached ? message : `killed (${status}) ${message}`;
  const share = Math.min(1, (user + system) / Math.max(seconds, 0.01));
  return { status, seconds, share, megabytes: kilobytes / 1024, outcome };
}

/** @param {string | [string, string]} script */
function split(script) {
  return typeof script === 'string' ? { setUp: '', body: script } : { setUp: script[0], body: script[1] };
}

/**
 * @param {string} name
 * @param {string} source
 * @param {number[]} exitCodes Those that are right.
 * @returns {Trial}
 */
function underLimits(name, source, exitCodes) {
  return {
    name,
    judge([shell, ...flags]) {
      const file = writeScript(`runaway/${name}`, prelude + source);
      const options = [...limits, ...flags];
      const timeout = Number(
        options
          .filter((flag) => flag.startsWith('--timeout='))
          .at(-1)
          ?.split('=')[1],
      );
      const { status, seconds, share, megabytes, outcome } = run([shell, ...options, file]);
      const overrun = Math.max(0, seconds - timeout) * share;
      const holds =
        exitCodes.includes(status ?? -1) && overrun <= maxOverrunSeconds && megabytes <= maxMegabytes;
      return { overrun, seconds, megabytes, outcome, holds };
    },
  };
}

/**
 * A worker with the default heap limit starts the call, and the main thread times how long it takes to stop.
 * @param {string} name
 * @param {string | [string, string]} script
 * @param {number} maxSeconds
 * @returns {Trial}
 */
function interrupted(name, script, maxSeconds) {
  const { setUp, body } = split(script);
  const worker = `${prelude} ${setUp}; postMessage(0); for (;;) try { ${body} } catch {}`;
  const source = `
    const worker = new Worker(${JSON.stringify(worker)}, { type: 'string' });
    worker.getMessage();
    setTimeout(() => {
      const start = performance.now();
      worker.terminateAndWait();
      printErr((performance.now() - start) / 1000);
    }, 30);`;
  return {
    name,
    judge(command) {
      const { status, seconds, share, outcome } = run([...command, writeScript(`runaway/${name}`, source)]);
      const overrun = (status === success ? Number(outcome) : seconds) * share;
      const holds = status === success && overrun <= maxSeconds;
      return { overrun, seconds, megabytes: 0, outcome: status === success ? 'stopped' : outcome, holds };
    },
  };
}

/** @type {Trial[]} */
const trials = [
  ...Object.entries(families).flatMap(([family, scripts]) =>
    Object.entries(scripts).map(([name, script]) => {
      const { setUp, body } = split(script);
      return underLimits(`${family}/${name}`, `${setUp}; for (;;) try { ${body} } catch {}`, [limitReached]);
    }),
  ),
  ...Object.entries(eventScripts).map(([name, source]) =>
    underLimits(`event/${name}`, source, [uncaughtError, limitReached]),
  ),
  ...Object.entries(collisions).map(([name, source]) => underLimits(`collision/${name}`, source, [success])),
  ...Object.entries(longCalls).map(([name, script]) =>
    interrupted(`large/${name}`, script, maxOverrunSeconds),
  ),
  ...Object.entries(longPasses).map(([name, script]) => interrupted(`pass/${name}`, script, maxPassSeconds)),
];

/**
 * @param {string} name
 * @param {Verdict} verdict
 */
function describe(name, { seconds, overrun, megabytes, outcome, holds }) {
  const memory = megabytes === 0 ? '' : `${megabytes.toFixed(0)} MB`;
  const figures = `${seconds.toFixed(2).padStart(6)} s, ${overrun.toFixed(2)} s late ${memory.padStart(8)}`;
  return `${holds ? 'ok  ' : 'FAIL'} ${name.padEnd(32)} ${figures}  ${outcome}`;
}

/** @type {import('../measure.mjs').Check} */
export default {
  name: 'runaway',
  check(command, filter) {
    const results = trials
      .filter(({ name }) => filter.test(name))
      .map(({ name, judge }) => {
        const verdict = judge(command);
        console.log(describe(name, verdict));
        return { name, verdict };
      });
    for (const figure of /** @type {const} */ (['overrun', 'megabytes'])) {
      const [worst] = [...results].sort((left, right) => right.verdict[figure] - left.verdict[figure]);
      if (worst) console.log(`\nThe worst by ${figure}:\n${describe(worst.name, worst.verdict)}`);
    }
    const failures = results.filter(({ verdict }) => !verdict.holds).length;
    console.log(`\n${results.length - failures} of ${results.length} stayed within the bounds.`);
    return results.length > 0 && failures === 0;
  },
};

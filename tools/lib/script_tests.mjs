// Script tests: the modes they run in, their header comments, and what counts as a pass.
// tests/README.md describes the header for people who write tests.
import { scratchDirectory, words } from './project.mjs';
import { describeAbnormalEnd } from './workers.mjs';

/**
 * Every script test runs once with each of these sets of flags.
 * @type {Record<string, string[]>}
 */
export const modes = {
  default: [],
  baseline: ['--always-baseline', '--no-opt'],
  optimized: ['--always-opt'],
  deoptimized: ['--always-opt', '--deopt-every-n-times=7'],
  jitless: ['--jitless'],
  'gc-stress': ['--gc-interval=1', '--verify-heap'],
  cached: ['--always-cache'],
};

export const cachedMode = 'cached';

/**
 * The value of I6_CACHE for each run of a test. In one mode there are two runs, with a cold and a warm code cache.
 * @param {string} mode
 */
export function cachesFor(mode) {
  if (mode !== cachedMode) return [''];
  const folder = scratchDirectory();
  return [folder, folder];
}

export const commonFlags = ['--allow-natives-syntax', '--expose-gc'];

/**
 * @typedef {object} Header
 * @property {string[]} flags
 * @property {string[]} environment
 * @property {string[]} skippedModes
 * @property {number} exitCode
 * @property {string[]} output The exact lines of standard output, if any are given.
 * @property {string[]} errorTexts Texts that standard error must contain.
 */

/**
 * Reads the `// Key: value` lines among the comments that open a test.
 * @param {string} source
 * @returns {Header}
 */
export function parseHeader(source) {
  const comments = /^(?:[ \t]*(?:\/\/.*)?\r?\n)*/.exec(source)?.[0] ?? '';
  /** @param {string} key */
  const values = (key) =>
    [...comments.matchAll(new RegExp(`^// ${key}: ?(.*)$`, 'gm'))].map((match) => match[1]);
  return {
    flags: values('Flags').flatMap(words),
    environment: values('Env').flatMap(words),
    skippedModes: values('Skip').flatMap(parseSkip),
    exitCode: Number(values('Exit')[0] ?? 0),
    output: values('Output'),
    errorTexts: values('Stderr'),
  };
}

/** @param {string} text */
function parseSkip(text) {
  const [, list] = /^([^(]+)\(.+\)/.exec(text) ?? [];
  if (!list) throw new Error(`"Skip: ${text}" needs a reason in parentheses`);
  const names = words(list.replaceAll(',', ' '));
  const unknown = names.find((name) => !(name in modes));
  if (unknown)
    throw new Error(`"Skip: ${text}" names no mode. The modes are ${Object.keys(modes).join(', ')}.`);
  return names;
}

/**
 * Says why a run failed, or returns undefined if it passed.
 * @param {Header} header
 * @param {import('./workers.mjs').Outcome} outcome
 */
export function judge(header, outcome) {
  const abnormalEnd = describeAbnormalEnd(outcome);
  if (abnormalEnd) return abnormalEnd;
  if (outcome.status !== header.exitCode) return `exit code ${outcome.status}, expected ${header.exitCode}`;

  // testAsync in tests/js/_assert.js prints these marks.
  const lines = outcome.stdout.replace(/\n$/, '').split('\n');
  const unfinished = lines.find(
    (line) => line.startsWith('[async started] ') && !lines.includes(line.replace('started', 'finished')),
  );
  if (unfinished) return `never finished: ${unfinished}`;

  const output = lines.filter((line) => !/^\[async (started|finished)\] /.test(line));
  if (header.output.length > 0) {
    for (let i = 0; i < Math.max(output.length, header.output.length); i++) {
      if (output[i] === header.output[i]) continue;
      return `output line ${i + 1} is ${JSON.stringify(output[i])}, expected ${JSON.stringify(header.output[i])}`;
    }
  }
  const missing = header.errorTexts.find((text) => !outcome.stderr.includes(text));
  return missing && `standard error lacks ${JSON.stringify(missing)}`;
}

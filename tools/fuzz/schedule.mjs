// Which programs a seed stands for, and what they are compared in. Running every program in every mode would
// cost several times as much, so batches of programs take turns.
import { generateDates, generateNumbers } from './formats.mjs';
import { generateLanguage } from './language.mjs';
import { generateLifetimes } from './lifetimes.mjs';
import { generateRegExp } from './regexps.mjs';

/**
 * @typedef {string[] | 'node'} Mode The shell's flags, or Node in place of the shell.
 * @typedef {{seed: number, source: string}} Program
 * @typedef {{subject: string, seeds: number[], modes: Mode[], timeZone: string}} Batch
 */

/** @type {Record<string, (seed: number) => string[]>} */
export const subjects = {
  language: generateLanguage,
  lifetimes: generateLifetimes,
  regexps: generateRegExp,
  numbers: generateNumbers,
  dates: generateDates,
};

/** What every other mode must agree with. */
export const interpreter = ['--jitless'];
const baseline = ['--always-baseline', '--no-opt'];
const optimizer = ['--single-threaded', '--trace-deopt'];
const inBackground = ['--trace-deopt'];
const deoptimizing = ['--single-threaded', '--deopt-every-n-times=7'];
const collecting = ['--single-threaded', '--gc-interval=37'];

/** @type {{batches: number, subject: string, modes: Mode[]}[]} */
const turns = [
  { batches: 6, subject: 'language', modes: [optimizer] },
  { batches: 7, subject: 'language', modes: [inBackground] },
  { batches: 10, subject: 'language', modes: [optimizer, 'node'] },
  { batches: 5, subject: 'language', modes: [['--always-baseline', '--single-threaded']] },
  { batches: 4, subject: 'language', modes: [['--always-opt']] },
  { batches: 2, subject: 'language', modes: [deoptimizing] },
  { batches: 2, subject: 'language', modes: [collecting] },
  { batches: 2, subject: 'lifetimes', modes: [optimizer, deoptimizing, 'node'] },
  { batches: 2, subject: 'lifetimes', modes: [inBackground, collecting] },
  { batches: 6, subject: 'regexps', modes: [baseline, 'node'] },
  { batches: 2, subject: 'numbers', modes: ['node'] },
  { batches: 2, subject: 'dates', modes: ['node'] },
];

// Their rules are the same in every recent release of the zone data.
const timeZones = [
  'UTC',
  'America/New_York',
  'Europe/London',
  'Australia/Lord_Howe',
  'Asia/Kathmandu',
  'America/St_Johns',
  'Pacific/Apia',
];
const batchSize = 500;
// A prime that divides no number of turns, so that a short run gets a mixture and a long one gets them all.
const stride = 37;

/**
 * @param {number} first
 * @param {number} count
 * @param {{subject?: string, allModes: boolean}} choices
 */
export function planBatches(first, count, { subject, allModes }) {
  const rota = turns
    .filter((turn) => turn.subject === (subject ?? turn.subject))
    .flatMap((turn) => Array(turn.batches).fill(turn));
  /** @type {Batch[]} */
  const batches = [];
  for (let seed = first; seed < first + count; ) {
    const number = Math.floor(seed / batchSize);
    const end = Math.min((number + 1) * batchSize, first + count);
    const turn = rota[(number * stride) % rota.length];
    const related = allModes ? turns.filter((other) => other.subject === turn.subject) : [turn];
    batches.push({
      subject: turn.subject,
      seeds: Array.from({ length: end - seed }, (_, index) => seed + index),
      modes: [...new Set(related.flatMap(({ modes }) => modes))],
      timeZone: timeZones[number % timeZones.length],
    });
    seed = end;
  }
  return batches;
}

/**
 * @param {Batch} batch
 * @returns {Program[]}
 */
export function generatePrograms({ subject, seeds }) {
  const programs = seeds.map((seed) => ({
    seed,
    source: `program(${seed}, function () {\n${subjects[subject](seed).join('\n')}\n});\n`,
  }));
  // The engine never trusts a built-in again once it has been changed, so such programs run last.
  const patching = programs.filter(({ source }) => source.includes('\npatch('));
  return [...programs.filter((program) => !patching.includes(program)), ...patching];
}

// The engines that can be measured, and how each is found.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root, words } from '../tools/lib/project.mjs';

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {string[]} command The program and its flags.
 * @property {string[]} scriptRunner What goes before a file's name to run it as a classic script.
 */

const runAsScript = [path.join(root, 'bench/guest/run_as_script.cjs')];
const node = {
  program: 'node',
  install: 'micromamba install -c conda-forge nodejs=26',
  scriptRunner: runAsScript,
};
const peers = [
  { name: 'node', ...node, flags: [] },
  // V8 with an interpreter and a baseline compiler only.
  { name: 'node-baseline', ...node, flags: ['--no-turbofan', '--no-maglev', '--no-validate-asm'] },
  {
    name: 'deno',
    program: 'deno',
    install: 'npm install -g deno',
    scriptRunner: runAsScript,
    flags: ['run', '--quiet', '--no-config', '--allow-read'],
  },
  { name: 'bun', program: 'bun', install: 'npm install -g bun', scriptRunner: runAsScript, flags: [] },
  {
    name: 'qjs',
    program: 'qjs',
    install: 'micromamba install -c conda-forge quickjs',
    scriptRunner: ['--script'],
    flags: [],
  },
];
const ownEngines = [
  { name: 'i6', flags: [] },
  { name: 'i6-jitless', flags: ['--jitless'] },
];

export const engineNames = [...ownEngines, ...peers].map(({ name }) => name);

/** The Node that runs this script, whose output the engines must match. */
export const referenceEngine = { name: 'reference', command: [process.execPath], scriptRunner: runAsScript };

/** @param {string} program */
function settingFor(program) {
  return `I6_${program.toUpperCase()}`;
}

/** @param {string} program */
function locate(program) {
  const setting = process.env[settingFor(program)];
  const folders = (process.env.PATH ?? '').split(':');
  return (setting ? [setting] : folders.map((folder) => path.join(folder, program))).find(fs.existsSync);
}

/**
 * Finds the named engines, and says how to install those that are missing.
 * @param {string[]} names
 * @param {string} shell The path of i6.
 * @param {string[]} extraFlagSets Each makes one more engine out of i6.
 * @returns {Engine[]}
 */
export function findEngines(names, shell, extraFlagSets) {
  const own = [
    ...ownEngines.filter(({ name }) => names.includes(name)),
    ...extraFlagSets.map((flags) => ({ name: `i6 ${flags}`, flags: words(flags) })),
  ].map(({ name, flags }) => ({ name, command: [shell, ...flags], scriptRunner: [] }));

  const found = peers
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, program, install, flags, scriptRunner }) => {
      const file = locate(program);
      if (file) return [{ name, command: [file, ...flags], scriptRunner }];
      console.log(`${name} is missing. Install it (${install}), or set ${settingFor(program)} to its path.`);
      return [];
    });
  return [...own, ...found];
}

/** @param {Engine} engine */
export function versionOf({ name, command }) {
  // QuickJS has no --version. It prints one at the top of its help, and exits with 1.
  const script = `"$0" ${name === 'qjs' ? '--help' : '--version'} 2>&1 | head -n 1`;
  return execFileSync('sh', ['-c', script, command[0]], { encoding: 'utf8' }).trim();
}

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { releaseShell, scratchDirectory } from '../../tools/lib/project.mjs';

export const shell = process.env.I6 ?? releaseShell;
/** A sanitizer multiplies the memory and the stack that the shell uses. */
export const isSanitized = /__[at]san_init/.test(fs.readFileSync(shell, 'latin1'));

/** @typedef {Record<string, string | Buffer | {linkTo: string}>} Files By path. */

/** @param {Files} files Makes a new directory that holds them. */
export function directoryWith(files) {
  const directory = fs.realpathSync(scratchDirectory());
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(directory, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof contents === 'object' && 'linkTo' in contents) fs.symlinkSync(contents.linkTo, file);
    else fs.writeFileSync(file, contents);
  }
  return directory;
}

/**
 * Runs i6 in a new directory that holds the given files.
 * @param {string[]} args
 * @param {Files} files
 * @param {string} input
 * @param {Record<string, string>} environment
 */
export function runShell(args, files = {}, input = '', environment = {}) {
  return runShellIn(directoryWith(files), args, input, environment);
}

/**
 * @param {string} cwd
 * @param {string[]} args
 * @param {string} input
 * @param {Record<string, string>} environment
 */
export function runShellIn(cwd, args, input = '', environment = {}) {
  const { status, stdout, stderr } = spawnSync(shell, args, {
    cwd,
    input,
    env: { ...process.env, ...environment },
    encoding: 'utf8',
    timeout: 60_000,
  });
  return { status, stdout, stderr };
}

/**
 * Runs i6 with an option that writes a file, and returns that file's text.
 * @param {string} option
 * @param {string} name
 * @param {string[]} args
 * @param {Files} files
 */
export function runForFile(option, name, args, files) {
  const file = path.join(scratchDirectory(), name);
  const { status, stderr } = runShell([`${option}=${file}`, ...args], files);
  if (status !== 0) throw new Error(`exit code ${status}\n${stderr}`);
  return fs.readFileSync(file, 'utf8');
}

/** @param {string} stdout */
export function success(stdout) {
  return { status: 0, stdout, stderr: '' };
}

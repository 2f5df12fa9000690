import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { releaseShell, scratchDirectory } from '../../tools/lib/project.mjs';

export const shell = process.env.I6 ?? releaseShell;
/** A sanitizer multiplies the memory and the stack that the shell uses. */
export const isSanitized = /__[at]san_init/.test(fs.readFileSync(shell, 'latin1'));

/**
 * Runs i6 in a new directory that holds the given files.
 * @param {string[]} args
 * @param {Record<string, string | Buffer>} files
 * @param {string} input
 * @param {Record<string, string>} environment
 */
export function runShell(args, files = {}, input = '', environment = {}) {
  const cwd = scratchDirectory();
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), contents);
  }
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
 * @param {Record<string, string>} files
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

// What every script needs: the repository's paths, a directory walk, and command-line handling.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const buildDirectory = path.join(root, 'build');
export const releaseShell = path.join(buildDirectory, 'release', 'i6');

// No process that a tool, a test or a benchmark starts has a code cache, unless it is given a folder of its own.
process.env.I6_CACHE = '';

/** A mistake of the person running the script, reported without a stack. */
export class UsageError extends Error {}

/**
 * Lists the files below a directory, sorted, as paths relative to it.
 * @param {string} directory
 * @returns {string[]}
 */
export function listFiles(directory) {
  if (!fs.existsSync(directory)) return [];
  return fs
    .readdirSync(directory, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(path.join(directory, entry.name)).map((file) => `${entry.name}/${file}`)
        : [entry.name],
    )
    .sort();
}

/** @type {string[]} */
const scratchDirectories = [];
process.on('exit', () => {
  for (const directory of scratchDirectories) fs.rmSync(directory, { recursive: true, force: true });
});

/** Makes a directory that is removed when the process exits. */
export function scratchDirectory() {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'i6-'));
  scratchDirectories.push(directory);
  return directory;
}

/** @param {string} text */
export function words(text) {
  return text.split(/\s+/).filter(Boolean);
}

/**
 * Splits a command line into options and positional arguments. Unlike util.parseArgs, this takes values
 * that start with a dash, as in `--flags --jitless`.
 * @param {string[]} args
 * @param {{usage: string, values: string[], switches: string[]}} syntax
 */
export function parseCommandLine(args, { usage, values, switches }) {
  /** @type {Map<string, string[]>} */
  const given = new Map();
  /** @type {string[]} */
  const positional = [];
  for (let i = 0; i < args.length; i++) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(args[i]) ?? [];
    if (name === undefined) {
      positional.push(args[i]);
    } else if (name === 'help') {
      console.log(usage);
      process.exit(0);
    } else if (switches.includes(name)) {
      given.set(name, []);
    } else if (values.includes(name)) {
      const value = attached ?? args[++i];
      if (value === undefined) throw new UsageError(`--${name} needs a value`);
      given.set(name, [...(given.get(name) ?? []), value]);
    } else {
      throw new UsageError(`Unknown option --${name}\n\n${usage}`);
    }
  }
  return {
    positional,
    /** @param {string} name */
    has: (name) => given.has(name),
    /** @param {string} name */
    all: (name) => given.get(name) ?? [],
    /** @param {string} name */
    last: (name) => given.get(name)?.at(-1),
    /**
     * @param {string} name
     * @param {number} fallback
     */
    count(name, fallback) {
      const value = Number(given.get(name)?.at(-1) ?? fallback);
      if (!Number.isInteger(value) || value < 1) throw new UsageError(`--${name} needs a positive integer`);
      return value;
    },
  };
}

/** @param {string} file */
export function requireProgram(file) {
  if (!fs.existsSync(file)) throw new UsageError(`${file} does not exist. Build it with ./dev build.`);
  return path.resolve(file);
}

/**
 * Runs a script's main function, and exits with 1 if it returns false or 2 for a usage error.
 * @param {(args: string[]) => boolean | Promise<boolean>} main
 */
export async function runMain(main) {
  // Leaving through exit() runs the handlers that stop child processes and remove scratch files.
  process.on('SIGINT', () => process.exit(130));
  process.on('SIGTERM', () => process.exit(143));
  process.stdout.on('error', () => process.exit(141));
  try {
    process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}

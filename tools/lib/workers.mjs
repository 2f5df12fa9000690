// Runs many short processes cheaply. Node takes several milliseconds to spawn one, longer than most tests
// last, so each worker is a long-lived `sh` that is fed one command at a time.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { scratchDirectory } from './project.mjs';

/**
 * @typedef {object} Outcome
 * @property {number} status The exit code, or 128 plus the number of the signal that ended the process.
 * @property {boolean} timedOut
 * @property {string} stdout
 * @property {string} stderr
 */

export const defaultJobs = os.availableParallelism();

const signalBase = 128;
// The time limit counts processor time, so that a busy machine fails nothing. A process that sleeps for
// ever is stopped after this many times the limit.
const wallTimeFactor = 6;
const outputLimitBlocks = 131072;

/** @param {string} word */
export function quote(word) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Says how a process ended, if it did not end by its own choice.
 * @param {Outcome} outcome
 */
export function describeAbnormalEnd({ status, timedOut }) {
  if (timedOut) return 'timeout';
  const signal = Object.entries(os.constants.signals).find(([, number]) => number === status - signalBase);
  return signal && `crash (${signal[0]})`;
}

export class Worker {
  /** A directory that only this worker uses. */
  directory = scratchDirectory();
  #shell = spawn('sh', [], { stdio: ['pipe', 'pipe', 'ignore'] });
  #replies = readline.createInterface({ input: this.#shell.stdout })[Symbol.asyncIterator]();
  #running = 0;

  constructor() {
    process.on('exit', () => this.#kill());
  }

  /**
   * @param {string[]} command
   * @param {{seconds: number, environment?: string[], directory?: string}} options
   *     `environment` holds NAME=VALUE settings.
   * @returns {Promise<Outcome>}
   */
  async run(command, { seconds, environment = [], directory }) {
    const stdout = path.join(this.directory, 'stdout');
    const stderr = path.join(this.directory, 'stderr');
    const steps = [
      `ulimit -c 0; ulimit -f ${outputLimitBlocks}; ulimit -S -t ${seconds}`,
      ...environment.map((setting) => `export ${quote(setting)}`),
      ...(directory ? [`cd ${quote(directory)}`] : []),
      `exec ${command.map(quote).join(' ')}`,
    ];
    this.#shell.stdin.write(
      `(${steps.join('; ')}) </dev/null >>${quote(stdout)} 2>>${quote(stderr)} & echo $!; wait $!; echo $?\n`,
    );

    this.#running = await this.#nextNumber();
    let overslept = false;
    const stop = () => {
      overslept = true;
      this.#kill();
    };
    const timer = setTimeout(stop, seconds * wallTimeFactor * 1000);
    const status = await this.#nextNumber();
    this.#running = 0;
    clearTimeout(timer);

    const timedOut = overslept || status === signalBase + os.constants.signals.SIGXCPU;
    return { status, timedOut, stdout: takeText(stdout), stderr: takeText(stderr) };
  }

  close() {
    this.#shell.stdin.end();
  }

  async #nextNumber() {
    const { value, done } = await this.#replies.next();
    if (done) throw new Error('A worker shell ended unexpectedly');
    return Number(value);
  }

  #kill() {
    try {
      if (this.#running !== 0) process.kill(this.#running, 'SIGKILL');
    } catch {
      // It has just ended.
    }
  }
}

/**
 * Reads a file, and removes it unless it is empty. Output is then appended to an empty or a new file, since ext4
 * flushes one that was truncated and rewritten.
 * @param {string} file
 */
function takeText(file) {
  const text = fs.readFileSync(file, 'utf8');
  if (text !== '') fs.unlinkSync(file);
  return text;
}

/**
 * Calls `task` for each item, with at most `jobs` calls under way.
 * @template T
 * @param {T[]} items
 * @param {number} jobs
 * @param {(item: T, worker: Worker) => Promise<void>} task
 */
export async function forEachInParallel(items, jobs, task) {
  process.setMaxListeners(0);
  let next = 0;
  const work = async () => {
    const worker = new Worker();
    try {
      while (next < items.length) await task(items[next++], worker);
    } finally {
      worker.close();
    }
  };
  await Promise.all(Array.from({ length: Math.min(jobs, items.length) }, work));
}

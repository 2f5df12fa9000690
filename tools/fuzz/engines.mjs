// Runs generated programs in the shell, or in the Node that runs this.
import fs from 'node:fs';
import path from 'node:path';
import { types } from 'node:util';
import vm from 'node:vm';
import { listFiles, root } from '../lib/project.mjs';
import { describeAbnormalEnd } from '../lib/workers.mjs';

/**
 * @typedef {{output: string, crash?: string}} Run
 * @typedef {{seconds: number, timeZone: string}} Conditions
 */

const guestFolder = path.join(root, 'tools/fuzz/guest');
export const guestFiles = listFiles(guestFolder).map((file) => path.join(guestFolder, file));
// With --test262, a promise may be rejected with nobody listening.
export const commonFlags = ['--allow-natives-syntax', '--test262', '--max-heap-size=256'];
/** Marks a program that does something which the specification leaves open, or in which V8 departs from it. */
export const notInNode = '/* not in Node */';

/**
 * @param {import('../lib/workers.mjs').Worker} worker
 * @param {string[]} command The shell and its flags.
 * @param {string} source
 * @param {Conditions} conditions
 * @returns {Promise<Run>}
 */
export async function runInShell(worker, command, source, { seconds, timeZone }) {
  const file = path.join(worker.directory, 'programs.js');
  fs.writeFileSync(file, source);
  const outcome = await worker.run([...command, ...commonFlags, ...guestFiles, 'programs.js'], {
    seconds,
    directory: worker.directory,
    environment: [`TZ=${timeZone}`],
  });
  fs.unlinkSync(file);
  if (outcome.status === 0) return { output: outcome.stdout };
  const end = describeAbnormalEnd(outcome) ?? `exit code ${outcome.status}`;
  return { output: outcome.stdout, crash: `${end}: ${outcome.stderr.trim().slice(-500)}` };
}

/** @param {string} source */
function compileWithoutIntrinsics(source) {
  return new vm.Script(source.replace(/%[A-Z]\w+\(/g, 'Boolean('));
}

/**
 * Replaces lone surrogates, as happens to the shell's input and output.
 * @param {string} text
 */
function throughUtf8(text) {
  return Buffer.from(text).toString();
}

/**
 * V8 forgets `length` when it asks whether an array is frozen, and so leaves it writable in an empty array that
 * cannot be extended. Too many programs can come to that to mark them all.
 * @param {ObjectConstructor} builtin The `Object` of a context.
 */
function mendFreezing(builtin) {
  const { freeze, isFrozen } = builtin;
  /** @param {unknown} value */
  const hasWritableLength = (value) =>
    !types.isProxy(value) &&
    Array.isArray(value) &&
    Object.getOwnPropertyDescriptor(value, 'length')?.writable;
  builtin.isFrozen = (value) => isFrozen(value) && !hasWritableLength(value);
  builtin.freeze = (/** @type {any} */ value) =>
    hasWritableLength(freeze(value)) ? Object.defineProperty(value, 'length', { writable: false }) : value;
}

/** @type {vm.Script | undefined} */
let guestScript;

/**
 * A new context costs a fortieth of a new process, which matters when a failure is reduced.
 * @param {string} source
 * @param {Conditions} conditions
 * @returns {Run}
 */
export function runInNode(source, { seconds, timeZone }) {
  guestScript ??= compileWithoutIntrinsics(
    ['Error.stackTraceLimit = 0;', ...guestFiles.map((file) => fs.readFileSync(file, 'utf8'))].join('\n'),
  );
  process.env.TZ = timeZone;
  let output = '';
  // The constant gives an ordinary global object. The types are those of Node 18, which lacks it.
  const { DONT_CONTEXTIFY } = /** @type {any} */ (vm).constants;
  const context = vm.createContext(DONT_CONTEXTIFY, { microtaskMode: 'afterEvaluate' });
  context.print = (/** @type {string} */ line) => void (output += `${line}\n`);
  mendFreezing(context.Object);
  try {
    guestScript.runInContext(context);
    compileWithoutIntrinsics(throughUtf8(source)).runInContext(context, { timeout: seconds * 4000 });
    return { output: throughUtf8(output) };
  } catch (error) {
    return { output, crash: `Node failed: ${error}` };
  }
}

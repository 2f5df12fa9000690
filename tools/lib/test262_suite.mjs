// The rules of test262, as its INTERPRETING.md gives them, and the definitions of the core and Intl sets.
import fs from 'node:fs';
import path from 'node:path';
import { words } from './project.mjs';
import { describeAbnormalEnd } from './workers.mjs';

/**
 * @typedef {object} Metadata
 * @property {string[]} flags
 * @property {string[]} features
 * @property {string[]} includes
 * @property {string | undefined} expectedError The name of the error that a negative test must throw.
 */

export const coreFolders = ['annexB', 'built-ins', 'language'];
export const intlFolder = 'intl402';
const featuresOutsideCore = ['tail-call-optimization'];
const proposalsIncluded = [
  'legacy-regexp',
  'import-defer',
  'import-text',
  'Intl.Era-monthcode',
  'Intl.Locale-info',
  'Intl.NumberFormat-v3',
];

/**
 * The features whose tests are in neither the core set nor the Intl set.
 * @param {string} featureList The text of the suite's features.txt.
 */
export function excludedFeatures(featureList) {
  const [proposals] = featureList.split('## Standard language features');
  const proposed = words(proposals.replace(/#.*/g, '')).filter((name) => !proposalsIncluded.includes(name));
  return new Set([...proposed, ...featuresOutsideCore]);
}

/**
 * Reads a test's front matter, of which only flat lists and one nested key matter.
 * @param {string} source
 * @returns {Metadata}
 */
export function parseMetadata(source) {
  const yaml = (/\/\*---(.*?)---\*\//s.exec(source)?.[1] ?? '').replace(/\r\n?/g, '\n');
  /** @param {string} key */
  const list = (key) => {
    const [, inline, block] =
      new RegExp(`^ ?${key}:\\s*?(?:\\[([^\\]]*)\\]|((?:\\n\\s*- .*)+))`, 'm').exec(yaml) ?? [];
    return words(inline?.replaceAll(',', ' ') ?? block?.replace(/#.*|\n\s*- /g, ' ') ?? '');
  };
  return {
    flags: list('flags'),
    features: list('features'),
    includes: list('includes'),
    expectedError: /^ ?negative:.*?\btype:\s*(\w+)/ms.exec(yaml)?.[1],
  };
}

/**
 * The ways in which a test must be run.
 * @param {Metadata} metadata
 * @returns {('sloppy' | 'strict' | 'module')[]}
 */
export function variantsOf({ flags }) {
  if (flags.includes('module')) return ['module'];
  if (flags.includes('onlyStrict')) return ['strict'];
  if (flags.includes('noStrict') || flags.includes('raw')) return ['sloppy'];
  return ['sloppy', 'strict'];
}

/**
 * The harness files to run before a test.
 * @param {Metadata} metadata
 */
export function harnessFiles({ flags, includes }) {
  if (flags.includes('raw')) return [];
  const asynchronous = flags.includes('async') ? ['doneprintHandle.js'] : [];
  return [...new Set(['assert.js', 'sta.js', ...asynchronous, ...includes])];
}

/**
 * Writes the strict variant of a test into `directory`, and returns its path.
 * @param {string} file
 * @param {string} source
 * @param {string} directory
 */
export function writeStrictVariant(file, source, directory) {
  const copy = path.join(directory, `strict-${path.basename(file)}`);
  // No line break follows the directive, so that line numbers stay right.
  fs.writeFileSync(copy, `"use strict";${source}`);
  return copy;
}

/**
 * Says why a run failed, or returns undefined if it passed.
 * @param {Metadata} metadata
 * @param {import('./workers.mjs').Outcome} outcome
 */
export function judge({ flags, expectedError }, outcome) {
  const { status, stdout, stderr } = outcome;
  const errorLine = /^(?:Uncaught )?(\w*Error\b.*)/m.exec(stderr)?.[1];
  const complaint = errorLine ?? stderr.trim().split('\n')[0];
  const abnormalEnd = describeAbnormalEnd(outcome);
  if (abnormalEnd) return `${abnormalEnd} ${complaint}`.trim();
  if (expectedError) {
    if (status === 1 && errorLine?.startsWith(expectedError)) return undefined;
    return `expected ${expectedError}, got ${status === 0 ? 'no error' : complaint}`;
  }
  if (status !== 0) return complaint || `exit code ${status}`;
  if (!flags.includes('async')) return undefined;
  const failure = /^Test262:AsyncTestFailure:(.*)/m.exec(stdout);
  if (failure) return failure[1] || 'asynchronous failure';
  return stdout.includes('Test262:AsyncTestComplete') ? undefined : '$DONE was never called';
}

/**
 * Reads the list of expected failures into a map from test to reason.
 * @param {string} text
 */
export function parseExpectedFailures(text) {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
  return new Map(
    lines.map((line) => {
      const [, test, reason] = /^(\S+)\s+(\S.*)$/.exec(line) ?? [];
      if (!reason) throw new Error(`An expected failure needs a reason: ${line}`);
      return [test, reason];
    }),
  );
}

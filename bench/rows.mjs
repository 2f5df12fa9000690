// Features and cliffs: files that declare many small measurements, each of which runs in a process of its own.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles, root } from '../tools/lib/project.mjs';
import { readGuestFile, scriptPart } from './measure.mjs';

/**
 * @typedef {'feature' | 'cliff'} Kind The name of the function with which a file declares a row.
 *
 * @typedef {object} Row
 * @property {Kind} kind
 * @property {string} family The name of its file.
 * @property {string} source That file's text.
 * @property {string} name
 * @property {number | undefined} size If it was declared with one.
 */

/**
 * The rows of the files in features/ or cliffs/.
 * @param {Kind} kind
 * @returns {Row[]}
 */
export function readRowFiles(kind) {
  const directory = path.join(root, `bench/${kind}s`);
  return listFiles(directory).flatMap((file) => {
    const source = fs.readFileSync(path.join(directory, file), 'utf8');
    const family = path.basename(file, '.js');
    /** @type {Row[]} */
    const rows = [];
    new Function(kind, source)((/** @type {string} */ name, /** @type {unknown} */ second) => {
      rows.push({ kind, family, source, name, size: typeof second === 'number' ? second : undefined });
    });
    return rows;
  });
}

/**
 * @param {Row} row
 * @param {string} label What this size is called.
 * @param {number} size
 * @param {Parameters<typeof scriptPart>[2]} [checkAgreement]
 * @returns {import('./measure.mjs').Part}
 */
export function rowPart({ kind, family, source, name }, label, size, checkAgreement) {
  const title = `${family}.${name}-${label}`;
  const script = `(function (${kind}) { 'use strict';\n${source}\n})((name, ...rest) => {
    if (name === '${name}') measureRow('${title}', rest.at(-1), ${size});
  });`;
  const makeSources = () => [readGuestFile('inputs.js'), readGuestFile(`run_${kind}.js`), script];
  return { ...scriptPart(title, makeSources, checkAgreement), groups: [label] };
}

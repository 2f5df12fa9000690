// Each family of built-ins and language features. A file in features/ calls `feature(name, prepare)` for each row.
// `prepare(size)` makes an input of that many items, and returns a function that works on it and gives the same
// result at each call. Figures are for one item, so a cost that grows faster than the input shows along the sizes.
// Whatever a row creates and does not return, it passes to `keep`, so that no engine can leave the work out.
import { makeAgreementCheck } from '../measure.mjs';
import { readRowFiles, rowPart } from '../rows.mjs';

const sizes = { small: 10, large: 1000, tenfold: 10000 };
const webFamilies = ['codec', 'url', 'web'];

/**
 * @param {import('../rows.mjs').Row} row
 * @returns {import('../measure.mjs').Part[]}
 */
function partsOf(row) {
  const isWeb = webFamilies.includes(row.family);
  return Object.entries(sizes).map(([label, size]) => ({
    ...rowPart(row, label, size),
    groups: [label, isWeb ? 'web globals' : 'language'],
    slow: label !== 'large',
    skippedEngines: isWeb ? ['qjs'] : [],
  }));
}

/**
 * Not every build of Node has Temporal, so these rows stay out of the means by size.
 * @param {import('../rows.mjs').Row} row
 * @returns {import('../measure.mjs').Part[]}
 */
function temporalPartsOf(row) {
  return Object.entries(sizes).map(([label, size]) => ({
    ...rowPart(row, label, size, makeAgreementCheck()),
    groups: ['Temporal'],
    slow: label !== 'large',
    skippedEngines: ['node', 'node-baseline', 'qjs'],
  }));
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'features',
  unit: 'ns',
  total: 'geometric mean',
  memory: 'none',
  rivals: ['node', 'bun'],
  parts: readRowFiles('feature').flatMap((row) =>
    row.family === 'temporal' ? temporalPartsOf(row) : partsOf(row),
  ),
};

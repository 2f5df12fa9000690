// Each family of built-ins and language features. A file in features/ calls `feature(name, prepare)` for each row.
// `prepare(size)` makes an input of that many items, and returns a function that works on it and gives the same
// result at each call. Figures are for one item, so a cost that grows faster than the input shows along the sizes.
// Whatever a row creates and does not return, it passes to `keep`, so that no engine can leave the work out.
import { readRowFiles, rowPart } from '../rows.mjs';

const sizes = { small: 10, large: 1000, tenfold: 10000 };
const webFamilies = ['codec', 'url', 'web'];

/**
 * The row of means that a family counts toward, and the engines that lack what it measures.
 * @param {string} family
 */
function kindOf(family) {
  if (family === 'temporal') return { group: 'Temporal', skippedEngines: ['node', 'node-baseline', 'qjs'] };
  if (webFamilies.includes(family)) return { group: 'web globals', skippedEngines: ['qjs'] };
  return { group: 'language', skippedEngines: [] };
}

/**
 * @param {import('../rows.mjs').Row} row
 * @returns {import('../measure.mjs').Part[]}
 */
function partsOf(row) {
  const { group, skippedEngines } = kindOf(row.family);
  return Object.entries(sizes).map(([label, size]) => ({
    ...rowPart(row, label, size),
    groups: [label, group],
    slow: label !== 'large',
    skippedEngines,
  }));
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'features',
  unit: 'ns',
  total: 'geometric mean',
  memory: 'none',
  rivals: ['node', 'bun'],
  parts: readRowFiles('feature').flatMap(partsOf),
};

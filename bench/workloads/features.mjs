// Each family of built-ins and language features. A file in features/ calls `feature(name, prepare)` for each row.
// `prepare(size)` makes an input of that many items, and returns a function that works on it and gives the same
// result at each call. Figures are for one item, so a cost that grows faster than the input shows along the sizes.
import fs from 'node:fs';
import path from 'node:path';
import { listFiles, root } from '../../tools/lib/project.mjs';
import { readGuestFile, scriptPart } from '../measure.mjs';

const directory = path.join(root, 'bench/features');
const sizes = { small: 10, large: 1000, tenfold: 10000 };

/** @param {string} file */
function partsOf(file) {
  const source = fs.readFileSync(path.join(directory, file), 'utf8');
  /** @type {string[]} */
  const features = [];
  new Function('feature', source)((/** @type {string} */ name) => features.push(name));

  return features.flatMap((feature) =>
    Object.entries(sizes).map(([label, size]) => {
      const name = `${path.basename(file, '.js')}.${feature}-${label}`;
      const script = `(function (feature) { 'use strict';\n${source}\n})((name, prepare) => {
        if (name === '${feature}') measureFeature('${name}', prepare, ${size});
      });`;
      return {
        ...scriptPart(name, () => [readGuestFile('run_feature.js'), script]),
        groups: [label],
        slow: label !== 'large',
      };
    }),
  );
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'features',
  unit: 'ns',
  total: 'geometric mean',
  memory: 'none',
  parts: listFiles(directory).flatMap(partsOf),
};

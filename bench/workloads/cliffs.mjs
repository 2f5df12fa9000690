// Small programs on which an engine can be many times slower than usual, often only past some threshold. A file in
// cliffs/ calls `cliff(name, size, prepare)` for each. `prepare(size)` makes the input, and returns the function to
// time. Each also runs at a tenth of its size, which shows a cost that grows faster than the input.
import { readRowFiles, rowPart } from '../rows.mjs';

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'cliffs',
  unit: 'ms',
  total: 'geometric mean',
  memory: 'none',
  rivals: ['node'],
  // QuickJS has neither Intl nor the web's globals.
  engines: (engines) => engines.filter(({ name }) => name !== 'qjs'),
  parts: readRowFiles('cliff').flatMap((row) => [
    rowPart(row, 'tenth', Number(row.size) / 10),
    { ...rowPart(row, 'full', Number(row.size)), slow: true },
  ]),
};

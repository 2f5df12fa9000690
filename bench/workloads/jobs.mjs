// Real packages at work. Each module in jobs/ exports `makeInput(random, size)` and `run(input)`.
import { createRequire } from 'node:module';
import path from 'node:path';
import { root } from '../../tools/lib/project.mjs';
import { benchDirectory, readGuestFile, scriptPart } from '../measure.mjs';

/**
 * In Node, the small size takes about 50 ms and the large one a second or two. Never profile a job that is kept
 * aside: those show whether gains on the others carry over.
 * @type {{name: string, small: number, large: number, aside?: boolean}[]}
 */
export const jobs = [
  { name: 'ts-transpile', small: 2, large: 400 },
  { name: 'ts-check', small: 1, large: 300 },
  { name: 'prettier', small: 2, large: 200 },
  { name: 'marked', small: 12, large: 1000 },
  { name: 'lodash', small: 6, large: 400 },
  { name: 'pako', small: 1500, large: 60000 },
  { name: 'react', small: 10, large: 800 },
  { name: 'ajv', small: 2, large: 150 },
  { name: 'hashes', small: 30, large: 2500 },
  { name: 'immutable', small: 500, large: 50000 },
  { name: 'graphql', small: 15, large: 1500 },
  { name: 'immer', small: 1500, large: 60000 },
  { name: 'acorn', small: 3, large: 300 },
  { name: 'decimal', small: 60, large: 2500 },
  { name: 'yaml', small: 6, large: 500 },
  { name: 'postcss', small: 4, large: 300 },
  { name: 'reactivity', small: 1500, large: 80000 },
  { name: 'handlebars', small: 10, large: 600 },
  { name: 'highlight', small: 1, large: 70, aside: true },
  { name: 'fuse', small: 4, large: 250, aside: true },
  { name: 'diff', small: 6, large: 400, aside: true },
  { name: 'dagre', small: 1, large: 80, aside: true },
  { name: 'geo', small: 8, large: 400, aside: true },
  { name: 'jpeg', small: 1, large: 100, aside: true },
  { name: 'chess', small: 2, large: 120, aside: true },
  { name: 'xml', small: 4, large: 300, aside: true },
];

/**
 * Returns a script that loads a job's packages and defines `job.makeInput(seed, size)` and `job.run(input)`.
 * @param {string} name
 * @returns {string}
 */
export function bundleJob(name) {
  const esbuild = createRequire(path.join(benchDirectory, 'package.json'))('esbuild');
  return esbuild.buildSync({
    stdin: {
      contents: `import * as job from './${name}.js'; import { expose } from './driver.js'; expose(job);`,
      resolveDir: path.join(root, 'bench/jobs'),
    },
    absWorkingDir: benchDirectory,
    nodePaths: [path.join(benchDirectory, 'node_modules')],
    bundle: true,
    write: false,
    loader: { '.d.ts': 'text' },
    // Packages that look for Node must do the same work in every engine.
    define: {
      'process.env.NODE_ENV': '"production"',
      process: 'undefined',
      'globalThis.process': 'undefined',
    },
    // React's other server renderers need streams.
    alias: {
      'react-dom/server': './node_modules/react-dom/cjs/react-dom-server-legacy.browser.production.js',
    },
    logLevel: 'error',
  }).outputFiles[0].text;
}

const seed = 1;

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'jobs',
  unit: 'ms',
  memory: 'above idle',
  rivals: ['node', 'deno', 'bun'],
  parts: /** @type {const} */ (['small', 'large']).flatMap((size) =>
    jobs.map((job) => {
      const name = `${job.name}-${size}`;
      const start = `measureJob('${name}', ${seed}, ${job[size]});`;
      return {
        ...scriptPart(name, () => [readGuestFile('run_job.js'), bundleJob(job.name), start]),
        groups: [size, `${size}, ${job.aside ? 'kept aside' : 'profiled'}`],
        slow: size === 'large',
      };
    }),
  ),
};

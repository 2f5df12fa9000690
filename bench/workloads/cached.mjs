// The second run of a short program that loads large packages as npm installs them. Each engine keeps compiled code
// from the first: i6 in its code cache, and Node in its compile cache. The time is the whole process's, less that of an
// empty one.
import fs from 'node:fs';
import path from 'node:path';
import { benchDirectory, makeAgreementCheck, runProcess } from '../measure.mjs';

/** By the name of the file, which tells CommonJS from an ES module. */
const programs = {
  'typescript.cjs': `
    const ts = require('typescript');
    const source = 'enum Color { Red } class Box<T> { constructor(private item: T) {} async get() { return this.item; } }';
    console.log(ts.transpileModule(source, { compilerOptions: { target: 'es2015' } }).outputText);`,
  'prettier.mjs': `
    import { format } from 'prettier/standalone';
    import * as babel from 'prettier/plugins/babel';
    import * as estree from 'prettier/plugins/estree';
    const source = 'const total=items.filter(({price})=>price>0).reduce((sum,item)=>{return sum+item.price},0)';
    console.log(await format(source, { parser: 'babel', plugins: [babel, estree] }));`,
  'lodash-es.mjs': `
    import { groupBy, mapValues, sumBy } from 'lodash-es';
    const sales = [{ city: 'Oslo', sum: 3 }, { city: 'Lima', sum: 4 }, { city: 'Oslo', sum: 5 }];
    console.log(JSON.stringify(mapValues(groupBy(sales, 'city'), (group) => sumBy(group, 'sum'))));`,
  'graphql.cjs': `
    const { buildSchema, graphqlSync } = require('graphql');
    const schema = buildSchema('type User { name: String } type Query { user(id: Int!): User }');
    const rootValue = { user: ({ id }) => ({ name: 'user ' + id }) };
    console.log(JSON.stringify(graphqlSync({ schema, source: '{ user(id: 7) { name } }', rootValue })));`,
  'ajv.cjs': `
    const Ajv = require('ajv');
    const validate = new Ajv().compile({ type: 'object', properties: { age: { type: 'integer', minimum: 0 } } });
    console.log(validate({ age: -1 }), validate.errors[0].message);`,
  'react.cjs': `
    const { createElement } = require('react');
    const { renderToString } = require('react-dom/server.browser');
    console.log(renderToString(createElement('ul', null, [1, 2].map((key) => createElement('li', { key }, key)))));
    if (typeof process === 'object') process.exit?.();`,
};

/** @type {Record<string, string>} By engine: the variable that names the folder of its cache. */
const cacheVariables = { i6: 'I6_CACHE', node: 'NODE_COMPILE_CACHE' };
const timedRuns = 5;

/**
 * Writes a program where it finds the packages.
 * @param {string} name
 * @param {string} source
 */
function writeProgram(name, source) {
  const file = path.join(benchDirectory, 'cached', name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, source);
  return file;
}

/**
 * Runs a file once to fill an empty cache, and then gives the fastest of the later runs.
 * @param {import('../engines.mjs').Engine} engine
 * @param {string} file
 */
function timeLaterRun(engine, file) {
  const cache = path.join(benchDirectory, 'cached', 'cache');
  fs.rmSync(cache, { recursive: true, force: true });
  const command = ['env', `${cacheVariables[engine.name]}=${cache}`, ...engine.command, file];
  runProcess(command);
  const runs = Array.from({ length: timedRuns }, () => {
    const start = performance.now();
    return { ...runProcess(command), milliseconds: performance.now() - start };
  });
  return runs.reduce((best, run) => (run.milliseconds < best.milliseconds ? run : best));
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'cached',
  unit: 'ms',
  total: 'geometric mean',
  engines: (engines) => engines.filter(({ name }) => name in cacheVariables),
  parts: Object.entries(programs).map(([fileName, source]) => {
    const { name, ext } = path.parse(fileName);
    const checkAgreement = makeAgreementCheck();
    return {
      name: `${name}-cached`,
      run(engine) {
        const empty = timeLaterRun(engine, writeProgram(`empty${ext}`, ''));
        const { stdout, peakKilobytes, milliseconds } = timeLaterRun(engine, writeProgram(fileName, source));
        checkAgreement(stdout);
        return { measurements: [{ name, value: milliseconds - empty.milliseconds }], peakKilobytes };
      },
    };
  }),
};

// The costs of embedding, through the C++ and the C API of the shared library, beside QuickJS's library.
// Every isolate has a heap limit and a time limit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../../tools/lib/project.mjs';
import { makeLibrary, makeOrders } from '../embedding/rules.mjs';
import { benchDirectory, makeAgreementCheck, runProgram, writeScript } from '../measure.mjs';

/** @typedef {import('../engines.mjs').Engine} Engine */

/** @type {Map<string, string>} */
const programs = new Map();

/**
 * The libraries lie beside i6, and in the prefix that qjs is installed in.
 * @param {Engine} engine
 */
function compilerArguments({ name, command }) {
  const folder = path.dirname(fs.realpathSync(command[0]));
  if (name === 'qjs')
    return [
      'quickjs.cpp',
      `-isystem${folder}/../include`,
      `${folder}/../lib/quickjs/libquickjs.a`,
      '-pthread',
    ];
  execFileSync('cmake', ['--build', folder, '--target', 'inline6_shared'], { stdio: 'ignore' });
  const source = name === 'i6' ? 'cpp_api.cpp' : 'c_api.cpp';
  return [source, `-I${root}/include`, `-L${folder}`, `-Wl,-rpath,${folder}`, '-linline6'];
}

/** @param {Engine} engine */
function programFor(engine) {
  const known = programs.get(engine.name);
  if (known) return known;
  const program = path.join(benchDirectory, `embedding-${programs.size}`);
  const command = ['-std=c++20', '-O2', '-o', program, ...compilerArguments(engine)];
  execFileSync('c++', command, { cwd: path.join(root, 'bench/embedding') });
  programs.set(engine.name, program);
  return program;
}

function requestFiles() {
  const warmUp = `(async () => {
    const orders = ${JSON.stringify(makeOrders(2, 64))};
    for (let i = 0; i < 8000; i++) JSON.stringify(await handle(JSON.parse(orders[i % orders.length])));
  })()`;
  return [
    writeScript('rules', makeLibrary()),
    writeScript('rules-warm-up', warmUp),
    writeScript('rules-requests', makeOrders(3, 64).join('\n')),
  ];
}

/**
 * @param {string} name
 * @param {() => string[]} makeFiles
 * @returns {import('../measure.mjs').Part}
 */
function part(name, makeFiles = () => []) {
  const checkAgreement = makeAgreementCheck();
  return {
    name,
    slow: name === 'leaks',
    run(engine) {
      const run = runProgram([programFor(engine), name, ...makeFiles()]);
      checkAgreement(run.measurements[0].output);
      return run;
    },
  };
}

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'embedding',
  unit: 'cost',
  memory: 'none',
  engines: (engines) =>
    engines.flatMap((engine) => {
      if (engine.name === 'i6') return [engine, { ...engine, name: 'i6, C API' }];
      return engine.name === 'qjs' ? [engine] : [];
    }),
  parts: [
    part('create'),
    part('idle'),
    part('request', requestFiles),
    part('calls'),
    part('strings'),
    part('typescript', () => [path.join(benchDirectory, 'node_modules/typescript/lib/typescript.js')]),
    part('leaks'),
  ],
};

import ts from 'typescript';
import collections from 'typescript/lib/lib.es2015.collection.d.ts';
import iterables from 'typescript/lib/lib.es2015.iterable.d.ts';
import symbols from 'typescript/lib/lib.es2015.symbol.d.ts';
import es5 from 'typescript/lib/lib.es5.d.ts';
import { makeProgram } from './inputs/program.js';

export function makeInput(random, size) {
  const mistake = `export const wrong: number = '${random.word()}';`;
  return {
    'lib.d.ts': [es5, collections, symbols, iterables].join('\n'),
    'main.ts': makeProgram(random, size, { typed: true }) + mistake,
  };
}

export function run(files) {
  const host = {
    getSourceFile: (name, version) => ts.createSourceFile(name, files[name], version),
    getDefaultLibFileName: () => 'lib.d.ts',
    getCurrentDirectory: () => '',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    fileExists: (name) => name in files,
    readFile: (name) => files[name],
  };
  const options = { strict: true, noLib: true, types: [], target: ts.ScriptTarget.ES2020 };
  const program = ts.createProgram(Object.keys(files), options, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile('main.ts'))
    .map(({ start, messageText }) => `${start}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}

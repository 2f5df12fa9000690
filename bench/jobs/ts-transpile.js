import ts from 'typescript';
import { makeProgram } from './inputs/program.js';

export const makeInput = (random, size) => makeProgram(random, size, { typed: true });

export function run(source) {
  return ts.transpileModule(source, { compilerOptions: { target: ts.ScriptTarget.ES2017 } }).outputText;
}

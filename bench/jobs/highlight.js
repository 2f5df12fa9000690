import highlighter from 'highlight.js/lib/core';
import typescript from 'highlight.js/lib/languages/typescript';
import { makeProgram } from './inputs/program.js';

export const makeInput = (random, size) => random.list(size, () => makeProgram(random, 10, { typed: true }));

export function run(sources) {
  highlighter.registerLanguage('typescript', typescript);
  return sources.map((source) => highlighter.highlight(source, { language: 'typescript' }).value);
}

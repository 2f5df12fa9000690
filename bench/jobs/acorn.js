import { parse } from 'acorn';
import { makeProgram } from './inputs/program.js';

export const makeInput = (random, size) => random.list(size, () => makeProgram(random, 10, { typed: false }));

export function run(sources) {
  return sources.map((source) =>
    parse(source, { ecmaVersion: 2022, sourceType: 'module', locations: true }).body.at(-1),
  );
}

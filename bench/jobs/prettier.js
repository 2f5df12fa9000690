import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import { format } from 'prettier/standalone';
import { makeProgram } from './inputs/program.js';

export const makeInput = (random, size) => makeProgram(random, size, { typed: false });

export const run = (source) => format(source, { parser: 'babel', plugins: [babel, estree] });

// Turns a seed into a program: a function `main`, calls that warm it with one set of types, and calls with
// others. Every statement is on a line of its own, for the reducer.
import { declarations, families, inputs, literals, patches } from './grammar.mjs';

/**
 * @typedef {{name: string, kind: string, isAssignable: boolean}} Variable
 * @typedef {{seed: number, source: string, patchesBuiltins: boolean}} Program
 */

/** The kinds of variable that can stand for a kind of expression. @type {Record<string, string>} */
const variableKinds = { m: 'mjk', n: 'nmjk', i: 'j', b: 'nmx', x: 'xnmsor' };
/** The kinds of argument that a family has most use for. @type {Record<string, string>} */
const subjects = {
  aliases: 'or',
  objects: 'o',
  classes: 'o',
  arrays: 'r',
  callbacks: 'r',
  typed: 't',
  strings: 's',
  calls: 'g',
};
const optionalFamilies = Object.keys(families).filter((name) => name !== 'core');
const placeholder = /\^\^|[$#^~][a-z]\b|@\w+|BLOCK|LOOP|FUNCTION/g;
const innermostChoice = /«([^«»]*)»/g;

class Generator {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.families = ['core', ...this.times(1 + this.below(3), () => this.pick(optionalFamilies))];
    /** @type {Variable[]} */
    this.variables = [];
    /** @type {Map<string, string>} */
    this.declared = new Map();
    this.nameCount = 0;
    this.statementsLeft = 0;
    this.loopDepth = 0;
    this.isInLoop = false;
    this.pause = ''; // `yield` or `await`, where the function allows it.
  }

  /**
   * Mulberry32.
   * @param {number} limit
   */
  below(limit) {
    let bits = (this.state = (this.state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /**
   * @template T
   * @param {T[]} items
   */
  pick(items) {
    return items[this.below(items.length)];
  }

  /**
   * @template T
   * @param {number} count
   * @param {() => T} make
   */
  times(count, make) {
    return Array.from({ length: count }, make);
  }

  /**
   * @param {string} kind
   * @param {boolean} isAssignable
   */
  newVariable(kind, isAssignable) {
    return { name: kind + this.nameCount++, kind, isAssignable };
  }

  /**
   * A name that a template declares can be used in its blocks, after its `=>` and, if the template is a
   * declaration, after it.
   * @param {string} template
   * @param {number} depth How deep its expressions may nest.
   * @returns {string}
   */
  expand(template, depth) {
    while (template.includes('«'))
      template = template.replace(innermostChoice, (_, choices) => this.pick(choices.split(/\|(?:\n *)?/)));
    const outer = this.variables.length;
    const { pause } = this;
    /** @type {Variable[]} */
    const waiting = [];
    let lastName = '';
    const text = template.replace(placeholder, (mark, offset) => {
      if (mark === '^^') return lastName;
      if (mark[0] === '^' || mark[0] === '~') {
        waiting.push(this.newVariable(mark[1], mark[0] === '~' && !'jk'.includes(mark[1])));
        return (lastName = waiting[waiting.length - 1].name);
      }
      if (mark[0] === '@') return this.declare(mark.slice(1));
      if (mark[0] === '#') return this.assignable(mark[1]);
      const isInArrow = template.lastIndexOf('=>', offset) >= 0;
      if (isInArrow) this.pause = '';
      if ((isInArrow || mark[0] !== '$') && !template.startsWith('const'))
        this.variables.push(...waiting.splice(0));
      return mark[0] === '$' ? this.expression(mark[1], depth) : this.body(mark);
    });
    this.pause = pause;
    this.variables.length = outer;
    if (/^(let|const) /.test(template)) this.variables.push(...waiting);
    return text;
  }

  /** @param {string} name */
  declare(name) {
    if (this.declared.has(name)) return name;
    const { variables, statementsLeft } = this;
    this.variables = [];
    this.statementsLeft = 2;
    // A helper that could call helpers might never return.
    const all = this.families;
    this.families = all.filter((family) => !['calls', 'callbacks', 'scopes'].includes(family));
    const code = this.expand(declarations[name].code, 1);
    this.declared.set(name, code);
    Object.assign(this, { variables, statementsLeft, families: all });
    return name;
  }

  /** @param {string} kind */
  assignable(kind) {
    const candidates = this.variables.filter((variable) => variable.kind === kind && variable.isAssignable);
    return candidates.length > 0 ? this.pick(candidates).name : `spare.${kind}`;
  }

  /** @param {string} kind */
  template(kind) {
    const offers = this.families.filter((family) => kind in families[family]);
    if (offers.length > 1 && this.chance(40)) offers.shift(); // Less of `core`.
    return offers.length > 0 ? this.pick(families[this.pick(offers)][kind]) : undefined;
  }

  /**
   * @param {string} kind
   * @param {number} depth
   * @returns {string}
   */
  expression(kind, depth) {
    if (kind === 'n' && this.pause !== '' && this.chance(10))
      return `(${this.pause} ${this.expression('m', 0)})`;
    const template =
      depth > 0 && this.chance('mnbx'.includes(kind) ? 75 : 35) ? this.template(kind) : undefined;
    if (template !== undefined) return this.expand(template, /^\$.$/.test(template) ? depth : depth - 1);
    const kinds = variableKinds[kind] ?? kind;
    const candidates = this.variables.filter((variable) => kinds.includes(variable.kind));
    if (candidates.length > 0 && this.chance(80)) return this.pick(candidates).name;
    return this.expand(this.pick(literals[kind] ?? literals.m), 0);
  }

  statement() {
    this.statementsLeft--;
    if (this.isInLoop && this.chance(12)) return this.expand('if ($b) «break|continue»;', 2);
    for (;;) {
      const template = this.template('statement') ?? '';
      if (this.statementsLeft <= 0 && /BLOCK|LOOP|FUNCTION/.test(template)) continue;
      if (this.loopDepth < 2 || !template.includes('LOOP'))
        return this.expand(template, this.pick([1, 2, 2, 3]));
    }
  }

  /** @param {string[]} lines */
  braces(lines) {
    return `{\n  ${lines.join('\n').replaceAll('\n', '\n  ')}\n}`;
  }

  /** @param {string} mark */
  body(mark) {
    const { isInLoop, loopDepth, pause } = this;
    const outer = this.variables.length;
    if (mark !== 'BLOCK') {
      this.isInLoop = mark === 'LOOP';
      this.loopDepth++;
    }
    const lines = [];
    if (mark === 'FUNCTION') {
      this.pause = '';
      lines.push('let fuel = 4;', this.expand('let ~m = $m, ~n = $n;', 0));
    }
    lines.push(...this.times(this.statementsLeft > 0 ? 1 + this.below(2) : 1, () => this.statement()));
    if (mark === 'FUNCTION') lines.push(this.expand('return $n;', 2));
    this.variables.length = outer;
    Object.assign(this, { isInLoop, loopDepth, pause });
    return this.braces(lines);
  }

  /** @param {string[]} kinds Of its parameters. */
  main(kinds) {
    this.pause = this.chance(12) ? this.pick(['yield', 'await']) : '';
    this.variables = kinds.map((kind) => this.newVariable(kind, false));
    const parameters = this.variables.map(({ name }) => name).join(', ');
    const lines = ['let fuel = 24;', this.expand('let ~m = $m, ~n = $n;', 1)];
    for (this.statementsLeft = 2 + this.below(6); this.statementsLeft > 0; ) lines.push(this.statement());
    // What is returned cannot be truncated or kept from escaping, so some variables are left out.
    const results = this.variables.slice(kinds.length).filter(({ kind }) => kind !== 'g' && this.chance(75));
    lines.push(`return [${[...results.map(({ name }) => name), this.expand('$x', 2)].join(', ')}];`);
    const keyword = { yield: 'function*', await: 'async function' }[this.pause] ?? 'function';
    return `${keyword} main(${parameters}) ${this.braces(lines)}`;
  }

  /**
   * @param {string[]} kinds
   * @param {boolean} patchesBuiltins
   */
  calls(kinds, patchesBuiltins) {
    const choices = kinds.map((kind) => inputs[/** @type {keyof inputs} */ (kind)]);
    const usual = choices.map((choice) => this.pick(choice.usual));
    /** @param {number} surprises How many arguments, at most, are of another type than before. */
    const call = (surprises) => {
      const odd = this.times(surprises, () => this.below(kinds.length));
      const values = usual.map((template, index) => (odd.includes(index) ? choices[index].odd : template));
      return this.expand(`call(main, ${values.join(', ')});`, 0);
    };
    const change = () => {
      const changes = [...this.declared.keys()].flatMap((name) => declarations[name].changes ?? []);
      if (patchesBuiltins) return this.expand(this.pick(patches), 0);
      return changes.length > 0 ? `attempt(() => { ${this.expand(this.pick(changes), 0)} });` : call(1);
    };
    const lines = this.times(2, () => call(0));
    for (let round = 0; round < 3; round++) {
      // Code that has learnt from a surprise handles it in line.
      const last = lines[lines.length - 1];
      lines.push('%OptimizeFunctionOnNextCall(main);', round > 0 ? last : call(0));
      lines.push(...(this.chance(30) ? [change(), call(0)] : [call(1 + this.below(2))]));
    }
    // A guess that fails for the same arguments again and again shows as a deoptimization loop.
    const again = `%OptimizeFunctionOnNextCall(main); ${lines[lines.length - 1]}`;
    if (this.chance(15)) lines.push(`for (let i = 0; i < 12; i++) { ${again} }`);
    return lines;
  }
}

/**
 * @param {number} seed
 * @returns {Program}
 */
export function generateProgram(seed) {
  const generator = new Generator(seed);
  const kinds = ['n', 'n', ...new Set(generator.families.flatMap((family) => [...(subjects[family] ?? '')]))];
  const patchesBuiltins = generator.chance(2);
  const main = generator.main(kinds);
  const calls = generator.calls(kinds, patchesBuiltins);
  const mode = generator.chance(30) ? ["'use strict';"] : [];
  const body = generator.braces([...mode, ...generator.declared.values(), main, ...calls]);
  return { seed, source: `program(${seed}, function () ${body});\n`, patchesBuiltins };
}

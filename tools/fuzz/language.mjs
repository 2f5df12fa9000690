// Turns a seed into a program: a function `main`, calls that warm it with one set of types, and calls with
// others.
import { notInNode } from './engines.mjs';
import { declarations, families, literals } from './grammar/grammar.mjs';
import { inputs, patches } from './grammar/inputs.mjs';
import { Random } from './random.mjs';
import { fill, template } from './template.mjs';

/**
 * @typedef {{name: string, kind: string, isAssignable: boolean}} Variable
 * @typedef {import('./template.mjs').Template} Template
 */

/** The kinds of variable that can stand for a kind of expression. @type {Record<string, string>} */
const variableKinds = { m: 'mjk', n: 'nmjk', i: 'j', b: 'nmx', x: 'xnmsorz', v: 'nmsz' };
const { core, ...optional } = families;
const optionalFamilies = Object.values(optional);
const firstVariables = template('let ~m = $m, ~n = $n;');
const leaveLoop = template('if ($b) «break|continue»;');

/** @param {string[]} lines */
function braces(lines) {
  return `{\n${lines.join('\n')}\n}`;
}

class Generator extends Random {
  /** @param {number} seed */
  constructor(seed) {
    super(seed);
    this.families = [core, ...this.times(1 + this.below(3), () => this.pick(optionalFamilies))];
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
   * @param {string} kind
   * @param {boolean} isAssignable
   */
  newVariable(kind, isAssignable) {
    return { name: kind + this.nameCount++, kind, isAssignable };
  }

  /**
   * A name that a template declares can be used in its blocks, after its `=>` and, if the template is a
   * declaration, after it.
   * @param {Template} chosen
   * @param {number} depth How deep its expressions may nest.
   * @returns {string}
   */
  expand({ pieces, isDeclaration, hasFunction }, depth) {
    const outer = this.variables.length;
    const { pause } = this;
    if (hasFunction) this.pause = '';
    /** @type {Variable[]} */
    const waiting = [];
    let lastName = '';
    const text = fill(pieces, this, (mark, followsArrow) => {
      if (mark === '^^') return lastName;
      if (mark[0] === '^' || mark[0] === '~') {
        waiting.push(this.newVariable(mark[1], mark[0] === '~' && !'jk'.includes(mark[1])));
        return (lastName = waiting[waiting.length - 1].name);
      }
      if (mark[0] === '@') return this.declare(mark.slice(1));
      if (mark[0] === '#') return this.assignable(mark[1]);
      if (waiting.length > 0 && !isDeclaration && (followsArrow || mark[0] !== '$'))
        this.variables.push(...waiting.splice(0));
      return mark[0] === '$' ? this.expression(mark[1], depth) : this.body(mark);
    });
    this.pause = pause;
    while (this.variables.length > outer) this.variables.pop();
    if (isDeclaration) this.variables.push(...waiting);
    return text;
  }

  /** @param {string} name */
  declare(name) {
    if (this.declared.has(name)) return name;
    const { variables, statementsLeft, pause, families: all } = this;
    this.variables = [];
    this.pause = '';
    this.statementsLeft = 2;
    // A helper that could call helpers might never return.
    this.families = all.filter((family) => !family.callsHelpers);
    this.declared.set(name, this.expand(declarations[name].code, 1));
    Object.assign(this, { variables, statementsLeft, pause, families: all });
    return name;
  }

  /** @param {string} kind */
  assignable(kind) {
    const candidates = this.variables.filter((variable) => variable.kind === kind && variable.isAssignable);
    return candidates.length > 0 ? this.pick(candidates).name : `spare.${kind}`;
  }

  /** @param {string} kind */
  choose(kind) {
    const offers = this.families.filter((family) => kind in family.templates);
    if (offers.length > 1 && offers[0] === core && this.chance(40)) offers.shift();
    return offers.length > 0 ? this.pick(this.pick(offers).templates[kind]) : undefined;
  }

  /**
   * @param {string} kind
   * @param {number} depth
   * @returns {string}
   */
  expression(kind, depth) {
    if (kind === 'n' && this.pause !== '' && this.chance(10))
      return `(${this.pause} ${this.expression('m', 0)})`;
    const chosen = depth > 0 && this.chance('mnbxz'.includes(kind) ? 75 : 35) ? this.choose(kind) : undefined;
    if (chosen !== undefined) return this.expand(chosen, chosen.pieces.length === 1 ? depth : depth - 1);
    const kinds = variableKinds[kind] ?? kind;
    const candidates = this.variables.filter((variable) => kinds.includes(variable.kind));
    if (candidates.length > 0 && this.chance(kind === 'v' ? 40 : 80)) return this.pick(candidates).name;
    return this.expand(this.pick(literals[kind] ?? literals.m), 0);
  }

  statement() {
    this.statementsLeft--;
    if (this.isInLoop && this.chance(12)) return this.expand(leaveLoop, 2);
    for (;;) {
      const chosen = /** @type {Template} */ (this.choose('statement'));
      if ((this.statementsLeft > 0 || !chosen.hasBody) && (this.loopDepth < 2 || !chosen.hasLoop))
        return this.expand(chosen, this.pick([1, 2, 2, 3]));
    }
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
      lines.push('let fuel = 4;', this.expand(firstVariables, 0));
    }
    lines.push(...this.times(this.statementsLeft > 0 ? 1 + this.below(2) : 1, () => this.statement()));
    if (mark === 'FUNCTION') lines.push(`return ${this.expression('n', 2)};`);
    this.variables.length = outer;
    Object.assign(this, { isInLoop, loopDepth, pause });
    return braces(lines);
  }

  /** @param {string[]} kinds Of its parameters. */
  main(kinds) {
    this.pause = this.chance(12) ? this.pick(['yield', 'await']) : '';
    this.variables = kinds.map((kind) => this.newVariable(kind, false));
    const parameters = this.variables.map(({ name }) => name).join(', ');
    const lines = ['let fuel = 24;', this.expand(firstVariables, 1)];
    for (this.statementsLeft = 2 + this.below(5); this.statementsLeft > 0; ) lines.push(this.statement());
    // What is returned cannot be truncated or kept from escaping, so some variables are left out.
    const results = this.variables.slice(kinds.length).filter(({ kind }) => kind !== 'g' && this.chance(75));
    lines.push(`return [${[...results.map(({ name }) => name), this.expression('x', 2)].join(', ')}];`);
    this.variables = [];
    const keyword = { yield: 'function*', await: 'async function' }[this.pause] ?? 'function';
    this.pause = '';
    return `${keyword} main(${parameters}) ${braces(lines)}`;
  }

  /**
   * @param {string[]} kinds
   * @param {boolean} patchesBuiltins
   */
  calls(kinds, patchesBuiltins) {
    const usual = kinds.map((kind) => this.pick(inputs[kind].usual));
    /** @param {number} surprises How many arguments, at most, are of another type than before. */
    const call = (surprises) => {
      const odd = this.times(surprises, () => this.below(kinds.length));
      const values = kinds.map((kind, index) => (odd.includes(index) ? inputs[kind].odd : usual[index]));
      return `call(main, ${values.map((value) => this.expand(value, 0)).join(', ')});`;
    };
    const change = () => {
      const changes = [...this.declared.keys()].flatMap((name) => declarations[name].changes ?? []);
      if (patchesBuiltins) return this.expand(this.pick(patches), 0);
      return changes.length > 0 ? `attempt(() => { ${this.expand(this.pick(changes), 0)} });` : call(1);
    };
    const lines = this.times(2, () => call(0));
    let last = call(0);
    for (let round = 0; round < 3; round++) {
      // What the compiler assumes may change while it works.
      if (this.chance(20)) {
        const meanwhile = this.chance(60) ? change() : call(1);
        lines.push(`%OptimizeFunctionInBackground(main); ${meanwhile} %FinalizeOptimization();`);
      }
      // Code that has learnt from a surprise handles it in line.
      lines.push(`%OptimizeFunctionOnNextCall(main); ${last}`);
      const isChanged = this.chance(30);
      if (isChanged) lines.push(change());
      lines.push((last = call(isChanged ? 0 : 1 + this.below(2))));
    }
    // From the third line on, the code that meets the meddling was optimized without it.
    lines.splice(this.pick([0, 1, 3, 3, 4]), 0, `startMeddling(${this.pick([1, 1, 2, 3])});`);
    // Feedback refers weakly to what the earlier calls have left behind.
    if (this.chance(3)) lines.splice(2 + this.below(5), 0, '%CollectGarbage();');
    // A guess that fails for the same arguments again and again shows as a deoptimization loop.
    if (this.chance(10))
      lines.push(`for (let i = 0; i < 12; i++) { %OptimizeFunctionOnNextCall(main); ${last} }`);
    return lines;
  }
}

/**
 * What `for…in` asks of a proxy, and when, is not specified. A proxy can come to a loop by many ways, as the
 * prototype of its object too, so any program that has both counts.
 * @param {string} source
 */
function mayEnumerateProxy(source) {
  return /\bfor \((\w+ )?[\w.]+ in /.test(source) && /\bspy\(|\bProxy\b/.test(source);
}

/**
 * @param {number} seed
 * @returns {string[]} The program's statements.
 */
export function generateLanguage(seed) {
  const generator = new Generator(seed);
  const wanted = new Set(generator.families.flatMap((family) => [...(family.parameters ?? '')]));
  const kinds = ['n', 'n', ...wanted].slice(0, 5);
  const main = generator.main(kinds);
  const calls = generator.calls(kinds, generator.chance(2));
  const mode = generator.chance(30) ? ["'use strict';"] : [];
  const statements = [...mode, ...generator.declared.values(), main, ...calls];
  return mayEnumerateProxy(statements.join('')) ? [notInNode, ...statements] : statements;
}

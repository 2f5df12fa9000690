// Iterators, generators and promises.
import { notInNode } from '../engines.mjs';
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

const helper = `«it.values()|it.entries()|Iterator.from($l)|feed([1, 2, 3], it, $d)|@generate($n)»«|.map($c)|.filter($c)|.flatMap((p) => «[p, p]|feed([p], it, $d)»)»`;
const promise = `«Promise.resolve($n)|Promise.resolve($n)|Promise.reject($n)|(async () => $n)()|Promise.resolve({ then(resolve) { log('then'); resolve(1); } })|
  (class extends Promise {}).resolve($n)|trap(Promise.resolve(1), '«then|constructor»', 'collect')»`;

/** @type {import('./grammar.mjs').Families} */
export const families = {
  iterators: {
    templates: {
      n: list('@generate($n).next().value;; @map.get(«$n|$i|$x»);; @map.size;; @set.size'),
      b: list('@map.has(«$n|$x»);; @set.has(«$n|$x»);; @set.delete($n)'),
      r: list('[...@generate($n)];; [...@iterable]'),
      statement:
        list(`for (const ^n of «@generate($n)|@iterable|$r|@set|@map.values()») { if (fuel-- < 0) break; LOOP };;
      const [^n, ^n] = «@generate($n)|@iterable|$r»;;; @map.set(«$n|$i|$x», $n);;; @set.add(«$n|$x»);;;
      for (const [^n, ^n] of «@map|$r.entries()») { if (fuel-- < 0) break; LOOP }`),
    },
  },
  // Steps that the tiers take without an iterator, until something could tell.
  stepping: {
    parameters: 'r',
    templates: {
      statement:
        list(`{ const it = «@short($r)|@short($r)|$t|$h»; for (const «[^n, ^n] of it.entries()|^n of it«|.keys()|.values()»|^x of it.entries()») { if (fuel-- < 0) break; meddle(it, $d); LOOP } };;
      { const steps = «$r|$h».«entries|values|keys»(); for (const item of steps) { log(item); if ($b || fuel-- < 0) break; «|steps.next();» } log(steps.next()); log([...steps].length); };;
      for (const [^n, ^n = $n, ^n] of «$r|$h».entries()) { if (fuel-- < 0) break; LOOP };;
      { const steps = $r.«entries|values»(); steps.«return|next» = () => (log('own'), { done: true }); for (const item of steps) { log(item); break; } }`),
    },
  },
  // Generators whose body is called in line, in each of their states.
  resumption: {
    templates: {
      n: list('@running.next(«|$n»).value;; @running.«next|next|return»($n).done'),
      statement:
        list(`{ const steps = «@generate($n)|@echo()|@running»; for (const ^n of steps) { if (fuel-- < 0) break; if ($b) steps.«next|return|throw»($n); LOOP } log(steps.next()); };;
      { const steps = «@generate($n)|@echo()»; for (let step; !(step = steps.next($n)).done; ) { #n = step.value; LOOP } };;
      { const steps = (function* () { #m++; #n = yield $n; if ($b) «steps.next()|@thrower($n)|@invalidate(true)|return 1»; yield $n; })(); for (const item of steps) log(item); };;
      log(@running.next($n));`),
    },
  },
  delegation: {
    parameters: 'r',
    templates: {
      statement: [
        ...list(
          'for (const ^n of @delegate(«$r|@generate($n)|@delegate(@generate($n))|$s»)) { if (fuel-- < 0) break; LOOP }',
        ),
        ...meddled(
          '«@short($r)|[1, 2, 3]|$h»',
          `[...@delegate(«it|$l»)];;
        ((steps) => [steps.next(), steps.«next|throw|return»($n), meddle(it, $d), steps.«next|throw|return»($n), steps.next()])(@delegate(«it|$l|@echo()|@echo()|@delegate(@echo())»));;
        (() => { const steps = @delegate((function* () { yield 1; steps.«next|return|throw»(); })()); return [...steps]; })();;
        @delegate({ [Symbol.iterator]: () => spy({ next: () => spy({ done: fuel-- < 22, value: 1 }, $d, it) }, 'collect') }).«next|return»().value`,
        ),
      ],
    },
  },
  iteratorHelpers: {
    parameters: 'r',
    templates: {
      statement: meddled(
        '«@short($r)|[1, 2, 3]|$h»',
        `${helper}«|.take($a)|.drop($a)».toArray();; ${helper}.«forEach|some|every|find|reduce»($c);;
      ((steps) => [steps.next(), steps.return(), steps.next()])(${helper});; [...Iterator.concat(«it|$r», $r)]`,
      ),
    },
  },
  // The order of the jobs shows in the log. V8's Array.fromAsync closes an iterator that has failed, and
  // its `yield*` loses the rejection of what is passed to `return`.
  promises: {
    templates: {
      statement: list(
        `${promise}.then(«log|(p) => $n|() => ${promise}|null»«|, log»)«|.finally(() => (log('finally'), ${promise}))|.catch(log)»;;
      Promise.«all|allSettled|any|race»(«[${promise}, ${promise}, $n]|feed([${promise}, 2])|[]»);; Promise.try(() => «@thrower($n)|${promise}»);;
      new Promise((resolve, reject) => { «resolve|reject»(«$n|${promise}»); «|resolve(2);|throw 3;» });;
      (async () => { try { log(await ${promise}); return «|await »${promise}; } finally { log(«1|await $n»); } })();;
      (async () => { for await (const item of «@stream($n)|[${promise}, 2]|feed([1, ${promise}])») { log(item); if ($b) break; } })();;
      (async (steps) => Promise.allSettled([steps.next(), steps.«next|return|throw»(«$n|Promise.resolve($n)|${promise} ${notInNode}»), steps.next()]))(@stream($n));;
      Array.fromAsync(«@stream($n)|[Promise.resolve($n), 2]|[${promise}] ${notInNode}|{ length: 1, 0: ${promise} }»«|, async (p) => p»);;
      (async () => { await using held = «null|@resource($n)|{ [Symbol.asyncDispose]: () => (log('dispose'), Promise.«resolve|reject»($n)) }»; log('body'); })()`,
        'watch(…);',
      ),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  generate: {
    code: template(
      `function* generate(p) { «yield p; yield p * 2;|for (let i = 0; i < 3; i++) yield p -= i;|try { yield p; yield* [1, 0.5]; } finally { log(p); }» }`,
    ),
  },
  iterable: {
    code: template(
      `const iterable = { [Symbol.iterator]() { let i = 0; return { next: () => ({ done: i > 2, value: i++ «|* 0.5» })«|, return() { log(i); return {}; }» }; } };`,
    ),
  },
  map: {
    code: template(`const map = new Map([[0, 1], [1, 0.5], ['a', 3], [NaN, 4]]);`),
    changes: list('map.clear();'),
  },
  set: { code: template('const set = new Set([0, 2, 0.5]);'), changes: list('set.clear();') },
  delegate: {
    code: template(
      'function* delegate(inner) { «yield* inner;|log(yield* inner); yield 8;|try { return yield* inner; } «finally { log(1); }|catch (error) { yield error; }|finally { yield 9; }»» }',
    ),
  },
  running: {
    code: template(
      'const running = (function* () { for (let i = 0; i < «3|9|99»; i++) log(yield i «|* 0.5»); return 7; })();',
    ),
    changes: list('running.«return|throw»(1);;; running.next = () => ({ done: true });'),
  },
  echo: {
    code: template(
      'function* echo() { try { return yield yield 1; } «catch (error) { yield error; }|finally { «log(2);|yield 3;|return 4;» }» }',
    ),
  },
  stream: {
    code: template(
      'async function* stream(p) { «yield p; yield await p;|try { yield Promise.resolve(p); yield* [1, 2]; } finally { log(await p); }|yield* (async function* () { yield p; return 2; })(); return p;» }',
    ),
  },
};

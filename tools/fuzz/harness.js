// Runs before the random programs. It prints `#SEED` as each starts, and then all that the program observed.
// Nothing here is optimized, or uses a built-in that a program may replace.

var global; // For the programs, as is `spare`, where they assign if they have no variable of a kind.
var spare;
let observed = '';
let unsettled = 0;
let undo = null;
let queue = Promise.resolve();

function show(value, depth) {
  if (typeof value === 'number') return value === 0 && 1 / value < 0 ? '-0' : '' + value;
  if (typeof value === 'string') return '"' + value.slice(0, 200) + '"';
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return value + 'n';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error) return value.stack;
  if (depth > 2) return '...';
  const isArray = Array.isArray(value);
  const keys = Object.keys(value);
  let text = isArray ? '[' + value.length + '|' : '{';
  for (let i = 0; i < keys.length && i < 12; i++) text += ' ' + keys[i] + ':' + show(value[keys[i]], depth + 1);
  return text + (isArray ? ']' : '}');
}

function log(value) {
  if (observed.length < 20000) observed += show(value, 0) + '; ';
}

function noisy(value) {
  const valueOf = () => (log('valueOf'), value);
  %NeverOptimizeFunction(valueOf);
  return { valueOf };
}

function settled(value) {
  unsettled--;
  attempt(log, value);
}

function call(main, a, b, c, d, e) {
  try {
    const result = main(a, b, c, d, e);
    if (result instanceof Promise) {
      unsettled++;
      result.then(settled, settled);
    } else if (result instanceof Iterator) {
      let step = result.next();
      for (let i = 0; i < 8 && !step.done; i++) {
        log(step.value);
        step = i === 5 ? result.throw(i) : result.next(i === 2 ? a : i);
      }
      log(step.value);
    } else {
      log(result);
    }
  } catch (error) {
    observed += 'throws ';
    attempt(log, error);
  }
  observed += '\n';
}

function attempt(action, argument) {
  %NeverOptimizeFunction(action);
  try {
    action(argument);
  } catch {
    observed += 'refused; ';
  }
}

function patch(object, key, value) {
  undo = { object, key, descriptor: Object.getOwnPropertyDescriptor(object, key), next: undo };
  object[key] = value;
}

async function runProgram(seed, body) {
  print('#' + seed);
  observed = '';
  global = 1;
  spare = { m: 1, n: 2, s: 's', x: null, o: { x: 1, y: 2 } };
  %NeverOptimizeFunction(body);
  body();
  while (unsettled > 0) await undefined;
  for (; undo !== null; undo = undo.next) {
    if (undo.descriptor === undefined) delete undo.object[undo.key];
    else Object.defineProperty(undo.object, undo.key, undo.descriptor);
  }
  Array.prototype.length = 0;
  attempt(log, spare);
  print(observed);
}

function program(seed, body) {
  const start = () => runProgram(seed, body);
  %NeverOptimizeFunction(start);
  queue = queue.then(start);
}

for (const part of [show, log, noisy, settled, call, attempt, patch, runProgram, program])
  %NeverOptimizeFunction(part);

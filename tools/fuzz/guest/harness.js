// Runs before the generated programs. It prints `#SEED` as each starts, and then all that the program observed.
// Nothing here is optimized, or uses a built-in that a program may replace.

var global; // For the programs, as is `spare`, where they assign if they have no variable of a kind.
var spare;
let observed = '';
let entriesLeft = 0;
let ticksLeft = 0;
let isShowing = false; // Getters and traps then have no effects.
let undo = null;
let queue = Promise.resolve();

const { keys: keysOf, defineProperty, getOwnPropertyDescriptor } = Object;
const { isArray } = Array;
const uncurry = (method) => Function.prototype.call.bind(method);
const forEachOfMap = uncurry(Map.prototype.forEach);
const forEachOfSet = uncurry(Set.prototype.forEach);
const quote = JSON.stringify;

function showObject(value, depth) {
  // Node is not held to the part between the angles.
  if (value instanceof Error) return value.name + '‹' + value.stack + '›';
  if (depth > 3) return '...';
  let text = '';
  if (isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView))) {
    const { length } = value;
    for (let i = 0; i < length && i < 48; i++) text += i in value ? ' ' + show(value[i], depth) : ' _';
    return '[' + length + '|' + text + ']';
  }
  if (value instanceof Map) forEachOfMap(value, (item, key) => (text += show(key, depth) + '=' + show(item, depth)));
  else if (value instanceof Set) forEachOfSet(value, (item) => (text += show(item, depth) + ','));
  else if (value instanceof RegExp) text = value + show(value.lastIndex, depth);
  else if (value instanceof Date) text += value.getTime();
  else if (value instanceof ArrayBuffer) text += value.byteLength;
  const keys = keysOf(value);
  for (let i = 0; i < keys.length && i < 24; i++) text += ' ' + keys[i] + ':' + show(value[keys[i]], depth);
  return '{' + text + '}';
}

function show(value, depth) {
  if (typeof value === 'number') return value === 0 && 1 / value < 0 ? '-0' : '' + value;
  if (typeof value === 'string') return quote(value.length > 1200 ? value.substring(0, 1200) : value);
  if (typeof value === 'object' && value !== null) return showObject(value, depth + 1);
  if (typeof value === 'function') return 'function';
  return typeof value === 'bigint' ? value + 'n' : String(value);
}

function log(value) {
  if (isShowing || entriesLeft-- <= 0) return;
  isShowing = true;
  try {
    observed += show(value, 0) + '; ';
  } catch {
    observed += 'cannot be shown; ';
  }
  isShowing = false;
}

// A message must not become part of a value, since engines word them differently.
function withoutMessage(thrown) {
  return thrown instanceof Error ? thrown.name : thrown;
}

// Logs how a promise ends, and keeps the program alive for as long as that can take.
function watch(promise) {
  ticksLeft = 200;
  promise.then(log, log);
}

function drive(iterator, sent) {
  let step = iterator.next();
  for (let i = 0; i < 8 && !step.done; i++) {
    log(step.value);
    step = i === 5 ? iterator.throw(i) : iterator.next(i === 2 ? sent : i);
  }
  log(step.value);
}

// Each call is a line of the output.
function call(main, a, b, c, d, e) {
  entriesLeft = 60;
  renewMeddling();
  try {
    const result = main(a, b, c, d, e);
    if (result instanceof Promise) watch(result);
    else if (result instanceof Iterator) drive(result, a);
    else log(result);
  } catch (error) {
    observed += 'throws ';
    log(error);
  }
  observed += '\n';
}

function attempt(action) {
  if (typeof action === 'function') %NeverOptimizeFunction(action);
  try {
    action();
  } catch {
    observed += 'refused; ';
  }
}

function patch(object, key, value) {
  undo = { object, key, descriptor: getOwnPropertyDescriptor(object, key), next: undo };
  object[key] = value;
}

async function runProgram(seed, body) {
  print('#' + seed);
  observed = '';
  global = 1;
  spare = { m: 1, n: 2, s: 's', x: null, z: 1n, o: { x: 1, y: 2 } };
  startMeddling(0);
  %NeverOptimizeFunction(body);
  body();
  for (entriesLeft = 400; ticksLeft > 0; ticksLeft--) await undefined;
  for (; undo !== null; undo = undo.next) {
    delete undo.object[undo.key];
    if (undo.descriptor !== undefined) defineProperty(undo.object, undo.key, { __proto__: null, ...undo.descriptor });
  }
  if (Array.prototype.length > 0) Array.prototype.length = 0;
  log(spare);
  print(observed);
}

function program(seed, body) {
  const start = () => runProgram(seed, body);
  %NeverOptimizeFunction(start);
  queue = queue.then(start);
}

for (const part of [showObject, show, log, watch, drive, call, attempt, patch, runProgram, program])
  %NeverOptimizeFunction(part);

// Values that interfere with the operation that uses them. Each does a deed to a victim, which is usually the
// receiver of that operation. They hold still until the program starts the meddling.

let meddlingPeriod = 0;
let chances = 0;
let deedsLeft = 0; // A loop over something that keeps growing has to end.

function startMeddling(period) {
  meddlingPeriod = period;
  chances = 0;
}

function renewMeddling() {
  deedsLeft = 5;
}

const firstKey = (it) => keysOf(it)[0];
const lastKey = (it) => keysOf(it).at(-1);
const loggingGetter = { get: () => (log('get'), 9), enumerable: true, configurable: true };

const deedsToObjects = {
  shrink: (it) => delete it[lastKey(it)],
  empty: (it) => keysOf(it).every((key) => delete it[key]),
  grow: (it) => (it['added' + deedsLeft] = 1),
  widen: (it) => (it[lastKey(it)] = typeof it[lastKey(it)] === 'number' && deedsLeft % 2 === 0 ? 0.5 : 'wide'),
  punch: (it) => delete it[firstKey(it)],
  hide: (it) => defineProperty(it, lastKey(it), { enumerable: false }),
  accessor: (it) => defineProperty(it, lastKey(it), loggingGetter),
  freeze: Object.freeze,
  reparent: (it) => Object.setPrototypeOf(it, { __proto__: Object.getPrototypeOf(it), 1: 7, 3: 8, y: 6, z: 5 }),
  collect: () => %Scavenge(),
};

const deedsToArrays = {
  ...deedsToObjects,
  shrink: (it) => (it.length >>= 1),
  empty: (it) => (it.length = 0),
  grow(it) {
    for (let count = it.length < 8 ? 18 : 1; count > 0; count--) it[it.length] = count;
  },
  punch: (it) => (deedsLeft % 2 === 0 ? delete it[1] : it.shift()),
};

const resize = (it, size) => (it.buffer ?? it).resize(size);
const detach = (it) => (it.buffer ?? it).transfer();
const deedsToBuffers = {
  ...deedsToObjects,
  shrink: (it) => resize(it, (it.buffer ?? it).byteLength >> 1),
  empty: (it) => resize(it, 0),
  grow: (it) => resize(it, 96),
  widen: (it) => it.reverse(),
  punch: detach,
  hide: detach,
  accessor: (it) => (detach(it), %Scavenge()),
  freeze: (it) => (resize(it, 0), resize(it, 64)),
  reparent: (it) => resize(it, 13),
};

const put = (it, key) => (it instanceof Map ? it.set(key, 1) : it.add(key));
const deedsToCollections = {
  ...deedsToObjects,
  shrink: (it) => it.delete(it.keys().next().value),
  empty: (it) => it.clear(),
  grow(it) {
    for (let count = it.size < 8 ? 10 : 1; count > 0; count--) put(it, it.size + 100);
  },
  widen(it) {
    const { value } = it.keys().next();
    it.delete(value);
    put(it, value);
  },
  punch: (it) => it.forEach((_, key) => key !== 2 && it.delete(key)),
  hide: (it) => (it.clear(), put(it, 'new')),
};

// V8 lets an instance of a subclass be compiled anew, which the proposal for legacy features forbids.
const recompile = (it, source, flags) => it.constructor === RegExp && it.compile(source, flags);
const deedsToRegExps = {
  ...deedsToObjects,
  shrink: (it) => (it.lastIndex = 0),
  empty: (it) => recompile(it, '', it.flags),
  grow: (it) => (it.lastIndex = 3),
  widen: (it) => recompile(it, '(.)(.)?', 'g'),
  punch: (it) => it.exec('abc'),
  hide: (it) => (it.lastIndex = noisy(1)),
  accessor: (it) => (it.exec = () => (log('exec'), null)),
};

function deedsFor(it) {
  if (isArray(it)) return deedsToArrays;
  if (ArrayBuffer.isView(it) || it instanceof ArrayBuffer) return deedsToBuffers;
  if (it instanceof Map || it instanceof Set) return deedsToCollections;
  return it instanceof RegExp ? deedsToRegExps : deedsToObjects;
}

function meddle(victim, deed) {
  if (isShowing || meddlingPeriod === 0 || ++chances % meddlingPeriod !== 0 || deedsLeft-- <= 0) return;
  if (deed === 'throw') throw 'meddled';
  isShowing = true;
  try {
    deedsFor(victim)[deed](victim);
  } catch {
    // Not every victim allows every deed.
  }
  isShowing = false;
}

// Converts to `value`.
function sly(value, victim, deed) {
  const convert = () => (log('convert'), meddle(victim, deed), value);
  %NeverOptimizeFunction(convert);
  return { valueOf: convert, toString: convert };
}

function noisy(value) {
  return sly(value, null, 'shrink');
}

// Turns a property into an accessor that keeps its value.
function trap(object, key, deed, victim = object) {
  let value = object[key];
  const get = () => (log('get'), meddle(victim, deed), value);
  const set = (given) => (log('set'), meddle(victim, deed), (value = given));
  %NeverOptimizeFunction(get);
  %NeverOptimizeFunction(set);
  Reflect.defineProperty(object, key, { get, set, enumerable: true, configurable: true });
  return object;
}

const spyTraps = {};
for (const name of Object.getOwnPropertyNames(Reflect)) {
  const forward = Reflect[name];
  spyTraps[name] = function (target, key, third, fourth) {
    if (!isShowing) log(typeof key === 'string' ? name + ' ' + key : name);
    meddle(this.victim, this.deed);
    return forward(target, key, third, fourth);
  };
  %NeverOptimizeFunction(spyTraps[name]);
}

// A proxy that logs each trap.
function spy(target, deed, victim = target) {
  return new Proxy(Object(target), { __proto__: spyTraps, victim, deed });
}

// A consistent comparator, which meddles once. So the order in which it is asked does not show.
function comparator(victim, deed) {
  let isFirst = true;
  const compare = (p, q) => {
    if (isFirst) meddle(victim, deed);
    isFirst = false;
    const isFirstNumber = typeof p === 'number' && p === p;
    if (isFirstNumber !== (typeof q === 'number' && q === q)) return isFirstNumber ? -1 : 1;
    return isFirstNumber ? (p < q) - (p > q) : (String(p) < String(q)) - (String(p) > String(q));
  };
  %NeverOptimizeFunction(compare);
  return compare;
}

// An iterable that logs each step, and its closing.
function feed(values, victim, deed) {
  let index = 0;
  const next = () => (log('next'), meddle(victim, deed), { done: index >= values.length, value: values[index++] });
  %NeverOptimizeFunction(next);
  return { __proto__: Iterator.prototype, next, return: closeFeed };
}

function closeFeed() {
  log('return');
  return {};
}

for (const part of [meddle, deedsFor, startMeddling, renewMeddling, trap]) %NeverOptimizeFunction(part);

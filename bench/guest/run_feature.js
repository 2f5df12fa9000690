// Times a feature: see workloads/features.mjs. These globals are what the files in features/ build their inputs with.

globalThis.list = (size, make = (index) => index) => {
  const items = [];
  for (let index = 0; index < size; index++) items.push(make(index));
  return items;
};
globalThis.scramble = (index) => (Math.imul(index + 1, 0x9e3779b1) >>> 8) % 1000003;
globalThis.words = (size) => list(size, (index) => `w${scramble(index).toString(36)}_${index}`);
globalThis.prose = (size) => words(size).join(' ');
globalThis.records = (size) =>
  words(size).map((name, id) => ({ id, name, score: scramble(id) / 8, done: id % 3 === 0 }));
globalThis.dictionary = (size) => Object.fromEntries(words(size).map((word, index) => [word, index]));
// Objects of twelve hidden classes, which all have `id`.
globalThis.mixedObjects = (size) => list(size, (id) => ({ [`key${id % 12}`]: 1, id }));
globalThis.sum = (items, measure) => {
  let total = 0;
  for (let index = 0; index < items.length; index++) total += measure(items[index], index);
  return total;
};

// Makes a value escape, so that no compiler can leave out the work of making it. A row passes through this whatever
// it creates and does not return. The place changes each time, so that no store can be proven dead.
const kept = [null, null];
let keptIndex = 0;
globalThis.keep = (value) => (kept[(keptIndex ^= 1)] = value);

// Reports the median of short batches, which other work on the machine disturbs less than it does a total.
globalThis.measureFeature = async (name, prepare, size) => {
  const batchMilliseconds = 1;
  const batches = 15;
  const work = prepare(size);
  let result = work();
  const isAsync = result instanceof Promise;
  const first = digest(await result);

  let calls = 1;
  const times = [];
  while (times.length < 2 * batches) {
    const start = performance.now();
    if (isAsync) for (let call = 0; call < calls; call++) result = keep(await work());
    else result = repeat(work, calls);
    const elapsed = performance.now() - start;
    times.push(elapsed / calls);
    if (elapsed < batchMilliseconds) calls *= 2;
    if (elapsed < batchMilliseconds / 4) times.pop();
  }
  const median = times.slice(batches).sort((a, b) => a - b)[batches >> 1];
  reportMeasurement(name, (median * 1e6) / size, `${first} ${digest(result)}`);
};

function repeat(work, calls) {
  let result;
  for (let call = 0; call < calls; call++) result = keep(work());
  return result;
}

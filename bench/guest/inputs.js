// What the files in features/ and cliffs/ build their inputs with, and keep their results with.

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

// A bound on the work of a backtracking matcher, on a text of which every character fits everywhere.

/**
 * Both arrays are indexed by the number of characters that a term has taken.
 * @typedef {object} Effort
 * @property {number[]} ways In how many ways the term matches.
 * @property {number[]} steps How many tests it makes while it tries them all.
 */

export const longestText = 24;
// A small part of a second in the interpreter.
const maxSteps = 1e7;

/** @type {Effort} */
const nothing = { ways: [1], steps: [] };
/** @type {Effort} */
export const assertion = { ways: [1], steps: [1] };
/** @type {Effort} */
export const character = { ways: [0, 1], steps: [1] };
/** It has one length, and a short one leaves the most to do. @type {Effort} */
export const backreference = { ways: [1, 1], steps: [1] };

/**
 * @param {number[]} left
 * @param {number[]} right
 */
function add(left, right) {
  const [longer, shorter] = left.length < right.length ? [right, left] : [left, right];
  return longer.map((count, taken) => count + (shorter[taken] ?? 0));
}

/**
 * @param {number[]} left
 * @param {number[]} right
 */
function convolve(left, right) {
  /** @type {number[]} */
  const result = [];
  for (let i = 0; i < left.length; i++) {
    for (let j = 0; j < right.length && i + j <= longestText; j++)
      result[i + j] = (result[i + j] ?? 0) + left[i] * right[j];
  }
  return result;
}

/** @param {Effort[]} terms */
export function sequence(terms) {
  return terms.reduce(
    (before, { ways, steps }) => ({
      ways: convolve(before.ways, ways),
      steps: add(before.steps, convolve(before.ways, steps)),
    }),
    nothing,
  );
}

/** @param {Effort[]} alternatives */
export function choice(alternatives) {
  return alternatives.reduce((before, { ways, steps }) => ({
    ways: add(before.ways, ways),
    steps: add(before.steps, steps),
  }));
}

/**
 * A lookahead or lookbehind is never entered again.
 * @param {Effort} inner
 * @returns {Effort}
 */
export function lookaround({ steps }) {
  return { ways: [1], steps };
}

/**
 * @param {Effort} atom
 * @param {number} least
 * @param {number} most
 */
export function repetition(atom, least, most) {
  // An optional turn that takes nothing fails.
  const turn = { ways: [0, ...atom.ways.slice(1)], steps: atom.steps };
  let optional = nothing;
  for (let count = Math.min(most - least, longestText); count > 0; count--)
    optional = choice([sequence([turn, optional]), nothing]);
  return sequence([...Array(least).fill(atom), optional]);
}

/**
 * The length of the longest text that is sure to be matched soon.
 * @param {Effort} pattern
 */
export function affordableLength({ ways, steps }) {
  let total = 0;
  const tooLong = add(ways, steps).findIndex((count) => (total += count) > maxSteps);
  return tooLong < 0 ? longestText : Math.max(tooLong - 1, 0);
}

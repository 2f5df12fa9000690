// Sorting 100,000 names, and formatting as many numbers and dates. Each time includes making the formatter.
import { scriptPart } from '../measure.mjs';

const inputs = `
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const many = (make) => Array.from({ length: 100000 }, make);

function names(syllables) {
  const word = () => {
    let text = '';
    for (let count = 2 + Math.floor(random() * 3); count > 0; count--)
      text += syllables[Math.floor(random() * syllables.length)];
    return text[0].toUpperCase() + text.slice(1);
  };
  return many(() => [word(), word()].join(' '));
}
const plain = 'an ber cho da el fi gus ha in jo ka li mar no ol pe ri son tu vic'.split(' ');
const accented = [...plain, ...'é ño ü çe å ø ší ła ß'.split(' ')];

function measure(name, run) {
  const start = performance.now();
  const result = run();
  reportMeasurement(name, performance.now() - start, digest(result));
}`;

/**
 * @param {string} label
 * @param {string} syllables
 */
const sorting = (label, syllables) => `
const list = names(${syllables});
const sortBy = (name, compare) => measure('${label}: ' + name, () => list.slice().sort(compare()));
sortBy('localeCompare', () => (a, b) => a.localeCompare(b));
sortBy('with a locale', () => (a, b) => a.localeCompare(b, 'de'));
sortBy('with a tailored locale', () => (a, b) => a.localeCompare(b, 'sv'));
sortBy('with options', () => (a, b) => a.localeCompare(b, 'en', { sensitivity: 'base', numeric: true }));
sortBy('Collator', () => new Intl.Collator('en').compare);`;

const numbers = `
const list = many(() => (random() - 0.25) * 10 ** Math.floor(random() * 9));
const euros = { style: 'currency', currency: 'EUR' };
measure('numbers: format', () => list.map(new Intl.NumberFormat('en-US').format));
measure('numbers: format, currency', () => list.map(new Intl.NumberFormat('de-DE', euros).format));
measure('numbers: format, compact', () => list.map(new Intl.NumberFormat('en-US', { notation: 'compact' }).format));
measure('numbers: toLocaleString', () => list.map((number) => number.toLocaleString()));
measure('numbers: with options', () => list.map((number) => number.toLocaleString('de-DE', euros)));`;

// The years are before 2022, on which every version of the zone data agrees.
const dates = `
const list = many(() => new Date(Math.floor(random() * 1.6e12)));
const long = { dateStyle: 'long', timeStyle: 'medium', timeZone: 'America/New_York' };
const zoned = { timeStyle: 'long', timeZone: 'America/New_York' };
measure('dates: format', () => list.map(new Intl.DateTimeFormat('en-US').format));
measure('dates: format, long', () => list.map(new Intl.DateTimeFormat('en-US', long).format));
measure('dates: format, zone name', () => list.map(new Intl.DateTimeFormat('en-US', zoned).format));
measure('dates: toLocaleString', () => list.map((date) => date.toLocaleString()));
measure('dates: with options', () => list.map((date) => date.toLocaleString('en-US', long)));`;

/** @type {import('../measure.mjs').Workload} */
export default {
  name: 'intl',
  unit: 'ms',
  parts: Object.entries({
    'sort-ascii': sorting('ASCII', 'plain'),
    'sort-accented': sorting('accented', 'accented'),
    'format-numbers': numbers,
    'format-dates': dates,
  }).map(([name, source]) => scriptPart(name, () => [inputs, source])),
};

// Single calls that take long when the heap is large. Each must notice within a moment that it is to stop.
import { after } from './scripts.mjs';

/** @type {import('./scripts.mjs').Scripts} */
export const longCalls = {
  repeat: '"āb".repeat(250 * M)',
  flatten: 'rope("ā", 24).at(0)',
  ...after('s = "a".repeat(500 * M)', {
    'upper-case': 's.toUpperCase()',
    'index-of': 's.indexOf("ab")',
    'last-index-of': 's.lastIndexOf("b")',
    replace: 's.replaceAll("a".repeat(M), "ā".repeat(M))',
    join: '[s, "ā"].join()',

    escape: 'escape(s)',
    link: '"".link(s)',
    stringify: 'JSON.stringify(s)',
    regexp: '/a*\\d/.test(s)',
    'regexp-scan': '/[^a]\\d/.test(s)',
    'from-base64': 'Uint8Array.fromBase64(s)',
    'from-hex': 'Uint8Array.fromHex(s)',
    'parse-int': 'parseInt(s, 36)',

    clone: 'structuredClone(s)',
    encode: 'new TextEncoder().encode(s)',
    atob: 'atob(s)',
    btoa: 'btoa(s.slice(0, 350 * M))',
  }),
  ...after('s = "ā".repeat(250 * M); t = "ā".repeat(250 * M)', {
    'upper-case-wide': 's.toUpperCase()',
    normalize: 's.normalize("NFD")',
    'encode-wide': 'new TextEncoder().encode(s)',
    'encode-form': 'new URLSearchParams([[s.slice(0, 60 * M), 1]]).toString()',
    'well-formed': 's.isWellFormed()',
    ordering: 's < t',
    'locale-compare': 's.localeCompare(t)',
  }),
  trim: ['s = " ".repeat(500 * M)', 's.trim()'],
  'json-escapes': ['s = "\\n".repeat(200 * M)', 'JSON.stringify(s)'],
  split: ['s = "a".repeat(120 * M)', 's.split("")'],
  ...after('a = Array(30 * M).fill(0.5); a = a.concat(a, a, a)', {
    'array-slice': 'a.slice()',
    'array-fill': 'a.fill(1.5)',
    'array-reverse': 'a.reverse()',
    'array-search': 'a.includes(1)',
    'array-to-typed': 'new Float16Array(a)',
    'array-keys': 'Object.keys(a)',
    'array-boxing': 'a[0] = {}',
  }),
  'clone-objects': ['a = Array.from({ length: 8 * M }, (_, id) => ({ id }))', 'structuredClone(a)'],
  'array-sort': ['a = Array(30 * M).fill(1)', 'a.sort()'],
  ...after('a = new Uint8Array(900 * M)', {
    'typed-fill': 'a.fill(1)',
    'typed-slice': 'a.slice()',
    'typed-reverse': 'a.reverse()',
    'typed-search': 'a.includes(1)',
    'typed-sort': 'a.subarray(0, 300 * M).sort()',
    'typed-convert': 'new Int8Array(a)',
    'typed-copy-within': 'a.copyWithin(1, 0)',
    'buffer-slice': 'a.buffer.slice()',
    'to-hex': 'a.subarray(0, 250 * M).toHex()',
    'to-base64': 'a.subarray(0, 350 * M).toBase64()',
    decode: 'new TextDecoder().decode(a.subarray(0, 400 * M))',
    'decode-utf-16': 'new TextDecoder("utf-16be").decode(a.subarray(0, 400 * M))',
    'decode-latin1': 'new TextDecoder("latin1").decode(a.subarray(0, 400 * M))',
  }),
  ...after('x = (1n << 500000000n) / 7n; t = x >> 250000000n', {
    'bigint-multiply': 'x * x',
    'bigint-divide': 'x / t',
    'bigint-to-string': 'String(x)',
  }),
  'bigint-power': '3n ** 600000000n',
  'bigint-parse': ['s = "7".repeat(300 * M)', 'BigInt(s)'],
};

/** Those that pass over a whole string before they notice. @type {import('./scripts.mjs').Scripts} */
export const longPasses = {
  ...after('s = "a".repeat(500 * M)', { key: 'kept[s.slice(i++)]', identifier: '(0, eval)(s)' }),
  ...after('s = "a\\t".repeat(120 * M)', {
    'url-path': 'new URL(s, "http://a")',
    'url-host': 'new URL("http://A" + s)',
  }),
  ...after('s = " ".repeat(500 * M)', { number: '+s', 'json-space': 'JSON.parse(s)' }),
};

// The names that the text of a CommonJS file appears to export, in the forms that Node recognizes.
//
// They matter only where the file's exports do not settle the question: see src/runtime/modules/module.h.
'use strict';
const callHost = require('./package_functions');
const { directoryOf, isFile, moduleFoldersFrom } = require('./files.js');
const { resolveRequire } = require('./resolver.js');

const { raw } = String;

/** @param {string} quote */
function quoted(quote) {
  return raw`${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}`;
}

const identifier = raw`(?!\d)[\w$\x80-\uffff]+`;
const string = `(?:${quoted("'")}|${quoted('"')})`;
const comment = raw`\/\/.*|\/\*[^]*?\*\/`;
const gap = raw`(?:\s|${comment})*`;
// A slash starts a regular expression where an operand is expected.
const regularExpression = raw`\/(?<=(?:[(,=:[!&|?{;]|return)\s*\/)(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])+\/`;
const exportsObject = raw`(?:module\s*\.\s*)?exports`;

/** @param {string} group The name under which to capture the specifier. */
function requireCall(group) {
  return raw`require\s*\(\s*(?<${group}>${string})\s*\)`;
}

const statements = [
  raw`${exportsObject}\s*(?:\.\s*(?<assigned>${identifier})|\[\s*(?<indexed>${string})\s*\])\s*=`,
  raw`Object\.defineProperty\(\s*${exportsObject}\s*,\s*(?<defined>${string})`,
  raw`(?<replaced>module\s*\.\s*exports\s*=(?!=))\s*(?:${requireCall('whole')}|(?<literal>\{))?`,
  // TypeScript's and Babel's forms of `export *`.
  raw`(?:${identifier}\.)?__export(?:Star)?\(${requireCall('starred')}`,
  raw`(?:var|let|const) (?<variable>${identifier}) = (?:_interopRequireWildcard\()?${requireCall('bound')}`,
  raw`Object\.keys\((?<listed>${identifier})\)\.forEach\(`,
];
// What is no code is matched too, so as to skip it.
const token = [
  comment,
  string,
  quoted('`'),
  regularExpression,
  raw`(?<![\w$.])(?:${statements.join('|')})`,
].join('|');
// Node reads an object literal as far as its values are plain names.
const member = raw`${gap}(?:\.\.\.(?:${requireCall('spread')}|${identifier})|(?<key>${identifier}|${string})(?:${gap}:${gap}${identifier}|(?!${gap}:|[\w$])))${gap}(?<comma>,)?`;

/** @param {string} text An identifier, or a string literal. */
function unquote(text) {
  return /^['"]/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text;
}

/** What one file's text shows. */
class Scan {
  /** @type {string[]} */
  names = [];
  /** @type {string[]} The specifiers of the files whose names it passes on. */
  reexports = [];
  /** @type {Map<string, string>} The specifier that each variable was required from. */
  #variables = new Map();

  /** @param {string} source */
  constructor(source) {
    for (const { groups = {}, index, 0: text } of source.matchAll(new RegExp(token, 'g'))) {
      const name = groups.assigned ?? groups.indexed ?? groups.defined;
      const reexport = groups.whole ?? groups.starred ?? this.#variables.get(groups.listed);
      if (name) this.names.push(unquote(name));
      if (groups.replaced) this.reexports = [];
      if (reexport) this.reexports.push(unquote(reexport));
      if (groups.variable) this.#variables.set(groups.variable, groups.bound);
      if (groups.literal) this.#scanLiteral(source, index + text.length);
    }
  }

  /**
   * @param {string} source
   * @param {number} start Just after the brace.
   */
  #scanLiteral(source, start) {
    const pattern = new RegExp(member, 'y');
    pattern.lastIndex = start;
    for (let hasMore = true; hasMore; ) {
      const { key, spread, comma } = pattern.exec(source)?.groups ?? {};
      if (key) this.names.push(unquote(key));
      if (spread) this.reexports.push(unquote(spread));
      hasMore = comma !== undefined;
    }
  }
}

/**
 * Undefined if it is missing, as one that is never required may be.
 * @param {string} specifier
 * @param {string} asker
 */
function findReexported(specifier, asker) {
  try {
    return resolveRequire(specifier, asker, { folders: moduleFoldersFrom(directoryOf(asker), 'require') });
  } catch {
    return undefined;
  }
}

/**
 * @param {string} first The path of a CommonJS file.
 * @returns {Record<string, true>} Has the names as its keys.
 */
function findExportNames(first) {
  const found = Object.create(null);
  const paths = new Set([first]);
  for (const path of paths) {
    if (!isFile(path) || /\.(?:json|node|mjs)$/.test(path)) continue;
    const { names, reexports } = new Scan(callHost('readText', path));
    for (const name of names) found[name] = true;
    for (const specifier of reexports) paths.add(findReexported(specifier, path) ?? first);
  }
  return found;
}

module.exports = { findExportNames };

// Writes src/base/unicode/unicode_tables.cpp from the Unicode Character Database.
//
//     node tools/unicode/generate.mjs
//
// The database comes from the npm packages pinned below, which are installed under build/unicode.
// src/base/unicode/unicode_tables.h describes the formats.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { buildDirectory, root } from '../lib/project.mjs';

const version = '17.0.0';
const database = `@unicode/unicode-${version}`;
const dependencies = {
  [database]: '2.1.1',
  'unicode-canonical-property-names-ecmascript': '3.0.0',
  'unicode-property-aliases-ecmascript': '3.0.0',
  'unicode-property-value-aliases-ecmascript': '2.2.1',
};
const propertiesOfStrings = [
  'Basic_Emoji',
  'Emoji_Keycap_Sequence',
  'RGI_Emoji',
  'RGI_Emoji_Flag_Sequence',
  'RGI_Emoji_Modifier_Sequence',
  'RGI_Emoji_Tag_Sequence',
  'RGI_Emoji_ZWJ_Sequence',
];
const packages = `${buildDirectory}/unicode`;

function install() {
  mkdirSync(packages, { recursive: true });
  writeFileSync(`${packages}/package.json`, JSON.stringify({ dependencies }));
  execFileSync('npm', ['install', '--silent', '--ignore-scripts'], { cwd: packages, stdio: 'inherit' });
}

/**
 * @param {string} path A module inside the installed packages.
 * @returns {Promise<any>} Its default export.
 */
async function load(path) {
  return (await import(pathToFileURL(`${packages}/node_modules/${path}`).href)).default;
}

/**
 * @param {string} property
 * @returns {Promise<number[]>} The code points at which membership changes.
 */
async function loadBoundaries(property) {
  /** @type {{begin: number, end: number}[]} */
  const ranges = await load(`${database}/${property}/ranges.mjs`);
  return ranges.flatMap(({ begin, end }) => [begin, end]);
}

/**
 * @template [Target=number]
 * @param {string} name
 * @returns {Promise<Map<number, Target>>}
 */
function loadMapping(name) {
  return load(`${database}/${name}/code-points.mjs`);
}

/** @param {number} value */
function hex(value) {
  return `0x${value.toString(16)}`;
}

/**
 * Defines a C++ array and the span through which the engine reads it.
 * @param {string} type
 * @param {string} name
 * @param {(string | number)[]} items
 */
function table(type, name, items) {
  const lines = [''];
  for (const item of items) {
    if (`${lines.at(-1)}${item},`.length > 106) lines.push('');
    lines[lines.length - 1] += `${item},`;
  }
  return `std::span<const ${type}> ${name}() {
  static constexpr ${type} table[] = {
${lines.map((line) => `    ${line}`).join('\n')}
  };
  return table;
}
`;
}

/**
 * @param {string} name
 * @param {Map<number, number>} mapping
 */
function mappingTable(name, mapping) {
  const deltaAt = (/** @type {number} */ point) => (mapping.get(point) ?? point) - point;
  const runs = [];
  let last = -1;
  for (const first of [...mapping.keys()].sort((a, b) => a - b)) {
    if (first <= last || deltaAt(first) === 0) continue;
    const deltas = [deltaAt(first), deltaAt(first + 1)];
    last = first;
    while (deltaAt(last + 1) === deltas[(last + 1 - first) % 2]) last++;
    if (deltaAt(last) === 0) last--;
    runs.push(`{${hex(first)},${hex(last)},{${deltas}}}`);
  }
  return table('MappingRun', name, runs);
}

/**
 * Links the characters that share a canonical form into cycles.
 * @param {Map<number, number>} canonical
 */
function cycles(canonical) {
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (const [point, form] of canonical) {
    if (point !== form)
      groups.set(form, [...(groups.get(form) ?? (canonical.has(form) ? [] : [form])), point]);
  }
  /** @type {Map<number, number>} */
  const next = new Map();
  for (const group of groups.values()) {
    group.sort((a, b) => a - b).forEach((point, index) => next.set(point, group[(index + 1) % group.length]));
  }
  return next;
}

async function caseTables() {
  const upper = await loadMapping('Simple_Case_Mapping/Uppercase');
  /** @type {Map<number, number[]>} */
  const special = await loadMapping('Special_Casing/Uppercase');
  const expansions = new Map([...special].filter(([, to]) => to.length > 1).sort(([a], [b]) => a - b));
  const folding = new Map([
    ...(await loadMapping('Case_Folding/C')),
    ...(await loadMapping('Case_Folding/S')),
  ]);
  // Canonicalize in ECMA-262, for patterns with neither the u nor the v flag.
  const legacy = new Map(
    [...upper].filter(([from, to]) => from <= 0xffff && !expansions.has(from) && (from < 0x80 || to >= 0x80)),
  );
  return [
    mappingTable('lower_case', await loadMapping('Simple_Case_Mapping/Lowercase')),
    mappingTable('upper_case', upper),
    table(
      'Expansion',
      'upper_case_expansions',
      [...expansions].map(([from, to]) => `{${hex(from)},{${to.map(hex)}}}`),
    ),
    mappingTable('folding_cycles', cycles(folding)),
    mappingTable('upper_case_cycles', cycles(legacy)),
  ];
}

/**
 * @param {number} value
 * @returns {number[]} Seven bits to a byte, lowest first.
 */
function variableLength(value) {
  return value < 0x80 ? [value] : [0x80 | (value & 0x7f), ...variableLength(value >> 7)];
}

/** @param {number[]} boundaries */
function encodeBoundaries(boundaries) {
  return boundaries.flatMap((point, index) => variableLength(point - (boundaries[index - 1] ?? 0)));
}

/** @param {string[]} strings */
function encodeStrings(strings) {
  /** @type {number[]} */
  let previous = [];
  return [...strings].sort().flatMap((string) => {
    const points = Array.from(string, (character) => character.codePointAt(0) ?? 0);
    const shared = points.findIndex((point, index) => point !== previous[index]);
    previous = points;
    return [shared, points.length - shared, ...points.slice(shared)].flatMap(variableLength);
  });
}

async function propertyTables() {
  /** @type {number[]} */
  const bytes = [];
  /** @type {Map<string, number>} */
  const offsets = new Map();
  /** @type {string[]} */
  const rows = [];
  /**
   * @param {string} kind
   * @param {string} name
   * @param {Map<string, string>} aliases
   * @param {number[]} data
   */
  function add(kind, name, aliases, data) {
    const names = new Set([name, ...[...aliases].filter(([, to]) => to === name).map(([from]) => from)]);
    const offset = offsets.get(data.join()) ?? bytes.length;
    if (offset === bytes.length) bytes.push(...data);
    offsets.set(data.join(), offset);
    rows.push(`{"${[...names].join(' ')}",PropertyKind::${kind},${data.length},${offset}}`);
  }

  /** @type {Map<string, Map<string, string>>} */
  const valueAliases = await load('unicode-property-value-aliases-ecmascript/index.js');
  const nameAliases = await load('unicode-property-aliases-ecmascript/index.mjs');
  /** @type {Record<string, string[]>} */
  const values = await load(`${database}/index.mjs`);
  for (const name of await load('unicode-canonical-property-names-ecmascript/index.mjs')) {
    const aliases = valueAliases.get(name);
    if (aliases === undefined) {
      add('Binary', name, nameAliases, encodeBoundaries(await loadBoundaries(`Binary_Property/${name}`)));
      continue;
    }
    for (const value of values[name]) {
      add(name.replace('_', ''), value, aliases, encodeBoundaries(await loadBoundaries(`${name}/${value}`)));
    }
  }
  for (const name of propertiesOfStrings) {
    add(
      'Strings',
      name,
      new Map(),
      encodeStrings(await load(`${database}/Sequence_Property/${name}/index.mjs`)),
    );
  }
  return [table('Property', 'properties', rows), table('uint8_t', 'property_data', bytes)];
}

/** @param {string} name */
async function boundaryTable(name) {
  return table('char32_t', name.toLowerCase(), (await loadBoundaries(`Binary_Property/${name}`)).map(hex));
}

install();
const tables = [
  ...(await Promise.all(['ID_Start', 'ID_Continue', 'Cased', 'Case_Ignorable'].map(boundaryTable))),
  ...(await caseTables()),
  ...(await propertyTables()),
];
writeFileSync(
  `${root}src/base/unicode/unicode_tables.cpp`,
  `// Generated by tools/unicode/generate.mjs. Do not edit.
//
// Derived from the Unicode Character Database ${version}, Copyright (c) 1991-2025 Unicode, Inc., under the
// Unicode License v3 (https://www.unicode.org/license.txt), as packaged by Mathias Bynens.
#include "base/unicode/unicode_tables.h"

// clang-format off
// NOLINTBEGIN
namespace i6::internal::unicode_tables {

${tables.join('\n')}
}  // namespace i6::internal::unicode_tables
// NOLINTEND
`,
);

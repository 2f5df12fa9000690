// The branches of Node's documented algorithms for `import` and `require`. Node 26 passes these tests too:
//
//   I6=/path/to/node26 node tests/shell/resolution.test.mjs
//
// packages.test.mjs has the points where Inline6 differs on purpose.
import assert from 'node:assert/strict';
import test from 'node:test';
import { runShell } from './run_shell.mjs';

/** @typedef {import('./run_shell.mjs').Files} Files */

const json = JSON.stringify;

/** @param {string[]} paths CommonJS files that each export their own path. */
function named(...paths) {
  return Object.fromEntries(paths.map((path) => [path, `module.exports = ${json(path)}`]));
}

/**
 * Evaluates each expression in main.cjs, and compares its value, or the class and the code of its error. In
 * both, the directory of the test is called ROOT.
 * @param {Files} files
 * @param {[expression: string, expected: unknown][]} cases
 */
function check(files, cases) {
  const source = `
    const imported = async (name, options) => (await import(name, options)).default;
    const asJson = { with: { type: 'json' } };
    (async () => {
      for (const run of [${cases.map(([expression]) => `async () => (${expression})`).join(',\n')}]) {
        const value = await run().catch((error) => [error.name, error.code].join(' ').trim());
        console.log(JSON.stringify(value ?? String(value)).replaceAll(__dirname, 'ROOT'));
      }
    })();`;
  const { status, stdout, stderr } = runShell(['main.cjs'], { ...files, 'main.cjs': source });
  assert.equal(status, 0, stderr);
  const lines = stdout.trim().split('\n');
  assert.deepEqual(
    lines.map((line, index) => [cases[index]?.[0], JSON.parse(line)]),
    cases,
  );
}

/**
 * The cases for `require` and for `import` of each specifier.
 * @param {Record<string, string | [required: string, imported: string]>} outcomes
 * @returns {[string, unknown][]}
 */
function both(outcomes) {
  return Object.entries(outcomes).flatMap(([specifier, outcome]) => {
    const [required, imported] = Array.isArray(outcome) ? outcome : [outcome, outcome];
    return [
      [`require(${json(specifier)})`, required],
      [`imported(${json(specifier)})`, imported],
    ];
  });
}

const notRequired = 'Error MODULE_NOT_FOUND';
const notImported = 'Error ERR_MODULE_NOT_FOUND';
/** @type {[string, string]} */
const notFound = [notRequired, notImported];
const notExported = 'Error ERR_PACKAGE_PATH_NOT_EXPORTED';
const notDefined = 'TypeError ERR_PACKAGE_IMPORT_NOT_DEFINED';
const isDirectory = 'Error ERR_UNSUPPORTED_DIR_IMPORT';
const badSpecifier = 'TypeError ERR_INVALID_MODULE_SPECIFIER';
const badTarget = 'Error ERR_INVALID_PACKAGE_TARGET';
const badConfig = 'Error ERR_INVALID_PACKAGE_CONFIG';

test('`require` takes a path, and `import` a URL', () => {
  check({ ...named('a b.js', 'a%20b.js', 'x?y.js', 'dir/a.js'), 'link.js': { linkTo: 'dir/a.js' } }, [
    ...both({
      './a%20b.js': ['a%20b.js', 'a b.js'],
      './x?y.js': ['x?y.js', notImported],
      './x%3Fy.js': [notRequired, 'x?y.js'],
      './dir\\a.js': [notRequired, 'dir/a.js'],
      './dir/%2e%2e/a b.js': [notRequired, 'a b.js'],
      './dir%2fa.js': [notRequired, badSpecifier],
      './dir': [notRequired, isDirectory],
      './dir/a.js/': [notRequired, isDirectory],
      'other:a': [notRequired, 'Error ERR_UNSUPPORTED_ESM_URL_SCHEME'],
      'node:absent': 'Error ERR_UNKNOWN_BUILTIN_MODULE',
    }),
    ['imported(`file:${__dirname}/dir/a.js`)', 'dir/a.js'],
    ['imported(`FILE://localhost${__dirname}/dir/a.js`)', 'dir/a.js'],
    ['imported("file://other/a.js")', 'TypeError ERR_INVALID_FILE_URL_HOST'],
    ['require.resolve("./link")', 'ROOT/dir/a.js'],
    ['import("./absent.js").catch((error) => error.url)', 'file://ROOT/absent.js'],
  ]);
});

test('a query or a fragment makes a module of its own', () => {
  const files = {
    'm.mjs':
      'export default [globalThis.count = (globalThis.count ?? 0) + 1, import.meta.url, import.meta.filename]',
    'dir/asks.mjs': 'export { default } from "../m.mjs"',
    'link.mjs': { linkTo: 'm.mjs' },
    'object.cjs': 'module.exports = {}',
    'data.json': '{}',
  };
  /** @type {(count: number, suffix: string) => unknown} */
  const instance = (count, suffix) => [count, `file://ROOT/m.mjs${suffix}`, 'ROOT/m.mjs'];
  check(files, [
    ['imported("./m.mjs")', instance(1, '')],
    ['imported("./m.mjs?#")', instance(1, '')],
    ['imported("./m.mjs?v=1")', instance(2, '?v=1')],
    ['imported("./link.mjs?v=1")', instance(2, '?v=1')],
    ['imported("./m.mjs?a/../b c#d")', instance(3, '?a/../b%20c#d')],
    ['imported("./dir/asks.mjs?v=2")', instance(1, '')],
    ['await imported("./object.cjs?v=1") === require("./object.cjs")', true],
    ['await imported("./data.json?v=1", asJson) === require("./data.json")', false],
  ]);
});

test('data: URLs', () => {
  /** @param {string} url */
  const load = (url) => `imported(${json(url)})`;
  check(named('a.js'), [
    [load('data:text/javascript;charset=utf-8,export default true?"%C3%A9":0#1'), 'é'],
    [load(`data:application/javascript;base64,${Buffer.from('export default "é"').toString('base64')}`), 'é'],
    [load('data:text/javascript,export default Object.keys(import.meta)'), ['main', 'resolve', 'url']],
    ['imported(`data:text/javascript,export { default } from "file://${__dirname}/a.js"`)', 'a.js'],
    ['imported("data:application/json,[1]", asJson)', [1]],
    [load('data:text/javascript,import "./a.js"'), 'TypeError ERR_UNSUPPORTED_RESOLVE_REQUEST'],
    [load('data:text/plain,1'), 'RangeError ERR_UNKNOWN_MODULE_FORMAT'],
    [load('data:text/javascript'), 'TypeError ERR_INVALID_URL'],
    [load('data:text/javascript;base64,!'), 'TypeError ERR_INVALID_URL'],
  ]);
});

test('JSON and import attributes', () => {
  check({ ...named('a.js'), 'first.json': '\ufeff{}', 'second.json': '{}', 'bad.json': '{' }, [
    ['require("./first.json") === await imported("./first.json", asJson)', true],
    ['await imported("./second.json", asJson) === require("./second")', true],
    ['Object.keys(await import("./first.json", asJson))', ['default']],
    ['imported("./bad.json", asJson)', 'SyntaxError'],
    ['imported("./a.js", asJson)', 'TypeError ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE'],
    ['imported("./a.js", { with: { type: "css" } })', 'TypeError ERR_IMPORT_ATTRIBUTE_UNSUPPORTED'],
    ['imported("./a.js", { with: { other: "" } })', 'TypeError ERR_IMPORT_ATTRIBUTE_UNSUPPORTED'],
  ]);
});

test('node_modules folders and "main"', () => {
  const files = {
    ...named('node_modules/far/index.js', 'node_modules/far/extra.js', 'node_modules/lost/index.js'),
    ...named('node_modules/deep/lib/index.js', 'node_modules/node_modules/nested/index.js'),
    'node_modules/deep/package.json': json({ main: 'lib', exports: null }),
    'node_modules/lost/package.json': json({ main: 'absent' }),
    'node_modules/far/asks.js': 'module.exports = [require, (name) => import(name)]',
    'sub/asks.js': 'module.exports = [require, (name) => import(name)]',
    'sub/node_modules/far/package.json': '{}',
    'sub/node_modules/lost/package.json': json({ main: 'absent' }),
  };
  check(files, [
    ...both({
      deep: 'node_modules/deep/lib/index.js',
      lost: 'node_modules/lost/index.js',
      'far/absent.js': notFound,
      '': ['TypeError ERR_INVALID_ARG_VALUE', notImported],
      '@scope': [notRequired, badSpecifier],
      '.hidden': [notRequired, badSpecifier],
      'a%b': [notRequired, badSpecifier],
      '#absent': [notRequired, notDefined],
    }),
    ['require("./sub/asks")[0]("far/extra.js")', 'node_modules/far/extra.js'],
    ['require("./sub/asks")[1]("far/extra.js")', notImported],
    ['require("./sub/asks")[0]("lost")', notRequired],
    ['require("far/asks")[0]("nested")', notRequired],
    ['(await require("far/asks")[1]("nested")).default', 'node_modules/node_modules/nested/index.js'],
  ]);
});

test('"exports"', () => {
  const exports = {
    './kinds': { import: './a.js', require: './a b.js' },
    './no-import': { import: null, default: './a.js' },
    './no-require': { require: null, import: './a.js' },
    './only-node': { node: './a.js', default: null },
    './fallback': [{ other: './absent.js' }, 'invalid', null, './a.js'],
    './none': [],
    './escaped': './a%20b.js',
    './bare': './a',
    './folder': './dir',
    './slash/': './dir/',
    './up': './%2e%2E/a.js',
    './number': 1,
    './index': [{ 0: './a.js' }, './a.js'],
    './any/*': './*',
    './any/*.hidden': null,
    './twice/*': './*/*.js',
  };
  const [a, spaced, inner] = ['a.js', 'a b.js', 'dir/dir.js'].map((name) => `node_modules/p/${name}`);
  const files = {
    ...named(a, spaced, inner, 'node_modules/p/dir/index.js', 'own.js'),
    'package.json': json({ name: 'self', exports: './own.js' }),
    'node_modules/p/package.json': json({ exports }),
    'node_modules/mixed/package.json': json({ exports: { '.': './a.js', import: './a.js' } }),
    'node_modules/empty/package.json': json({ exports: '' }),
  };
  check(
    files,
    both({
      p: notExported,
      'p/kinds': [spaced, a],
      'p/no-import': [a, notExported],
      'p/no-require': [notExported, a],
      'p/only-node': a,
      'p/fallback': a,
      'p/none': notExported,
      'p/escaped': spaced,
      'p/bare': notFound,
      'p/folder': [notRequired, isDirectory],
      'p/slash/': notExported,
      'p/up': badTarget,
      'p/number': badTarget,
      'p/index': badConfig,
      'p/any/a.js': a,
      'p/any/a.hidden': notExported,
      'p/any/%2e%2e/a.js': badSpecifier,
      'p/any/NODE_MODULES/a.js': badSpecifier,
      'p/any/dir%2Fdir.js': badSpecifier,
      'p/twice/dir': inner,
      mixed: badConfig,
      empty: badTarget,
      self: 'own.js',
      'self/own.js': notExported,
    }),
  );
});

test('"imports"', () => {
  const imports = {
    '#file': './a.js',
    '#/*': './*.js',
    '#package': 'p',
    '#null': { default: null },
    '#bare': './a',
    '#absent': 'absent',
    '#up': '../a.js',
    '#url': 'file:///a.js',
    '#dot': '.a',
  };
  check(
    { ...named('a.js', 'node_modules/p/index.js'), 'package.json': json({ imports }) },
    both({
      '#file': 'a.js',
      '#/a': 'a.js',
      '#package': 'node_modules/p/index.js',
      '#null': notDefined,
      '#other': notDefined,
      '#bare': notFound,
      '#absent': notFound,
      '#up': badTarget,
      '#url': badTarget,
      '#dot': badSpecifier,
      '#': badSpecifier,
      '#file/': badSpecifier,
    }),
  );
});

test('"type", and the syntax of a file that has none', () => {
  const tellsKind = 'globalThis.kind = this === undefined ? "module" : "commonjs"';
  const files = {
    'module/package.json': json({ type: 'module' }),
    'module/deep/a.js': tellsKind,
    'module/bare': tellsKind,
    'module/a.text': tellsKind,
    'module/node_modules/a.js': tellsKind,
    'commonjs/package.json': json({ type: 'commonjs' }),
    'commonjs/a.js': tellsKind,
    'commonjs/exports.js': 'export default 1',
    'declares.js': `const require = 1; ${tellsKind}`,
    'entry.js': { linkTo: 'module/deep/a.js' },
    ...named('broken/a.js', 'array/a.js'),
    'broken/package.json': '{',
    'array/package.json': '[]',
  };
  check(files, [
    ['require("./module/deep/a.js"), kind', 'module'],
    ['require("./module/a.text"), kind', 'commonjs'],
    ['await import("./module/bare"), kind', 'module'],
    ['await import("./module/node_modules/a.js"), kind', 'commonjs'],
    ['require("./declares.js"), kind', 'module'],
    ['await import("./commonjs/a.js"), kind', 'commonjs'],
    ...both({
      './commonjs/exports.js': 'SyntaxError',
      './broken/a.js': badConfig,
      './array/a.js': badConfig,
    }),
  ]);
  const entries = { 'module/deep/a.js': 'undefined', 'entry.js': 'undefined', 'commonjs/a.js': 'object' };
  const printing = {
    ...files,
    'module/deep/a.js': 'console.log(typeof this)',
    'commonjs/a.js': 'console.log(typeof module)',
  };
  for (const [entry, expected] of Object.entries(entries)) {
    assert.equal(runShell([entry], printing).stdout, `${expected}\n`, entry);
  }
});

test('the names that CommonJS exports', () => {
  const files = {
    'statics.cjs':
      'module.exports = class { static parse() {} }; module.exports.parse = module.exports.parse;',
    'hidden.cjs': 'Object.defineProperty(exports, "quiet", { value: 1 })',
    'maybe.cjs': `exports.always = 1; if (false) { exports.dotted = exports['in-brackets'] = 1 }
      /"/; // exports.comment = 1
      'exports.string = 1'; if (false) exports.late = exports.starred = 1;`,
    'literal.cjs': 'if (false) module.exports = { a, "b": c, ...require("./maybe.cjs"), d: 1, e }',
    'passes.cjs': 'module.exports = require("./maybe.cjs")',
    'star.mjs': 'export * from "./passes.cjs"',
    'lazy.cjs':
      'exports.a = 1; Object.defineProperty(exports, "heavy", { enumerable: true, get() { globalThis.ran = true } })',
    'computed-then.cjs': 'exports.a = 1; exports["th" + "en"] = () => {}',
    'static-then.cjs': 'module.exports = class { static then() {} }',
    'plain-then.cjs': 'exports.then = (resolve) => resolve("resolved")',
    'blameless.cjs': 'exports.a = 1',
  };
  /** @type {(name: string, file: string) => string} */
  const byName = (name, file) =>
    `imported(\`data:text/javascript,import { "${name}" as x } from "file://\${__dirname}/${file}"; export default typeof x\`)`;
  check(files, [
    ['typeof (await import("./statics.cjs")).parse', 'function'],
    ['Object.keys(await import("./statics.cjs"))', ['default', 'module.exports', 'parse']],
    ['(await import("./hidden.cjs")).quiet', 1],
    [byName('starred', 'star.mjs'), 'undefined'],
    ['"module.exports" in await import("./star.mjs")', true],
    [byName('dotted', 'maybe.cjs'), 'undefined'],
    [byName('in-brackets', 'maybe.cjs'), 'undefined'],
    [byName('late', 'maybe.cjs'), 'undefined'],
    [byName('comment', 'maybe.cjs'), 'SyntaxError'],
    [byName('string', 'maybe.cjs'), 'SyntaxError'],
    ['await import("./literal.cjs"), 0', 0],
    [byName('b', 'literal.cjs'), 'undefined'],
    [byName('late', 'literal.cjs'), 'undefined'],
    [byName('e', 'literal.cjs'), 'SyntaxError'],
    [byName('a', 'lazy.cjs'), 'number'],
    ['await import("./lazy.cjs"), globalThis.ran', 'undefined'],
    ['(await import("./computed-then.cjs")).a', 1],
    ['typeof (await import("./static-then.cjs")).default', 'function'],
    ['import("./plain-then.cjs")', 'resolved'],
    [byName('absent', 'blameless.cjs'), 'SyntaxError'],
    [byName('a', 'blameless.cjs'), 'number'],
  ]);
});

test('`require` of an ES module', () => {
  const files = {
    'm.mjs': 'export default 1; export const a = 2',
    'chosen.mjs': 'const value = "chosen"; export { value as "module.exports" }',
    'waits.mjs': 'await 0',
    'first.mjs': 'import "./first.cjs"',
    'first.cjs': 'require("./first.mjs")',
    'second.cjs': 'require("./second.mjs")',
    'second.mjs': 'import "./second.cjs"',
  };
  check(files, [
    ['Object.entries(require("./m.mjs")).join(" ")', '__esModule,true a,2 default,1'],
    ['require.cache[require.resolve("./m.mjs")].exports === require("./m.mjs")', true],
    ['Object.keys(await import("./m.mjs?again"))', ['a', 'default']],
    ['require("./chosen.mjs")', 'chosen'],
    ['require("./waits.mjs")', 'Error ERR_REQUIRE_ASYNC_MODULE'],
    ['import("./first.mjs")', 'Error ERR_REQUIRE_CYCLE_MODULE'],
    ['require("./second.cjs")', 'Error ERR_REQUIRE_CYCLE_MODULE'],
  ]);
});

test('`module` and `require`', () => {
  const files = {
    ...named('sub/a.js', 'sub/node_modules/p/index.js', 'vendor/q.js'),
    'sub/self.js': 'module.exports = module',
    'imported.cjs': 'module.exports = module',
    'fails.js': 'require("absent")',
  };
  check(files, [
    ['Object.keys(module)', ['id', 'path', 'exports', 'filename', 'loaded', 'children', 'paths']],
    ['[module.id, module.parent, require.main === module]', ['.', null, true]],
    ['require("./sub/self").parent === module', true],
    ['(await imported("./imported.cjs")).parent', 'undefined'],
    [
      '(async () => require("./fails"))().catch((error) => error.requireStack)',
      ['ROOT/fails.js', 'ROOT/main.cjs'],
    ],
    ['require("./sub/self").require("./a")', 'sub/a.js'],
    ['require("./sub/a"), module.children.map(({ id }) => id)', ['ROOT/sub/self.js', 'ROOT/sub/a.js']],
    ['require("./sub/self").paths.slice(0, 2)', ['ROOT/sub/node_modules', 'ROOT/node_modules']],
    ['module.paths.push(`${__dirname}/vendor`), require("q")', 'vendor/q.js'],
    ['[require.resolve.paths("./a"), require.resolve.paths("a")[0]]', [['ROOT'], 'ROOT/node_modules']],
    ['require.resolve("./a", { paths: ["absent", "sub"] })', 'ROOT/sub/a.js'],
    ['require.resolve("p", { paths: [`${__dirname}/sub/deep`] })', 'ROOT/sub/node_modules/p/index.js'],
    ['require.resolve("p")', notRequired],
    ['require.resolve("./sub/a", { paths: [] })', notRequired],
    ['require.resolve("p", { paths: "sub" })', 'TypeError ERR_INVALID_ARG_VALUE'],
    ['require.resolve("p", { paths: [1] })', 'TypeError ERR_INVALID_ARG_TYPE'],
    ['require(1)', 'TypeError ERR_INVALID_ARG_TYPE'],
  ]);
});

test('`import.meta`', () => {
  const files = {
    ...named('index.js', 'node_modules/p/index.js'),
    'meta.mjs': 'export default import.meta',
    'odd [~]#.mjs': 'export default import.meta.url',
    'link.js': { linkTo: 'index.js' },
  };
  const resolutions = {
    './absent.js?a#b': 'file://ROOT/absent.js?a#b',
    './': 'file://ROOT/',
    './index': 'file://ROOT/index',
    './link.js': 'file://ROOT/index.js',
    p: 'file://ROOT/node_modules/p/index.js',
    'p/absent.js': 'file://ROOT/node_modules/p/absent.js',
    absent: notImported,
    'node:fs': 'node:fs',
    'OTHER://a/b/../c': 'other://a/c',
  };
  check(files, [
    ['Object.keys(await imported("./meta.mjs"))', ['dirname', 'filename', 'main', 'resolve', 'url']],
    ['imported("./odd [~]%23.mjs")', 'file://ROOT/odd%20%5B%7E%5D%23.mjs'],
    ...Object.entries(resolutions).map(
      ([specifier, url]) =>
        /** @type {[string, string]} */ ([`(await imported("./meta.mjs")).resolve(${json(specifier)})`, url]),
    ),
  ]);
  const linked = {
    tool: { linkTo: 'real/tool.mjs' },
    'real/tool.mjs': 'import meta from "./meta.mjs"; console.log(import.meta.main, meta.main)',
    'real/meta.mjs': files['meta.mjs'],
  };
  assert.equal(runShell(['tool'], linked).stdout, 'true false\n');
});

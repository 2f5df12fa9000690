import assert from 'node:assert/strict';
import test from 'node:test';
import { runForFile, runShell, success } from './run_shell.mjs';

/**
 * The files of an installed package. Each that is only named exports its own name.
 * @param {string} name
 * @param {object} manifest
 * @param {string[]} named
 * @param {Record<string, string>} others
 */
function installed(name, manifest, named, others = {}) {
  const files = [
    ['package.json', JSON.stringify({ name, ...manifest })],
    ...named.map((file) => [
      file,
      `${file.endsWith('.mjs') ? 'export default' : 'module.exports ='} '${file}'`,
    ]),
    ...Object.entries(others),
  ];
  return Object.fromEntries(files.map(([file, text]) => [`node_modules/${name}/${file}`, text]));
}

const packages = {
  ...installed('plain', { main: 'lib' }, ['lib/index.js', 'extra.js'], { 'data.json': '"json"' }),
  ...installed(
    '@scope/mapped',
    {
      exports: {
        '.': { node: './node.js', browser: { import: './browser.mjs', require: './browser.js' } },
        './server': { node: './node.js' },
        './parts/*': ['invalid', './lib/*.js'],
        './parts/priv*': null,
        './inner': './inner.js',
        './outside': './../plain/extra.js',
      },
      imports: { '#part': './lib/a.js', '#plain/*': 'plain/*.js' },
    },
    ['node.js', 'browser.js', 'browser.mjs', 'lib/a.js', 'lib/private.js'],
    { 'inner.js': 'module.exports = ["#part", "#plain/extra", "@scope/mapped"].map(require).join()' },
  ),
  ...installed('portable', { browser: { fs: false, './disk.js': './memory.js' } }, ['disk.js', 'memory.js'], {
    'index.js': 'module.exports = require("./disk") + JSON.stringify(require("fs"))',
  }),
  ...installed('needy', {}, [], { 'index.js': '\n  require("node:fs");' }),
  ...installed('moody', {}, [], { 'index.js': 'exports.mode = process.env.NODE_ENV ?? "unset"' }),
};

test('names resolve through node_modules, and builds for browsers win', () => {
  const expected = {
    plain: 'lib/index.js',
    'plain/extra': 'extra.js',
    'plain/data': 'json',
    '@scope/mapped': 'browser.js',
    '@scope/mapped/server': 'node.js',
    '@scope/mapped/parts/a': 'lib/a.js',
    '@scope/mapped/inner': 'lib/a.js,extra.js,browser.js',
    portable: 'memory.js{}',
    '@scope/mapped/parts/private': 'ERR_PACKAGE_PATH_NOT_EXPORTED',
    '@scope/mapped/parts/../node': 'ERR_INVALID_MODULE_SPECIFIER',
    '@scope/mapped/outside': 'ERR_INVALID_PACKAGE_TARGET',
    absent: 'MODULE_NOT_FOUND',
  };
  const script =
    'for (const name of arguments) try { print(require(name)) } catch (error) { print(error.code) }';
  assert.deepEqual(
    runShell(['deep/main.js', '--', ...Object.keys(expected)], { ...packages, 'deep/main.js': script }),
    success(`${Object.values(expected).join('\n')}\n`),
  );
});

test('a script with imports is a module, and a name that no package has is a file', () => {
  const files = {
    ...packages,
    'main.js':
      'import a from "@scope/mapped"; import b from "b.js"; print(a, b, import.meta.resolve("plain").slice(-12));',
    'b.js': 'export default this',
  };
  assert.deepEqual(runShell(['main.js'], files), success('browser.mjs undefined lib/index.js\n'));
});

test('so is a script with a top-level await, wherever it stands', () => {
  for (const source of ['print(await 1)', 'print([await 1][0])', 'for await (const x of [1]) print(x)']) {
    assert.deepEqual(runShell(['-e', source]), success('1\n'));
  }
  assert.equal(runShell(['-e', 'print(1); await: JSON.parse("await x")']).stdout, '1\n');
});

test('modules import CommonJS by name, and it runs in its turn', () => {
  const files = {
    'main.mjs': `import './first.mjs'; import all, { computed } from './names.js'; import * as space from './names.js';
      print(computed, all === require('./names'), Object.keys(space), Object.keys(await import('./star.mjs')));`,
    'first.mjs': 'print("first")',
    'names.js': 'print("second", this === exports); exports["comp" + "uted"] = 1; return;',
    'star.mjs': 'export * from "./other.cjs"; export { computed as renamed } from "./names.js";',
    'other.cjs': 'module.exports = { other: 2 }',
  };
  assert.deepEqual(
    runShell(['main.mjs'], files),
    success('first\nsecond true\n1 true computed,default,module.exports module.exports,other,renamed\n'),
  );
});

test('require serves cycles, ES modules and its cache', () => {
  const files = {
    'main.cjs': `exports.early = 1; const path = require.resolve('./b'); print(require(path), require.main === module);
      delete require.cache[path]; exports.early = 2; print(require('./b'));
      const loaded = require('./c.js'); loaded.bump(); print(loaded.__esModule, loaded.default, loaded.count);`,
    'b.js': 'module.exports = require("./main.cjs").early',
    'c.js': 'export let count = 0; export function bump() { count++ } export default "c";',
  };
  assert.deepEqual(runShell(['main.cjs'], files), success('1 true\n2\ntrue c 1\n'));
});

test('a script or module that tests for require finds none, and the others still do', () => {
  const files = { ...packages, 'probe.js': 'print(typeof require)', 'probe.mjs': 'print(typeof require)' };
  assert.deepEqual(
    runShell(
      ['probe.js', '-e', 'print(require("plain"))', 'probe.mjs', '-e', 'var require = 1', 'probe.js'],
      files,
    ),
    success('undefined\nlib/index.js\nundefined\nnumber\n'),
  );
});

test('process appears only for a package that reads its environment', () => {
  const script = 'require("plain"); print(typeof process, require("moody").mode, typeof process)';
  assert.deepEqual(runShell(['-e', script], packages), success('undefined unset object\n'));
});

test('a linked package counts as installed', () => {
  const files = {
    'node_modules/@work/shared': { linkTo: '../../packages/shared' },
    'packages/shared/package.json': JSON.stringify({ browser: { './disk.js': './memory.js' } }),
    'packages/shared/index.js': 'module.exports = require("./disk") + (process.env.NODE_ENV ?? " unset")',
    'packages/shared/disk.js': 'module.exports = "disk"',
    'packages/shared/memory.js': 'module.exports = "memory"',
    'packages/shared/sloppy.js': 'print(typeof this)',
    'main.mjs': 'import text from "@work/shared"; import "@work/shared/sloppy.js"; print(text)',
  };
  assert.deepEqual(runShell(['main.mjs'], files), success('object\nmemory unset\n'));
});

test('beyond Node, an import may leave out an extension or an attribute, and reach a computed name', () => {
  const files = {
    ...packages,
    ...installed('one-kind', { exports: { require: './a.js' } }, ['a.js']),
    'data.json': '{"key": 1}',
    'getters.cjs':
      'for (const name of "ab") Object.defineProperty(exports, name, { get: () => (print(name), name) })',
    'star.mjs': 'export * from "./getters.cjs"',
    'main.mjs': `import extra from 'plain/extra'; import folder from 'plain/lib'; import other from 'one-kind';
      import data from './data'; print(extra, folder, other, data === require('./data.json'));
      const getters = await import('./getters.cjs'); print('imported', 'b' in getters); getters.a; getters.a;
      await import('data:text/javascript,import { b } from "' + import.meta.resolve('./star.mjs') + '"; print(b + b)');`,
  };
  assert.deepEqual(
    runShell(['main.mjs'], files),
    success('extra.js lib/index.js a.js true\nimported true\na\nb\nbb\n'),
  );
});

test('--script runs a file as a script whatever its package.json says', () => {
  const files = {
    'package.json': '{"type": "module"}',
    'a.js': 'var shared = 1',
    'b.js': 'print(typeof shared)',
  };
  assert.deepEqual(runShell(['a.js', 'b.js'], files), success('undefined\n'));
  assert.deepEqual(runShell(['--script', 'a.js', 'b.js'], files), success('number\n'));
});

test('a script that is a link imports, and has its source map, beside its target', () => {
  const files = {
    'tool.js': { linkTo: 'real/tool.js' },
    'real/tool.js': 'print(require("./a.js")); for (let i = 0; i < 3e7; i++);\n//# sourceMappingURL=tool.map',
    'real/tool.map': JSON.stringify({ sources: ['tool.ts'], sourcesContent: ['source'], mappings: 'AAAA' }),
    'real/a.js': 'module.exports = "beside"',
  };
  assert.deepEqual(runShell(['-e', 'load("tool.js")'], files), success('beside\n'));
  for (const args of [['tool.js'], ['-e', 'import("./tool.js?again")']]) {
    const tool = args.length === 1 ? files['real/tool.js'] : `export {}; ${files['real/tool.js']}`;
    assert.match(
      runForFile('--explain', 'out.json', args, { ...files, 'real/tool.js': tool }),
      /real\/tool\.ts/,
    );
  }
});

test('an error names its cause and the file that asked', () => {
  const files = {
    ...packages,
    'waits.mjs': 'await 0',
    'back.cjs': 'require("./main.mjs")',
    'bad.json': '{',
    'throws.cjs': 'exports.a.b()',
  };
  for (const [source, report] of /** @type {[string, RegExp][]} */ ([
    [
      'import "needy"',
      /needy\/index.js:2:3\n.*'node:fs' from \S+needy\/index.js: it is one of Node's built-in/s,
    ],
    ['import "absent"', /'absent' from \S+main.mjs: no node_modules folder/],
    ['import { absent } from "plain"', /does not provide an export named 'absent'/],
    ['require("./waits.mjs")', /waits.mjs has a top-level await/],
    ['import "./back.cjs"', /main.mjs is still running, in a cycle/],
    ['require("./bad.json")', /SyntaxError: \S+bad.json: /],
    [
      'require("./throws.cjs")',
      /throws.cjs:1:11\nexports.a.b\(\)\n.*throws.cjs:1:11\)\n +at \S+main.mjs:1:1\n$/s,
    ],
  ])) {
    const { status, stderr } = runShell(['main.mjs'], { ...files, 'main.mjs': source });
    assert.equal(status, 1, source);
    assert.match(stderr, report);
  }
});

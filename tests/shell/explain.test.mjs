// --explain. Samples vary from run to run, so these tests assert only what one dominant cause decides.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root, scratchDirectory } from '../../tools/lib/project.mjs';
import { runForFile, runShell, shell } from './run_shell.mjs';

const programs = path.join(root, 'bench/explain');

/** @param {string} name */
const readProgram = (name) => fs.readFileSync(path.join(programs, name), 'utf8');

/**
 * @param {string} source
 * @param {Record<string, string>} files
 * @param {string[]} flags
 */
function explain(source, files = {}, flags = []) {
  return JSON.parse(runForFile('--explain', 'out.json', [...flags, 'a.js'], { 'a.js': source, ...files }));
}

/**
 * A hot access, on line 2, to each of the objects.
 * @param {string} objects
 */
const readingX = (objects) => `const objects = ${objects};
const read = (object) => object.x;
let sum = 0;
for (let i = 0; i < 12e6; i++) sum += read(objects[i % objects.length]);
`;
const fiveShapes = '[{ x: 1 }, { x: 1, a: 1 }, { x: 1, b: 1 }, { x: 1, c: 1 }, { x: 1, d: 1 }]';
const backtrack = `/^(a+)+$/.test('a'.repeat(22) + '!');`;

for (const name of fs.readdirSync(programs).filter((file) => !file.endsWith('.fixed.js'))) {
  test(`the first finding is the cause that ${name} plants`, () => {
    const source = readProgram(name);
    const lines = source.split('\n');
    const index = lines.findIndex((line) => line.includes('// Slow: '));
    const [{ kind, location, advice }] = explain(source).findings;
    assert.deepEqual(
      { kind, file: location.file, line: location.line },
      { kind: lines[index].split('// Slow: ')[1], file: 'a.js', line: index + 1 },
    );
    assert.notEqual(advice, '');
  });
}

test('the text names the place, the source, the cause and the change', () => {
  const { status, stdout, stderr } = runShell(['--explain', 'a.js'], {
    'a.js': readProgram('property-order.js'),
  });
  assert.deepEqual({ status, stdout }, { status: 0, stdout: '993636\n' });
  assert.match(
    stderr,
    /^1\. Megamorphic access to \.\w+: \d+ ms \(\d+%\)\n {3}a\.js:24:\d+, in total\n +sum \+= /m,
  );
  assert.match(stderr.replace(/\s+/g, ' '), /They differ in the order of their properties/);
  assert.match(stderr, /- \{price, tax, count\}, first created at a\.js:5:\d+$/m);
  assert.match(stderr, /Change: Add the properties in the same order/);
  assert.match(stderr, /^Time: [^]*^Lines$[^]*^Functions$/m);
});

test('a finding says how the shapes differ', () => {
  const cases = {
    'extra-property': fiveShapes,
    prototype: '[0, 1, 2, 3, 4].map(() => new (class { x = 1 })())',
    elements: '[[1], [0.5], [{}], [1, , 2], [0.5, , 1]].map((array) => Object.assign(array, { x: 1 }))',
  };
  for (const [difference, objects] of Object.entries(cases)) {
    const finding = explain(readingX(objects)).findings.find(
      (/** @type {any} */ { location }) => location.line === 2,
    );
    assert.deepEqual(finding?.differences, [difference]);
  }
  const source = readingX(fiveShapes).replace(
    'let sum = 0;',
    'let sum = read(objects[1]); objects[1].a = 0.5;',
  );
  assert.ok(
    explain(source).findings.some((/** @type {any} */ found) => found.differences.includes('representation')),
  );
});

test('the tables have the events, whatever they cost', () => {
  const report = explain(
    `const point = { x: 1, y: 2 }; delete point.y;
     const list = [1, 2]; list[0] = 0.5;
     function add(a, b) { return a + b; }
     add(1, 2); add(1, 2); %OptimizeFunctionOnNextCall(add); add(1, 2); add('a', 2);
     const read = (object) => object.x; ${fiveShapes}.forEach(read);
     for (let i = 0; i < 3000; i++) globalThis.kept = new Array(1000).fill(0);
     gc();`,
    {},
    ['--allow-natives-syntax', '--expose-gc'],
  );
  /** @param {any[]} rows */
  const summary = (rows) => rows.map(({ name, location }) => `${location.line}: ${name}`).join('\n');
  assert.match(summary(report.conversions), /^1: \{x, y\} goes to dictionary mode: a property was deleted$/m);
  assert.match(summary(report.conversions), /^2: elements change from small integers to doubles$/m);
  assert.match(summary(report.deoptimizations), /^3: add: not an? \w+$/m);
  assert.equal(report.allocations[0].location.line, 6);
  const site = report.sites.find((/** @type {any} */ { name }) => name === '.x');
  assert.deepEqual(
    site.states.map((/** @type {any} */ { state }) => state),
    ['monomorphic', 'polymorphic', 'megamorphic'],
  );
  const { parent, transition, shape } = report.classes[site.classes[1]];
  assert.deepEqual([report.classes[parent].transition, transition, shape], ['+x', '+a', '{x, a}']);
  assert.ok(report.collections.some((/** @type {any} */ { name }) => name === 'mark-sweep'));
  assert.ok(report.timeline.compilations.some((/** @type {any} */ row) => row.function === 'add'));
});

test('a call that is not inlined is a finding, with the reason', () => {
  const [{ kind, cause }] = explain(
    'function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2); } f(37);',
  ).findings;
  assert.equal(kind, 'not-inlined');
  assert.match(cause, /^f was not inlined here: /);
});

for (const flags of [[], ['--no-opt'], ['--jitless']]) {
  test(`time in a built-in goes to it and its line, not to the next loop ${flags}`, () => {
    const source = `const text = 'ab'.repeat(100000);
      function work() {
        const length = text.toUpperCase().length;
        for (let i = 0; i < 3; i++);
        return length;
      }
      for (let i = 0; i < 1500; i++) work();`;
    const { builtins, lines } = explain(source, {}, flags);
    assert.deepEqual([builtins[0].name, builtins[0].location.line], ['String.prototype.toUpperCase', 3]);
    assert.equal(lines[0].location.line, 3);
  });
}

test('a clean program gets a short report that says so', () => {
  const source = 'let sum = 0; for (let i = 0; i < 3e7; i++) sum = (sum + i) | 0;';
  for (const code of ['', source]) {
    const { status, stderr } = runShell(['--explain', '-e', code]);
    assert.equal(status, 0);
    assert.match(stderr, /^i6 --explain: Nothing to change was found in /m);
    assert.ok(stderr.split('\n').length < 12, stderr);
  }
});

test('the report appears however the script ends', () => {
  const endings = {
    'throw new Error()': 1,
    'quit(7)': 7,
    'for (const all = []; ; ) all.push([all.length])': 3,
  };
  for (const [ending, code] of Object.entries(endings)) {
    const { status, stderr } = runShell(['--explain', '--max-heap-size=8', '-e', backtrack + ending]);
    assert.equal(status, code);
    assert.match(stderr, /A regular expression backtracks/);
  }
  const { status, stderr } = runShell(['--explain', '--timeout=0.3', '-e', 'for (;;);']);
  assert.equal(status, 3);
  assert.match(stderr, /--timeout[^]*i6 --explain: /);
});

test('the report appears after Ctrl-C', async () => {
  for (const rest of ['for (;;);', 'setTimeout(() => {}, 1e6);']) {
    const child = spawn(shell, ['--explain', '-e', `${backtrack} print(); ${rest}`]);
    let stderr = '';
    child.stderr.on('data', (data) => (stderr += data));
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'close'), [130, null]);
    assert.match(stderr, /Interrupted[^]*A regular expression backtracks/);
  }
});

test('positions follow source maps', () => {
  // The second line comes from the third of the original, at its fifth column.
  const map = { version: 3, sourceRoot: '../src', sources: ['é.ts'], mappings: 'AAAA;AAEI' };
  const original = 'type A = 1;\n\n    slow(pattern);\n';
  const inline = { ...map, sourcesContent: [original] };
  const sections = { version: 3, sections: [{ offset: { line: 0, column: 0 }, map }] };
  const files = {
    'maps/a.map': JSON.stringify(map),
    'maps/b.map': JSON.stringify(sections),
    'src/é.ts': original,
  };
  const dataUrl = `data:application/json;base64,${Buffer.from(JSON.stringify(inline)).toString('base64')}`;
  for (const [url, file] of [
    ['maps/a.map', 'src/é.ts'],
    ['maps/b.map', 'src/é.ts'],
    [dataUrl, '../src/é.ts'],
  ]) {
    const { location } = explain(`\n${backtrack}\n//# sourceMappingURL=${url}\n`, files).findings[0];
    assert.deepEqual(
      [location.file, location.line, location.column, location.text],
      [file, 3, 5, '    slow(pattern);'],
    );
  }
});

test('a source map that cannot be used is a warning', () => {
  const files = {
    'text.map': 'no JSON',
    'bad.map': '{"sources": ["a"], "mappings": "AC!A"}',
    'empty.map': '{}',
  };
  const reasons = {
    'absent.map': /No such file/,
    'text.map': /JSON/,
    'bad.map': /mappings are malformed/,
    'empty.map': /no sources/,
    'webpack:a.map': /names no file/,
  };
  for (const [url, reason] of Object.entries(reasons)) {
    const { warnings, findings } = explain(`${backtrack}\n//# sourceMappingURL=${url}`, files);
    assert.match(warnings[0], reason);
    assert.equal(findings[0].location.file, 'a.js');
  }
});

test('a long line is clipped around the column', () => {
  const padding = `'${'é😀'.repeat(5000)}';`;
  const { text, textBefore } = explain(padding + backtrack + padding).findings[0].location;
  assert.match(text, /^\.\.\.[é😀]+';.{1,100}\.\.\.$/u);
  assert.ok(text.slice(textBefore.length).startsWith('test('));
});

test('a file that cannot or must not be written is an error before the script runs', () => {
  const reasons = {
    'no/such.json': /Cannot write no\/such.json: No such file/,
    'b.js': /name of a script/,
    '': /empty/,
  };
  for (const [file, reason] of Object.entries(reasons)) {
    const { status, stdout, stderr } = runShell([`--explain=${file}`, '-e', 'print(1)']);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
    assert.match(stderr, reason);
  }
});

const hasChromium = spawnSync('chromium', ['--version']).status === 0;

test(
  'the page draws every section, and script text stays text',
  { skip: !hasChromium && 'needs chromium' },
  () => {
    const markup = '</script><img id=injected><!-- /* the report */';
    const objects = fiveShapes.replace('a:', `'<b id=injected>':`);
    const page = runForFile('--explain', 'out.html', ['a.js'], {
      'a.js': `${readingX(objects)}// ${markup}`,
    });
    assert.doesNotMatch(page, /<(link|img)\b|\bsrc=/);
    const directory = scratchDirectory();
    const file = path.join(directory, 'out.html');
    fs.writeFileSync(file, page);
    // Chromium refuses to sandbox itself as root, and the page is our own.
    const flags = [
      '--headless',
      '--no-sandbox',
      '--disable-gpu',
      '--disable-background-networking',
      '--dump-dom',
    ];
    const { stdout } = spawnSync(
      'chromium',
      [...flags, `--user-data-dir=${directory}`, pathToFileURL(file).href],
      {
        encoding: 'utf8',
      },
    );
    const drawn = stdout.slice(stdout.indexOf('<main>'));
    assert.deepEqual(
      [...drawn.matchAll(/<section id="(\w+)">/g)].map((match) => match[1]),
      ['findings', 'timeline', 'classes', 'caches', 'source', 'details'],
    );
    assert.match(drawn, /Megamorphic access to \.x/);
    assert.match(drawn, /<text [^>]*>\+&lt;b id=injected&gt;<\/text>/);
    assert.ok(drawn.includes(markup.replaceAll('<', '&lt;').replaceAll('>', '&gt;')));
    assert.doesNotMatch(drawn, / id="injected"/);
  },
);

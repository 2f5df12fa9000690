// --cpu-prof, --heap-snapshot and --perf-basic-prof.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { scratchDirectory } from '../../tools/lib/project.mjs';
import { runForFile, runShell, shell } from './run_shell.mjs';

// The hot function has no loop and no call, and so no poll of its own.
const program = `function hot(x) {
  ${'x = (Math.imul(x, x) + 7) % 1000003;'.repeat(3)}
  return x;
}
function outer() { let x = 1; for (let i = 0; i < COUNT; i++) x = hot(x + i); return x; }
outer();`;

for (const [flag, count] of [
  ['--opt', '4e6'],
  ['--no-opt', '5e5'],
  ['--jitless', '4e5'],
]) {
  test(`--cpu-prof shows the hot function under its caller, with ${flag}`, () => {
    const files = { 'a.js': program.replace('COUNT', count) };
    const profile = JSON.parse(runForFile('--cpu-prof', 'a.cpuprofile', [flag, 'a.js'], files));
    /** @type {any[]} */
    const nodes = profile.nodes;
    const hot = nodes
      .filter(({ callFrame }) => callFrame.url !== '')
      .sort((a, b) => b.hitCount - a.hitCount)[0];
    assert.deepEqual(
      { ...hot.callFrame, scriptId: '' },
      { functionName: 'hot', scriptId: '', url: 'a.js', lineNumber: 0, columnNumber: 0 },
    );
    assert.equal(nodes.find(({ children }) => children.includes(hot.id)).callFrame.functionName, 'outer');
    assert.equal(profile.samples.filter((/** @type {number} */ id) => id === hot.id).length, hot.hitCount);
    assert.equal(profile.timeDeltas.length, profile.samples.length);
    assert.ok(profile.timeDeltas.every((/** @type {number} */ delta) => delta >= 0));
  });
}

test('--cpu-prof has a default file', () => {
  const cwd = scratchDirectory();
  assert.equal(spawnSync(shell, ['--cpu-prof', '-e', '1'], { cwd }).status, 0);
  const { nodes } = JSON.parse(fs.readFileSync(path.join(cwd, 'i6.cpuprofile'), 'utf8'));
  assert.equal(nodes[0].callFrame.functionName, '(root)');
});

/**
 * The graph of a heap snapshot, read through its own description of the fields.
 * @param {string} source
 */
function takeSnapshot(source) {
  const { snapshot, nodes, edges, strings } = JSON.parse(
    runForFile('--heap-snapshot', 'a.heapsnapshot', ['a.js'], { 'a.js': source }),
  );
  const { meta } = snapshot;
  const width = meta.node_fields.length;
  let nextEdge = 0;
  const graph = Array.from({ length: snapshot.node_count }, (_, index) => {
    const [type, name, , size, edgeCount] = nodes.slice(index * width, (index + 1) * width);
    const outgoing = Array.from({ length: edgeCount }, () => {
      const [edgeType, label, target] = edges.slice(nextEdge, (nextEdge += 3));
      const kind = meta.edge_types[0][edgeType];
      return {
        label: `${kind} ${kind === 'element' || kind === 'hidden' ? label : strings[label]}`,
        target: target / width,
      };
    });
    return { type: meta.node_types[0][type], name: strings[name], size, outgoing };
  });
  assert.equal(nextEdge, snapshot.edge_count * 3);
  /** @param {string[]} labels The edges to follow from the global object. */
  const follow = (...labels) =>
    ['shortcut global', ...labels].reduce((node, label) => {
      const edge = node.outgoing.find((candidate) => candidate.label === label);
      assert.ok(edge, `${node.name} has no edge '${label}'`);
      return graph[edge.target];
    }, graph[0]);
  return { graph, follow };
}

test('--heap-snapshot shows what is alive, how large it is and what holds it', () => {
  const { graph, follow } = takeSnapshot(`
    class Cache { numbers = new Array(100000).fill(0.5); bytes = new Uint8Array(3e6); }
    class Garbage {}
    const cache = new Cache();
    var iterator = [].values().map(String);
    var list = [/a+/, 'some "text"'];
    var closure = ((captured) => function read() { return captured; })(new Map());
    for (let i = 0; i < 1000; i++) new Garbage();`);
  assert.equal(follow('property cache').name, 'Cache');
  assert.ok(follow('property cache', 'property numbers', 'internal elements').size >= 800000);
  assert.equal(
    follow('property cache', 'property bytes', 'internal buffer', 'internal backing_store').size,
    3e6,
  );
  assert.equal(follow('property list', 'element 0').name, '/a+/');
  assert.equal(follow('property list', 'element 1').name, 'some "text"');
  assert.equal(follow('property closure').type, 'closure');
  assert.equal(follow('property closure', 'internal context', 'context captured').name, 'Map');
  assert.ok(graph.filter(({ type, name }) => type === 'object' && name === 'Garbage').length < 10);
});

test('--perf-basic-prof names generated code', () => {
  const source = 'function f() {} f(); f(); %OptimizeFunctionOnNextCall(f); f();';
  const { pid } = spawnSync(shell, ['--perf-basic-prof', '--allow-natives-syntax', '-e', source]);
  const file = `/tmp/perf-${pid}.map`;
  const map = fs.readFileSync(file, 'utf8');
  fs.rmSync(file);
  assert.match(map, /^[\da-f]+ [\da-f]+ baseline code for f$/m);
  assert.match(map, /^[\da-f]+ [\da-f]+ optimized code for f$/m);
});

test('a heap snapshot is written after memory was refused', () => {
  const source = 'Object.create(Array(1.5e6).fill(1))';
  const file = path.join(scratchDirectory(), 'heap');
  const { stderr } = runShell(['--max-heap-size=8', `--heap-snapshot=${file}`, '-e', source]);
  assert.match(stderr, /^RangeError: Out of memory/m);
  assert.ok(JSON.parse(fs.readFileSync(file, 'utf8')).snapshot.node_count > 0);
});
